"""Find each concept's word in a language: the one that stands where the known languages have it."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from semkin.io.errors import UserError
from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.io.tables import write_table
from semkin.lexicon.induction.alignment import Alignment, align_units
from semkin.lexicon.induction.association import best_matches
from semkin.lexicon.induction.known import known_columns, known_concepts
from semkin.lexicon.induction.translations import Translation
from semkin.lexicon.reading import DESCRIPTIONS, Concept
from semkin.text.lookup import Trained

# Chosen on half of the sample's languages. benchmarks/induction.py reports the other half.
MIN_STRENGTH = 0.3
MIN_LEAD = 0.03  # Over the runner-up, which may be a word that only accompanies the right one.

_ABSENT = -1


class InducedWord(NamedTuple):
    """`strength` is the correlation between the word's units and the concept's."""

    concept: str
    language: str
    word: str
    strength: float
    runner_up: str
    runner_up_strength: float | None


class Summary(NamedTuple):
    """How one language's words were found.

    Attributes:
        sources: the number of languages that they were induced from. With none, they are bundled.
        checked: the induced words whose concept has a bundled word in this language's vocabulary.
        agreement: the share of those that are that word.
    """

    language: str
    alignment: str
    units: int
    sources: int
    concepts: int
    checked: int
    agreement: float | None


class InducedLexicon(Mapping[str, list[str]]):
    """Equally long lists of words by language, as `compare` takes them, with "" for no word.

    Attributes:
        concepts: the bundled concepts that have an induced word, in the lists' order.
        strengths: a row for each induced word.
        summary: a row for each language.
    """

    def __init__(
        self, concepts: list[Concept], strengths: list[InducedWord], summary: list[Summary]
    ) -> None:
        self.concepts, self.strengths, self.summary = concepts, strengths, summary

    def __getitem__(self, language: str) -> list[str]:
        return [concept.entries[language] for concept in self.concepts]

    def __iter__(self) -> Iterator[str]:
        return (row.language for row in self.summary)

    def __len__(self) -> int:
        return len(self.summary)

    def save(self, path: StrPath) -> None:
        """Write a table that the setting `lexicon` takes."""
        rows = ([c.label, c.pos, c.domain, *c.entries.values()] for c in self.concepts)
        write_table([*DESCRIPTIONS, *self], rows, path)

    def save_strengths(self, path: StrPath) -> None:
        write_table(InducedWord._fields, self.strengths, path)


class _Known(NamedTuple):
    """A language that the bundled lexicon knows.

    Attributes:
        ranks: each concept's bundled word, as a place in the vocabulary.
        uses: (units, concepts). Each column has a length of 1, so that a word with other senses,
            which is in more units, counts for less in each.
        filled: whether it has each unit.
    """

    ranks: NDArray[np.intp]
    uses: csr_array
    filled: NDArray[np.bool_]


def induce(texts: Sequence[Translation], threads: int = 1) -> InducedLexicon:
    """Induce every language's words from the *other* known languages, so that all are alike.

    Only a language that is the sole known one keeps its bundled words.
    """
    languages = [text.language for text in texts]
    bundled, columns = known_concepts(languages), known_columns(languages)
    # In the order of their codes, so that the order of a run's languages changes nothing.
    sources = sorted((t for t in texts if t.language in columns), key=lambda text: text.language)
    with ThreadPoolExecutor(threads) as pool:
        alignment = align_units(texts, max(sources, key=lambda text: len(text.ids)), pool)
        known = {text.language: _look_up(text, bundled, alignment) for text in sources}
        pooled = _pool(list(known.values()))

        def find(text: Translation) -> tuple[dict[int, InducedWord], Summary]:
            others = [each for code, each in known.items() if code != text.language]
            if not others:
                units = int(known[text.language].filled.sum())
                return {}, Summary(text.language, alignment.kind, units, 0, 0, 0, None)
            evidence = _pool(others) if text.language in known else pooled
            return _find_words(text, alignment, evidence, bundled, known.get(text.language))

        found, summary = map(list, zip(*pool.map(find, texts), strict=True))
    if not (places := sorted(set().union(*found))):
        raise UserError(
            "The texts are aligned, but no word goes with a concept of the bundled lexicon. Give "
            f"more text, and check that it is in the language of its code in {', '.join(known)}."
        )
    concepts, strengths = [], []
    for place in places:
        words = [induced[place] for induced in found if place in induced]
        kept = {row.language: "" for row in summary if row.sources}
        entries = bundled[place].entries | kept | {word.language: word.word for word in words}
        concepts.append(bundled[place]._replace(entries=entries))
        strengths += words
    for number, row in enumerate(summary):
        if row.sources:
            log.info("%s: %d words, from %d units", row.language, row.concepts, row.units)
        else:
            log.info("%s keeps its bundled words, for want of another known language", row.language)
            summary[number] = row._replace(concepts=len(concepts))
    return InducedLexicon(concepts, strengths, summary)


def _look_up(text: Translation, concepts: Sequence[Concept], alignment: Alignment) -> _Known:
    vocabulary = text.vocabulary()
    look_up, rows = Trained(vocabulary), {word: rank for rank, word in enumerate(vocabulary)}
    entries = (concept.entries[text.language] for concept in concepts)
    ranks = np.array([rows.get(entry and look_up.find(entry).word, _ABSENT) for entry in entries])
    table = text.presence(alignment.units[text.language], alignment.size)
    weights = (ranks != _ABSENT) / np.sqrt(np.maximum(table.sum(axis=0)[ranks], 1))
    uses = table[:, ranks.clip(0)] @ diags_array(weights.astype(np.float32))
    uses.eliminate_zeros()
    return _Known(ranks, uses, np.diff(table.indptr) > 0)


class _Evidence(NamedTuple):
    """How surely each unit has each concept, from 0 to 1, by the word of some known languages."""

    table: csr_array
    filled: NDArray[np.bool_]
    sources: int


def _pool(known: Sequence[_Known]) -> _Evidence:
    """The mean over the languages that have a unit, with each concept's surest unit at 1."""
    present = np.sum([each.filled for each in known], axis=0)
    total = sum((each.uses for each in known[1:]), known[0].uses)
    table = diags_array(1 / np.maximum(present, 1)) @ total
    highest = table.max(axis=0).toarray()
    table = table @ diags_array(1 / np.where(highest, highest, 1))
    return _Evidence(table.astype(np.float32), present > 0, len(known))


