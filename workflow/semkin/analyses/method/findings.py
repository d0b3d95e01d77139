"""Which of a run's findings survive the other method of making vectors."""

from collections.abc import Iterator
from dataclasses import replace

from semkin.analyses.differences.columns import gap_of
from semkin.analyses.similarity.cautions import Sketches, unequal_corpora
from semkin.analyses.similarity.findings import alike, are_ranked, by_excess, named_clusters
from semkin.presentation.naming import (
    ADJUSTED,
    METHODS,
    PLAIN,
    Look,
    Tables,
    headline,
    interval,
    listed,
)

_LISTED = 6


def survivors(tables: Tables, sketches: Sketches, look: Look) -> Iterator[str]:
    """Only what the findings claim is checked."""
    pairs = tables["similarity"]
    usual, other = (METHODS[name] for name in dict.fromkeys(r["method"] for r in tables["method"]))
    others = {look.pair(r): r for r in tables["method"][len(pairs) :]}
    columns = ADJUSTED if headline(pairs) == ADJUSTED else PLAIN
    start = f"With {other} in place of {usual}, on the same concepts,"
    above = [look.pair(record) for record in pairs if alike(record, headline(pairs))]
    if not above:
        found = sum(bool(alike(record, columns)) for record in others.values())
        if len(pairs) == 1:
            yield f"{start} the score is {interval(others[look.pair(pairs[0])], *columns)}."
        else:
            yield f"{start} the interval lies above zero for {found:,} of the {len(pairs):,} pairs."
        return
    if lost := [name for name in above if not alike(others[name], columns)]:
        yield f"{start} the likeness of {listed(lost)} does not survive"
        yield "the change." if len(lost) == len(above) else "the change, and that of the rest does."
    elif len(pairs) == 1:
        yield f"{start} the likeness survives, at {interval(others[above[0]], *columns)}."
    else:
        yield f"{start} the likeness of every pair that is above chance survives."
    if len(pairs) > 1 and unequal_corpora(tables["corpora"], sketches):
        yield "Ranks and clusters are not checked, since these corpora differ in size."
    elif (
        are_ranked(pairs)
        and sum(look.marked.isdisjoint(look.codes(record)) for record in pairs) > 1
    ):
        yield from _comparisons(tables, "adjusted" if columns == ADJUSTED else "similarity", look)


def _comparisons(tables: Tables, score: str, look: Look) -> Iterator[str]:
    def holding(name: str) -> set[tuple[str, str]] | None:
        """The higher and the lower of each difference that holds, among unmarked languages."""
        marked = {f" {code} " for code in look.marked}
        marked |= {
            f" {g} " for g, codes in look.groups.items() if not look.marked.isdisjoint(codes)
        }
        tests = [
            test
            for test in tables.get(name, ())
            if test["score"] == score
            if not any(name in f" {test['first']} {test['second']} " for name in marked)
        ]
        return {(a, b) for a, b, gap in map(gap_of, tests) if gap} if tests else None

    before, after = holding("differences"), holding("method_differences")
    if before != set():
        yield from _extremes(tables, score, after, look)
    groups = holding("group_differences"), holding("method_group_differences")
    for kind, (claimed, again) in (("pairs", (before, after)), ("groups’ means", groups)):
        if claimed and again is not None:
            turned = sum((lower, higher) in again for higher, lower in claimed)
            yield (
                f"Differences between {kind} that hold: {len(claimed & again):,} of "
                f"{len(claimed):,} survive, with {turned or 'none'} reversed."
            )
    if by_excess(tables):
        before, after, look = None, None, replace(look, marked=frozenset())
    if "tree" in tables:
        kept = {
            frozenset(cluster) for cluster in named_clusters(tables["method_tree"], after, look)
        }
        clusters = named_clusters(tables["tree"], before, look)
        for survives, title in ((True, "survive"), (False, "do not survive")):
            named = [
                listed(list(map(look.name, c)))
                for c in clusters
                if (frozenset(c) in kept) == survives
            ]
            if named:
                more = f"; and {len(named) - _LISTED} more" * (len(named) > _LISTED)
                yield f"Clusters that {title}: {'; '.join(named[:_LISTED])}{more}."


def _extremes(
    tables: Tables, score: str, holding: set[tuple[str, str]] | None, look: Look
) -> Iterator[str]:
    rows = [r for r in tables["method"] if look.marked.isdisjoint(look.codes(r))]
    for word, choose in (("highest", max), ("lowest", min)):
        before, after = (
            choose(half, key=lambda record: float(record[score]))
            for half in (rows[: len(rows) // 2], rows[len(rows) // 2 :])
        )
        a, b = (f"{record['language_a']} {record['language_b']}" for record in (before, after))
        if a == b:
            yield f"{look.pair(before)} still scores {word}."
        else:
            close = holding is not None and holding.isdisjoint([(a, b), (b, a)])
            yield (
                f"{look.pair(after)} then scores {word}, not {look.pair(before)}"
                f"{', though the two cannot be told apart' * close}."
            )
