"""Whether a finding survives a control or a check.

A finding carries its `Claim`. A control offers a `Check`, whose `Trial`s are the pairs scored again
under other conditions. The report sets every claim against every check, so neither knows the other.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, Protocol

from semkin.presentation.naming import Records, listed


class Outcome(Enum):
    SURVIVED = "Survived"
    PARTLY = "Partly survived"
    FAILED = "Did not survive"


class Verdict(NamedTuple):
    """`note` says what changed, in a few words."""

    outcome: Outcome
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Trial:
    """The pairs, scored once more. A pair is named by its codes, as in "en fr".

    Attributes:
        scores: each pair's, if they can be compared between pairs.
        above_chance: whether each pair is, if the trial can tell.
        gaps: the higher and the lower of each difference between two pairs that passed its test.
            It is None if none was tested, and a claim then needs only the order of the scores.
        group_gaps: the same, for the means of groups.
        tree: the clades, if a tree was grown.
        changes: how far the trial moved each pair, where that is clearly not zero.
        equal_sizes: whether all the corpora had one size.
    """

    scores: Mapping[str, float] = field(default_factory=dict)
    above_chance: Mapping[str, bool] = field(default_factory=dict)
    gaps: Set[tuple[str, str]] | None = None
    group_gaps: Set[tuple[str, str]] | None = None
    tree: Records = ()
    changes: Mapping[str, float] = field(default_factory=dict)
    equal_sizes: bool = False


class Claim(Protocol):
    @property
    def name(self) -> str:
        """What is claimed, as a phrase such as "the first place of English–French"."""

    def judge(self, trial: Trial) -> Verdict | None:
        """None if the trial has no bearing on the claim."""


class Check(NamedTuple):
    """A control or a check.

    Attributes:
        id: that of its heading in the page.
        name: what a finding survives, such as "other seeds".
        trials: by their names, if there are several.
    """

    id: str
    name: str
    trials: Mapping[str, Trial]

    def judge(self, claim: Claim) -> Verdict | None:
        """A claim survives the check if it survives each trial."""
        verdicts = {name: v for name, trial in self.trials.items() if (v := claim.judge(trial))}
        if len(self.trials) == 1 or not verdicts:
            return next(iter(verdicts.values()), None)
        outcomes = {verdict.outcome for verdict in verdicts.values()}
        if outcomes == {Outcome.SURVIVED} or outcomes == {Outcome.FAILED}:
            return Verdict(outcomes.pop())
        clauses = (
            f"{words} by {listed(names)}"
            for outcome, words in ((Outcome.PARTLY, "only in part"), (Outcome.FAILED, "not"))
            if (names := [name for name in verdicts if verdicts[name].outcome == outcome])
        )
        return Verdict(Outcome.PARTLY, "; ".join(clauses))


def tally(parts: Iterable[tuple[str, bool]], most: int = 3) -> Verdict | None:
    """The verdict on a claim of several parts, each given by its name and whether it held."""
    held = dict(parts)
    if not (lost := [name for name in held if not held[name]]):
        return Verdict(Outcome.SURVIVED) if held else None
    if len(lost) == len(held):
        return Verdict(Outcome.FAILED)
    if len(lost) > most:
        return Verdict(Outcome.PARTLY, f"{len(held) - len(lost):,} of {len(held):,} hold")
    return Verdict(Outcome.PARTLY, f"not for {'; '.join(lost)}")
