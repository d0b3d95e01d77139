"""What each kind of finding claims, and whether that still holds when the pairs are scored again.

A trial with tests or a tree must pass the test that the finding passed. In any other, the scores
need only keep their order.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import combinations, product
from statistics import fmean

from semkin.analyses.differences.columns import LEVEL, gap_of
from semkin.analyses.verdicts import Outcome, Trial, Verdict, tally
from semkin.presentation.naming import (
    ADJUSTED,
    PLAIN,
    Columns,
    Look,
    Record,
    Records,
    Tables,
    listed,
)

STRONG_SUPPORT = 0.95

Gaps = Set[tuple[str, str]]  # The higher and the lower of each difference that passed its test.
Values = Mapping[str, float]  # By pair, such as "en fr".
Cluster = tuple[str, ...]


def key(record: Record) -> str:
    return f"{record['language_a']} {record['language_b']}"


def alike(record: Record, columns: Columns) -> bool | None:
    """Whether a pair is above chance, or None if its interval and its tests disagree."""
    passed = {t: float(record[t]) < LEVEL for t in ("p_nht1", "p_frequency") if record.get(t)}
    if float(record[columns[1]]) > 0:
        return all(passed.values()) or None
    return None if passed.get("p_frequency" if columns == ADJUSTED else "p_nht1") else False


def by_excess(tables: Tables) -> bool:
    """Whether clusters and groups rest on the excess, as they do among many languages."""
    return any(record["score"] == "excess" for record in tables.get("levels", ())[:1])


def rescored(records: Records, look: Look, *, equal_sizes: bool = False) -> Trial:
    """The trial of a table with a row for each pair, in the score that the findings rest on."""
    columns = PLAIN if look.score == "similarity" else ADJUSTED
    rows = {key(record): record for record in records if record[columns[1]]}
    return Trial(
        scores={pair: float(record[columns[0]]) for pair, record in rows.items()},
        above_chance={pair: bool(alike(record, columns)) for pair, record in rows.items()},
        equal_sizes=equal_sizes,
    )


def retested(trial: Trial, tables: Tables, prefix: str, look: Look) -> Trial:
    """The trial with the tests and the tree whose tables' names have this prefix."""

    def passed(name: str, score: str) -> Gaps | None:
        tests = [test for test in tables.get(prefix + name, ()) if test["score"] == score]
        return {(a, b) for a, b, gap in map(gap_of, tests) if gap} if tests else None

    score = "similarity" if look.score == "similarity" else "adjusted"
    return replace(
        trial,
        gaps=passed("differences", score),
        group_gaps=passed("group_differences", "excess" if by_excess(tables) else score),
        tree=tables.get(f"{prefix}tree", ()),
    )


@dataclass(frozen=True)
class Basis:
    """The scores that a ranking was made from.

    Attributes:
        equal_sizes: whether the corpora differ in size, so that a trial must make them equal.
        excess: whether the scores are excesses over the languages' levels.
    """

    scores: Values
    look: Look
    equal_sizes: bool = False
    excess: bool = False

    def scores_in(self, trial: Trial) -> Values:
        """None at all, if the trial cannot rank these pairs."""
        if self.equal_sizes > trial.equal_sizes or not self.scores.keys() <= trial.scores.keys():
            return {}
        scores = {pair: trial.scores[pair] for pair in self.scores}
        return _excesses(scores) if self.excess else scores

    def pair(self, pair: str) -> str:
        return self.look.pair(dict(zip(("language_a", "language_b"), pair.split(), strict=True)))


def _excesses(scores: Values) -> Values:
    import numpy as np

    from semkin.rsa.levels import Levels

    place = {code: n for n, code in enumerate(dict.fromkeys(" ".join(scores).split()))}
    pairs = [(place[a], place[b]) for a, b in map(str.split, scores)]
    return dict(zip(scores, Levels(np.array([*scores.values()]), pairs).excess, strict=True))


def _mean(scores: Values, pairs: Iterable[Sequence[str]]) -> float:
    return fmean(scores.get(f"{a} {b}", scores.get(f"{b} {a}", 0)) for a, b in pairs)


def _is_above(higher: str, lower: str, scores: Values, gaps: Gaps | None) -> bool:
    return scores[higher] > scores[lower] if gaps is None else (higher, lower) in gaps


@dataclass(frozen=True)
class Likeness:
    """These pairs, given with their names, are more alike than chance."""

    pairs: Mapping[str, str]

    @property
    def name(self) -> str:
        return f"the likeness of {listed([*self.pairs.values()], 3)}"

    def judge(self, trial: Trial) -> Verdict | None:
        if not self.pairs.keys() <= trial.above_chance.keys():
            return None
        return tally((name, trial.above_chance[pair]) for pair, name in self.pairs.items())


@dataclass(frozen=True)
class Extreme:
    """The pair scores `end`, which is highest or lowest, and differs from the pairs `unlike`."""

    basis: Basis
    pair: str
    end: str
    unlike: Sequence[str]

    @property
    def name(self) -> str:
        return f"that {self.basis.pair(self.pair)} scores {self.end}"

    def judge(self, trial: Trial) -> Verdict | None:
        """It partly survives if it loses its place only to a pair that it was not told from."""
        if not (scores := self.basis.scores_in(trial)):
            return None
        way = 1 if self.end == "highest" else -1
        first, notes = max(scores, key=lambda pair: way * scores[pair]), []
        if change := trial.changes.get(self.pair):
            notes.append(f"it {'rises' if change > 0 else 'falls'} by {abs(change):.3f}")
        if first != self.pair:
            notes.append(f"{self.basis.pair(first)} then scores {self.end}")
            passed = [
                other for other in self.unlike if way * (scores[other] - scores[self.pair]) > 0
            ]
            outcome = Outcome.PARTLY if self.unlike and not passed else Outcome.FAILED
        elif ties := [self.basis.pair(p) for p in self.unlike if not self._holds(p, scores, trial)]:
            notes.append(f"it can no longer be told from {listed(ties, 3)}")
            outcome = Outcome.PARTLY
        else:
            outcome = Outcome.SURVIVED
        return Verdict(outcome, ", and ".join(notes))

    def _holds(self, other: str, scores: Values, trial: Trial) -> bool:
        higher, lower = (self.pair, other) if self.end == "highest" else (other, self.pair)
        return _is_above(higher, lower, scores, trial.gaps)


