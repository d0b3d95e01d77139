"""Whether the periods differ, and which words lead, in plain sentences."""

import math
from collections.abc import Iterator

from semkin.analyses.change.design import LEVEL
from semkin.presentation.naming import Look, Record, Records, listed
from semkin.text.groups import MIN_TEXTS

LEADING = 12
SUBJECT = (
    "A change of subject looks like a change of meaning: a word gets other contexts when the texts "
    "turn to other things, or change in genre or spelling. Read its uses before you trust it."
)

_COARSE = 1e-3  # A least p-value above this, as with six texts a period, hides most changes.


def differs(pair: Record, pairs: Records) -> bool | None:
    """None if no deal of its texts could have shown that it does."""
    if float(pair["p_holm"]) < LEVEL:
        return True
    return False if int(pair["words"]) and float(pair["least_p"]) * len(pairs) < LEVEL else None


def verdict(pair: Record, pairs: Records) -> str:
    return {True: "differ", False: "cannot be told apart", None: "too little text"}[
        differs(pair, pairs)
    ]


def answer(pairs: Records, look: Look) -> str:
    """Whether each pair differs at all."""
    by_verdict = {v: [p for p in pairs if differs(p, pairs) is v] for v in (True, False, None)}
    if len(pairs) == 1:
        both, p = " and ".join(map(look.name, look.codes(pairs[0]))), float(pairs[0]["p"])
        if by_verdict[None]:
            return f"The texts are too few to test whether {both} differ."
        outcome = "differ in how they use words" if by_verdict[True] else "cannot be told apart"
        return f"{both} {outcome} (p = {p:.2g})."
    if len(by_verdict[True]) == len(pairs):
        return f"All {len(pairs)} pairs of periods differ in how they use words."
    openings = "The use of words differs for", "No difference shows for", "Texts are too few for"
    return " ".join(
        f"{opening} {listed(list(map(look.pair, found))) if found != pairs else 'any pair'}."
        for opening, found in zip(openings, by_verdict.values(), strict=True)
        if found
    )


def clear(records: Records) -> Records:
    return [record for record in records if float(record["p_fdr"]) < LEVEL]


def is_coarse(pair: Record) -> bool:
    return float(pair["least_p"]) > _COARSE


def leading(words: Records, pairs: Records) -> Records:
    """The clearly changed words. Where the texts are too few to show any, the first candidates."""
    return (clear(words) or (words if any(map(is_coarse, pairs)) else []))[:LEADING]


def about_words(words: Records) -> str:
    if not words:
        return "No word has enough uses in two periods. Give more text, or lower change.min_count."
    if not (found := clear(words)):
        return f"None of the {len(words):,} words can be shown to have changed."
    first = listed([f"“{record['word']}”" for record in found[:5]])
    return (
        f"Of {len(words):,} words, {len(found):,} changed by more than the choice of texts "
        f"explains{', most of all' if found[5:] else ':'} {first}."
    )


def cautions(pairs: Records, look: Look) -> Iterator[str]:
    texts = {pair[f"language_{s}"]: int(pair[f"texts_{s}"]) for pair in pairs for s in "ab"}
    if few := [look.name(code) for code, count in texts.items() if count < MIN_TEXTS]:
        yield (
            f"The texts are too few to test over in {listed(few)}, so ten consecutive blocks stand "
            "in for them. The p-values then say whether these texts differ, not their periods. If "
            "a file holds many texts, give each a file or a record."
        )
    if coarse := [pair for pair in pairs if is_coarse(pair) and int(pair["words"])]:
        pair = max(coarse, key=lambda pair: float(pair["least_p"]))
        least, words = float(pair["least_p"]), int(pair["words"])
        needed = math.floor(least * words / LEVEL) + 1
        unless = f" unless {needed:,} reach that together" * (needed <= words)
        yield (
            f"The texts of {listed(list(map(look.pair, coarse)))} are too few to test single "
            f"words well. With {pair['groups_a']} groups against {pair['groups_b']}, no p-value "
            f"can be under {least:.2g}, so `p_fdr` finds no word{unless}."
        )
    yield SUBJECT