def _find_words(
    text: Translation,
    alignment: Alignment,
    evidence: _Evidence,
    concepts: Sequence[Concept],
    known: _Known | None,
) -> tuple[dict[int, InducedWord], Summary]:
    """A language's words by their concepts' places. Its `known` bundled words only check them."""
    code, words = text.language, list(text.vocabulary())
    table = text.presence(alignment.units[code], alignment.size)
    units = np.flatnonzero(evidence.filled & (np.diff(table.indptr) > 0))
    matches = best_matches(evidence.table[units], table[units])
    places = matches.accepted(MIN_STRENGTH, MIN_LEAD)
    expected = known.ranks if known else np.full(len(concepts), _ABSENT)
    agrees, found = matches.best == expected, {}
    for place in places.tolist():
        concept, second = concepts[place], float(matches.runner_up_strength[place])
        # The dictionary spells the same word better: Turkish gelmek for gel, German Haus for haus.
        word = concept.entries[code] if agrees[place] else words[matches.best[place]]
        runner_up = (words[matches.runner_up[place]], second) if second > 0 else ("", None)
        strength = min(float(matches.strength[place]), 1)
        found[place] = InducedWord(concept.label, code, word, float(strength), *runner_up)
    checked = places[expected[places] != _ABSENT]
    agreement = float(agrees[checked].mean()) if len(checked) else None
    counts = len(units), evidence.sources, len(found), len(checked)
    return found, Summary(code, alignment.kind, *counts, agreement)
