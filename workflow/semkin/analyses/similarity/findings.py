"""What a run found, in plain sentences. Each claims only what every test that bears on it shows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from statistics import fmean

from semkin.analyses.analysis import Detail, Finding
from semkin.analyses.change.findings import answer as whether_periods_differ
from semkin.analyses.controls.design import EQUAL_SIZE
from semkin.analyses.differences.columns import gap_of
from semkin.analyses.similarity.cautions import Sketches, sources_of_chance, unequal_corpora
from semkin.analyses.similarity.claims import (
    Apart,
    Basis,
    Clusters,
    Differences,
    Extreme,
    Gaps,
    GroupGap,
    Likeness,
    alike,
    by_excess,
    is_apart,
    key,
    lowest_language,
    named_clusters,
)
from semkin.presentation.naming import (
    ADJUSTED,
    Columns,
    Look,
    Record,
    Records,
    Tables,
    headline,
    interval,
    listed,
    rounded,
)

_LISTED = 6


def findings(tables: Tables, sketches: Sketches, look: Look) -> Iterator[str]:
    pairs = tables["similarity"]
    columns = headline(pairs)
    if unknown := [r["language"] for r in tables["vectors"] if r["frequency"] == "unknown"]:
        whose = f" of {listed(list(map(look.name, unknown)))}"
        yield (
            f"The word frequencies{whose * (len(unknown) < len(tables['vectors']))} are not known, "
            "so these findings rest on the plain similarity, which frequency alone can raise. The "
            "setting `counts` supplies them."
        )
    verdicts = [alike(record, columns) for record in pairs]
    unequal = unequal_corpora(tables["corpora"], sketches)
    # The first screen's picture is then of the cut corpora.
    whole = " in the whole corpora" * bool(unequal and equal_size_pairs(tables))
    if look.of_one_language:
        yield from _of_periods(tables, look)
    if not (look.of_one_language and all(verdicts)):  # It is no news that periods are alike.
        yield from _likeness(pairs, verdicts, columns, whole, look)
    if by_excess(tables) and any(verdicts):
        yield from _kinship(tables, look)
    if len(pairs) > 1 and any(verdicts):
        if unequal:
            yield from _at_equal_size(tables, *unequal, look)
        elif are_ranked(pairs):
            yield from _comparisons(pairs, tables, "", look)
        else:
            yield "No pairs are ranked, since the highest score may be due to chance or frequency."


def are_ranked(pairs: Records) -> bool:
    """Pairs are ranked only if the highest is above chance."""
    columns = headline(pairs)
    return bool(alike(max(pairs, key=lambda record: float(record[columns[0]])), columns))


def _kinship(tables: Tables, look: Look) -> Iterator[str]:
    """A corpus's size and its lemmas move a language's level, so here they bar nothing."""
    excess = {key(record): float(record["excess"]) for record in tables["similarity"]}
    basis = Basis(excess, replace(look, marked=frozenset()), excess=True)
    tests = [test for test in tables.get("group_differences", ()) if test["score"] == "excess"]
    if tree := tables.get("tree"):
        yield _clusters(tree, None, basis)
    yield from map(Detail, _groups(tests, basis, "mean excess"))


def _of_periods(tables: Tables, look: Look) -> Iterator[str]:
    if tested := tables.get("change_periods"):
        yield whether_periods_differ(tested, look)
    yield (
        "Even two samples of one period score well under 1, so these scores alone show no change."
        + " The analysis `change` tests whether each pair’s texts differ." * (not tested)
    )


def _likeness(
    pairs: Records, verdicts: list[bool | None], columns: Columns, where: str, look: Look
) -> Iterator[str]:
    score = look.score_in_full
    named = {key(r): look.pair(r) for r, verdict in zip(pairs, verdicts, strict=True) if verdict}
    claim = Likeness(named) if named else None
    if len(pairs) == 1:
        verdict = {
            True: "is clearly above chance",
            False: "cannot be told from chance",
            None: "leaves open whether it is above chance: its interval and its tests disagree",
        }[verdicts[0]]
        yield Finding(
            f"The {score} of {look.pair(pairs[0])} is "
            f"{interval(pairs[0], *columns)}, which {verdict}.",
            claim,
        )
        return
    if above := verdicts.count(True):
        share = f"all {above:,}" if above == len(pairs) else f"{above:,} of the {len(pairs):,}"
        tests = ", and tests against chance agree" if pairs[0].get("p_nht1") else ""
        yield Finding(
            f"The languages of {share} pairs arrange their words alike{where}: the interval of the "
            f"{score} lies above zero{tests}.",
            claim,
        )
    else:
        yield "No pair is clearly more alike than chance."
    if unclear := [look.pair(r) for r, v in zip(pairs, verdicts, strict=True) if v is None]:
        yield f"For {listed(unclear)} the interval and the tests disagree, which leaves it open."


def equal_size_pairs(tables: Tables) -> Records:
    return [record for record in tables.get("equal_size", ()) if record["condition"] == EQUAL_SIZE]


def _at_equal_size(
    tables: Tables, ratio: float, large: str, small: str, look: Look
) -> Iterator[str]:
    sizes = (
        f"The corpus of {look.name(large)} has {ratio:.2f} times the words of that of "
        f"{look.name(small)}, and size alone can rank pairs and make clusters."
    )
    if not (pairs := equal_size_pairs(tables)):
        yield f"{sizes} So no pair is ranked here: for that, add `equal_size` to `analyses`."
    elif len(pairs) == 1 or not any(alike(record, ADJUSTED) for record in pairs):
        yield f"{sizes} The control `equal_size` leaves no pairs to compare."
    else:
        yield (
            f"{sizes} So what follows rests on the control `equal_size`, in which each corpus is "
            f"cut to {int(pairs[0]['tokens']):,} words."
        )
        yield from _comparisons(pairs, tables, "equal_size_", look)


def _comparisons(pairs: Records, tables: Tables, prefix: str, look: Look) -> Iterator[str]:
    """From the tables whose names have this prefix. Marked languages take no part."""
    columns = headline(pairs)
    score = "adjusted" if columns == ADJUSTED else "similarity"
    ranked = {
        key(record): record
        for record in sorted(pairs, key=lambda record: -float(record[columns[0]]))
        if look.marked.isdisjoint(look.codes(record))
    }
    if len(ranked) < 2:
        return
    tests, group_tests = (
        [test for test in tables.get(prefix + name, ()) if test["score"] == score]
        for name in ("differences", "group_differences")
    )
    tests = [test for test in tests if test["first"] in ranked and test["second"] in ranked]
    above = {(higher, lower) for higher, lower, gap in map(gap_of, tests) if gap}
    scores = {name: float(record[columns[0]]) for name, record in ranked.items()}
    basis = Basis(scores, look, equal_sizes=bool(prefix))
    apart = list(_apart(basis, above))
    if tests and not above:
        yield "No two pairs can be told apart, so their order means little."
    else:
        yield from apart
        yield from _extremes(ranked, columns, above, basis)
    if above:
        yield Detail(
            f"Of the {len(tests):,} differences between {'unmarked ' * bool(look.marked)}pairs, "
            f"{len(above):,} {'is' if len(above) == 1 else 'are'} too large to be due to the "
            f"choice of {sources_of_chance(tables)}.",
            Differences(basis, above),
        )
    if by_excess(tables):
        return
    yield from map(Detail, _groups(group_tests, basis, "mean"))
    if tree := tables.get(f"{prefix}tree"):
        sentence = _clusters(tree, above if tests else None, basis)
        yield Detail(sentence) if apart else sentence


def _apart(basis: Basis, above: Gaps) -> Iterator[str]:
    """The language with the lowest mean, if the tests set it apart from each of the others."""
    scores, look = basis.scores, basis.look
    if is_apart(last := lowest_language(scores), scores, above):
        own, others = (
            rounded(fmean(score for pair, score in scores.items() if (last in pair.split()) == has))
            for has in (True, False)
        )
        yield Finding(
            f"{look.name(last)} stands apart. Its pairs average {own}, against "
            f"{others} for the other {'unmarked ' * bool(look.marked)}"
            "pairs, and each of the other languages has a clearly closer partner. A smaller or "
            "noisier corpus, poorer lemmas or a looser lexicon would lower its level likewise.",
            Apart(basis, last),
        )


def _extremes(
    ranked: dict[str, Record], columns: Columns, above: Gaps, basis: Basis
) -> Iterator[str]:
    look = basis.look
    names, among = list(ranked), " of the unmarked pairs" * bool(look.marked)
    for word, name, kind in (("highest", names[0], Finding), ("lowest", names[-1], Detail)):
        unlike = [other for other in names if {(name, other), (other, name)} & above]
        if above and not unlike:
            yield kind(
                f"No pair stands out as the {word}{among}: even {look.pair(ranked[name])}, at "
                f"{interval(ranked[name], *columns)}, cannot be told from any other."
            )
            continue
        ties = [look.pair(ranked[other]) for other in names if other not in (name, *unlike)]
        verdict = f", though it cannot be told from {listed(ties)}"
        verdict = verdict if ties else ", and differs from every other pair"
        yield kind(
            f"{look.pair(ranked[name])} scores {word}{among}, at "
            f"{interval(ranked[name], *columns)}{verdict if above else '; that rank is untested'}.",
            Extreme(basis, name, word, unlike),
        )


def _groups(tests: Records, basis: Basis, mean: str) -> Iterator[str]:
    """Only how each group compares with its own ties to another: the rest is in the table."""
    look = basis.look
    groups = [name for name, codes in look.groups.items() if look.marked.isdisjoint(codes)]
    wanted = {
        frozenset(names := (f"within {group}", f"between {a} and {b}")): (names, (group, other))
        for a, b in permutations(groups, 2)
        for group, other in ((a, b), (b, a))
    }
    claims = []
    for higher, lower, gap in map(gap_of, tests):
        if found := wanted.get(frozenset((higher, lower))):
            (within, between), compared = found
            side = "above" if higher == within else "below"
            verdict = f"is {gap:.3f} {side}" if gap else "cannot be told from"
            claim = GroupGap(basis, compared, within, between, higher == within) if gap else None
            claims.append(
                (gap, Finding(f"The {mean} {within} {verdict} the {mean} {between}.", claim))
            )
    if len(claims) > _LISTED:
        yield (
            f"A group’s own mean differs from its mean with another group in "
            f"{sum(claim[0] > 0 for claim in claims)} of {len(claims)} cases. The largest gaps "
            f"follow."
        )
    yield from (sentence for _, sentence in sorted(claims, reverse=True)[:_LISTED])


def _clusters(tree: Records, above: Gaps | None, basis: Basis) -> Finding:
    look = basis.look
    if not (clusters := named_clusters(tree, above, look)):
        if named_clusters(tree, None, look):
            return Detail("No cluster is named: no test of a difference bears out the tree’s.")
        return Detail(
            f"No cluster of {'unmarked ' * bool(look.marked)}languages is certain enough to name."
        )
    everyone = {*f"{tree[-1]['left']} {tree[-1]['right']}".split()} - look.marked
    names = {}
    for cluster in sorted(clusters, key=lambda cluster: (len(cluster), -clusters[cluster])):
        if len(cluster) > max(_LISTED, len(everyone) / 2):
            others = sorted(map(look.name, everyone.difference(cluster)))
            names[cluster] = f"all but {listed(others)}"
        else:
            names[cluster] = listed(list(map(look.name, cluster)))
    shown = [f"{name} ({rounded(clusters[c], 0, '%')})" for c, name in names.items()][:_LISTED]
    rest = f"; and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return Finding(
        f"Clusters of languages that are closest to each other, with their _support_, or how "
        f"often each would recur: {'; '.join(shown)}{rest}.",
        Clusters(basis, names),
    )