def lowest_language(scores: Values) -> str:
    """The one whose pairs have the lowest mean."""
    values: dict[str, list[float]] = {}
    for pair, score in scores.items():
        for code in pair.split():
            values.setdefault(code, []).append(score)
    return min(values, key=lambda code: fmean(values[code]))


def is_apart(language: str, pairs: Iterable[str], gaps: Gaps) -> bool:
    """Whether each other language has a clearly closer partner, and no pair tells against that."""
    others, closer = {*" ".join(pairs).split()} - {language}, set()
    for higher, lower in ((set(a.split()), set(b.split())) for a, b in gaps):
        if higher - others == {language} and lower <= others:
            return False
        if language in lower and higher <= others:
            closer |= higher & lower
    return closer >= others


@dataclass(frozen=True)
class Apart:
    """The language's pairs have the lowest mean, and the tests set it apart."""

    basis: Basis
    language: str

    @property
    def name(self) -> str:
        return f"that {self.basis.look.name(self.language)} stands apart"

    def judge(self, trial: Trial) -> Verdict | None:
        if not (scores := self.basis.scores_in(trial)):
            return None
        if (lowest := lowest_language(scores)) != self.language:
            return Verdict(Outcome.FAILED, f"{self.basis.look.name(lowest)} then averages lowest")
        if trial.gaps is None or is_apart(lowest, scores, trial.gaps):
            return Verdict(Outcome.SURVIVED)
        return Verdict(Outcome.PARTLY, "it averages lowest, but no longer passes the tests")


@dataclass(frozen=True)
class Differences:
    """In each of these, the first pair is above the second."""

    basis: Basis
    gaps: Gaps
    name = "the differences between pairs"

    def judge(self, trial: Trial) -> Verdict | None:
        if not (scores := self.basis.scores_in(trial)):
            return None
        return tally(((f"{a} {b}", _is_above(a, b, scores, trial.gaps)) for a, b in self.gaps), 0)


@dataclass(frozen=True)
class GroupGap:
    """The mean `within` one group is above that `between` it and another, or else below it."""

    basis: Basis
    groups: tuple[str, str]
    within: str
    between: str
    above: bool

    @property
    def name(self) -> str:
        side = "above" if self.above else "below"
        return f"that the mean {self.within} is {side} the mean {self.between}"

    def judge(self, trial: Trial) -> Verdict | None:
        if not (scores := self.basis.scores_in(trial)):
            return None
        present = {*" ".join(scores).split()}
        own, other = (present.intersection(self.basis.look.groups[name]) for name in self.groups)
        means = {
            self.within: _mean(scores, combinations(own, 2)),
            self.between: _mean(scores, {(a, b) for a, b in product(own, other) if a != b}),
        }
        higher, lower = (self.within, self.between)[:: 1 if self.above else -1]
        return tally([("", _is_above(higher, lower, means, trial.group_gaps))])


def named_clusters(tree: Records, gaps: Gaps | None, look: Look) -> dict[Cluster, float]:
    """The clusters that a finding may name, with their support.

    Where the pairs were tested, one within a cluster must be above one that leads out of it.
    """

    def members(clade: Record) -> Cluster:
        codes = {*f"{clade['left']} {clade['right']}".split()} - look.marked
        return tuple(sorted(codes, key=look.order.index))

    def tested(cluster: Cluster) -> bool:
        unmarked = (gap for gap in gaps or () if look.marked.isdisjoint(" ".join(gap).split()))
        inside = ([sum(c in cluster for c in pair.split()) for pair in gap] for gap in unmarked)
        return gaps is None or [2, 1] in inside

    supports = sorted((float(clade["support"]), members(clade)) for clade in tree)
    return {
        cluster: support
        for support, cluster in supports
        if support >= STRONG_SUPPORT
        and 1 < len(cluster) < len(members(tree[-1]))
        and tested(cluster)
    }


@dataclass(frozen=True)
class Clusters:
    """The languages of each cluster, which is given with its name, are closest to each other."""

    basis: Basis
    clusters: Mapping[Cluster, str]

    @property
    def name(self) -> str:
        names = list(self.clusters.values())
        return "the clusters" if names[1:] else f"the cluster of {names[0]}"

    def judge(self, trial: Trial) -> Verdict | None:
        if not (scores := self.basis.scores_in(trial)):
            return None
        if trial.tree:
            gaps = None if self.basis.excess else trial.gaps
            kept = set(named_clusters(trial.tree, gaps, self.basis.look))
        else:
            before = self.basis.scores
            kept = {c for c in self.clusters if _near(c, scores) <= _near(c, before)}
        return tally((name, cluster in kept) for cluster, name in self.clusters.items())


def _near(cluster: Cluster, scores: Values) -> set[str]:
    """The other languages that are on average as close to its members as those to each other."""
    inside = _mean(scores, combinations(cluster, 2))
    others = {*" ".join(scores).split()}.difference(cluster)
    return {code for code in others if _mean(scores, product([code], cluster)) >= inside}
