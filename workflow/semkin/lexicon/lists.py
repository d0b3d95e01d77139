"""A lexicon that a program gives as equally long lists of words, by language."""

from collections.abc import Mapping, Sequence
from unicodedata import normalize

from semkin.config.languages import lineage, tidy_code
from semkin.io.errors import UserError
from semkin.lexicon.citation import bare_word
from semkin.lexicon.reading import Concept


def listed_concepts(lists: Mapping[str, Sequence[str]], codes: Sequence[str]) -> list[Concept]:
    """A variety that has no list of its own takes its base's, as it would a file's column."""
    by_code = {tidy_code(str(key)).lower(): words for key, words in lists.items()}
    columns = []
    for code in codes:
        if not (keys := [key for key in lineage(code.lower()) if key in by_code]):
            raise UserError(
                f"The lexicon has no list for {code}, but only for {', '.join(map(str, lists))}. "
                "Add one, or leave that language out."
            )
        if isinstance(words := by_code[keys[0]], str):
            raise UserError(f"The lexicon has one string for {code}. Give a list of words.")
        columns.append(list(words))
    if len(set(map(len, columns))) > 1:
        sizes = ", ".join(f"{len(c)} in {code}" for code, c in zip(codes, columns, strict=True))
        raise UserError(f"The lexicon's lists must be equally long, but there are {sizes}.")
    concepts: dict[str, Concept] = {}
    for number, row in enumerate(zip(*columns, strict=True), 1):
        entries = [normalize("NFC", word).strip() if isinstance(word, str) else "" for word in row]
        label = (
            entries[0] if entries[0] and entries[0] not in concepts else f"{entries[0]} ({number})"
        )
        concepts[label] = Concept(
            label, "", "", dict(zip(codes, map(bare_word, entries, codes), strict=True))
        )
    return list(concepts.values())
