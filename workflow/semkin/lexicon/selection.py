"""Choose the concepts that the languages of a run are compared on."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from semkin.io.errors import UserError
from semkin.io.files import StrPath, read_json, write_text
from semkin.io.tables import write_table
from semkin.lexicon.reading import Concept
from semkin.text.lookup import OTHER_LEMMA, Found, LookUp

MIN_CONCEPTS = 20

# Why a concept is dropped, in the order of the checks, and what a user can do about it.
REMEDIES = {
    "no entry": "fill in the lexicon's empty cells",
    "not a single word": "give one word to a cell",
    "stop word": "change corpus.stop_words",
    OTHER_LEMMA: "give a synonym, or keep the form apart with corpus.forms",
    "no vector": "use more text, a lower glove.min_count, or other vectors",
    "shared word": "give concepts distinct words",
}

_LANGUAGES_SHOWN = 8


class Drop(NamedTuple):
    """A row of `results/dropped.tsv`.

    `kept_instead` is the concept that has the same word, or the word that the entry is a form of.
    """

    concept: str
    language: str
    entry: str
    reason: str
    kept_instead: str = ""


@dataclass(frozen=True)
class Selection:
    """The concepts kept, with their words as the vectors spell them, and the drops of the rest."""

    languages: list[str]
    lexicon: Sequence[Concept]
    kept: list[Concept]
    drops: list[Drop]

    @property
    def total(self) -> int:
        return len(self.lexicon)

    def words(self, language: str) -> dict[str, str]:
        return {concept.label: concept.entries[language] for concept in self.kept}

    def lost(self, language: str) -> Counter[str]:
        return Counter(drop.reason for drop in self.drops if drop.language == language)

    def costs(self) -> Counter[str]:
        """How many concepts each language alone stands in the way of."""
        faults = Counter(drop.concept for drop in self.drops)
        return Counter(drop.language for drop in self.drops if faults[drop.concept] == 1)

    def save(self, path: StrPath) -> None:
        with write_text(path) as stream:
            stream.write(json.dumps(vars(self)))

    @classmethod
    def load(cls, path: StrPath) -> "Selection":
        saved = read_json(path)
        lexicon, kept = ([Concept(*cells) for cells in saved[key]] for key in ("lexicon", "kept"))
        return cls(saved["languages"], lexicon, kept, list(map(Drop._make, saved["drops"])))

    def save_tables(
        self, entries: StrPath, concepts: StrPath, dropped: StrPath, coverage: StrPath
    ) -> None:
        for listed, path in ((self.lexicon, entries), (self.kept, concepts)):
            rows = ([c.label, c.pos, c.domain, *c.entries.values()] for c in listed)
            write_table(["concept", "pos", "domain", *self.languages], rows, path)
        write_table(Drop._fields, self.drops, dropped)
        reasons = [reason.replace(" ", "_") for reason in REMEDIES]
        header = ["language", "concepts", "usable", "coverage", "common", *reasons, "cost"]
        common, costs = sum(all(c.entries.values()) for c in self.kept), self.costs()
        table = []
        for language in self.languages:
            lost = self.lost(language)
            usable = self.total - lost.total() + lost["shared word"]
            shares = [self.total, usable, usable / self.total, common]
            table.append([language, *shares, *map(lost.__getitem__, REMEDIES), costs[language]])
        write_table(header, table, coverage)


def select_concepts(
    lexicon: Sequence[Concept],
    languages: Mapping[str, LookUp],
    source: StrPath,
    *,
    pairwise: bool = False,
) -> Selection:
    """Keep the concepts that have a usable word of their own in every language.

    With `pairwise`, two languages are enough, and the others' entries are left empty.

    Two concepts with one word are at distance zero in that language, an outlier that would move
    the score. Of such concepts, the first in the lexicon that is otherwise usable stays.
    """
    kept, drops, needed = [], [], 2 if pairwise else len(languages)
    owners: dict[tuple[str, str], str] = {}
    # A language at a time, so that its lemmatiser is loaded once.
    found = {
        code: {entry: language.find(entry) for c in lexicon if (entry := c.entries[code])}
        for code, language in languages.items()
    }
    for concept in lexicon:
        words = {}
        for code in languages:
            entry = concept.entries[code]
            word, fault, other = found[code].get(entry, Found(fault="no entry"))
            if fault:
                drops.append(Drop(concept.label, code, entry, fault, other))
            else:
                words[code] = word
        for code, word in list(words.items()) if len(words) >= needed else ():
            if owner := owners.get((code, word)):
                drops.append(Drop(concept.label, code, concept.entries[code], "shared word", owner))
                del words[code]
        if len(words) >= needed:
            kept.append(concept._replace(entries=dict.fromkeys(languages, "") | words))
            owners |= dict.fromkeys(words.items(), concept.label)
    selection = Selection(list(languages), lexicon, kept, drops)
    _require_enough(selection, source, pairwise)
    return selection


def _require_enough(selection: Selection, source: StrPath, pairwise: bool) -> None:
    fewest, where, blamed = len(selection.kept), "every language", selection.languages
    if pairwise:
        has = {code: {c.label for c in selection.kept if c.entries[code]} for code in blamed}
        fewest, *blamed = min((len(has[a] & has[b]), a, b) for a, b in combinations(has, 2))
        where = "both {} and {}".format(*blamed)
    if fewest >= MIN_CONCEPTS:
        return
    lines = [
        f"Too few words: {fewest} of the {selection.total} concepts in {source} are usable in "
        f"{where}, and at least {MIN_CONCEPTS} are needed. Add concepts to the lexicon, or win "
        "back some that were dropped:"
    ]
    lost = {language: selection.lost(language) for language in blamed}
    for language in sorted(lost, key=lambda code: -lost[code].total())[:_LANGUAGES_SHOWN]:
        for reason, number in lost[language].most_common():
            lines.append(f"  {language}: {number} for '{reason}'; {REMEDIES[reason]}")
    if len(blamed) > 2:
        lines.append(
            "Or leave out the first of those languages, or set statistics.concepts: pairwise."
        )
    raise UserError("\n".join(lines))
