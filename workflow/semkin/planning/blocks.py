"""How the pairs of languages are shared among jobs."""

from collections.abc import Sequence
from itertools import combinations

LanguagePair = tuple[str, str]


def blocks_of_pairs(languages: Sequence[str], size: int) -> dict[str, list[LanguagePair]]:
    """Deal the languages into batches of `size`, and give the pairs between each two batches.

    A block is named after the first language of each of its batches, as in `en_fr`.
    """
    first = {code: languages[n - n % size] for n, code in enumerate(languages)}
    blocks: dict[str, list[LanguagePair]] = {}
    for a, b in combinations(languages, 2):
        blocks.setdefault(f"{first[a]}_{first[b]}", []).append((a, b))
    return blocks
