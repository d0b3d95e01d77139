"""The pairs of a run: how they are shared among jobs, grouped, and shown."""

import math
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any

from semkin.config.settings import Settings, check_groups
from semkin.io.errors import UserError
from semkin.io.files import user_path
from semkin.io.progress import log

MANY_LANGUAGES = 15  # With more, the costly statistics are left to targets of their own.

Pair = tuple[str, str]


class PairPlan:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._languages = settings, settings["languages"]
        self.many = len(self._languages) > MANY_LANGUAGES
        self.pairwise = settings["statistics"]["concepts"] == "pairwise"
        given = settings["groups"] or {}
        own = {name: [c for c in codes if c in self._languages] for name, codes in given.items()}
        self.groups = {name: codes for name, codes in own.items() if codes}
        matrices = settings["atlas"]["distances"] or {}
        matrices = {Path(matrices).stem: matrices} if isinstance(matrices, str) else matrices
        self.matrices = {name: user_path(path) for name, path in matrices.items()}
        self.blocks, self.distances = cache(self._blocks), cache(self._distances)

    def _blocks(self, work: str) -> dict[Pair, list[Pair]]:
        """The pairs of each job, by the first languages of the two batches that it joins.

        Tests get a job for each pair where jobs are few, so that an edit to one language repeats
        only its own.
        """
        size = {"measures": 5, "tests": math.ceil(len(self._languages) / 8)}[work]
        first = {c: self._languages[n - n % size] for n, c in enumerate(self._languages)}
        blocks: dict[Pair, list[Pair]] = {}
        for a, b in combinations(self._languages, 2):
            blocks.setdefault((first[a], first[b]), []).append((a, b))
        return blocks

    def _distances(self) -> dict[str, list[list[float]]]:
        """The user's own matrices, in the order of the languages."""
        from semkin.readers.tables.distances import read_distances

        if self.matrices and len(self._languages) < 4:
            raise UserError("A Mantel test needs four languages or more. Remove atlas.distances.")
        return {n: read_distances(p, self._languages).tolist() for n, p in self.matrices.items()}

    @property
    def look(self) -> dict[str, Any]:
        """Languages that `figures.order` leaves out come after those that it names."""
        figures = self._settings["figures"]
        order = [code for code in figures["order"] or () if code in self._languages]
        return {
            "order": list(dict.fromkeys([*order, *self._languages])),
            "names": figures["names"] or {},
            "width": figures["width"],
            "groups": self.groups,
        }

    def check(self) -> None:
        given = self._settings["groups"] or {}
        check_groups(given)
        if stray := sorted({code for own in given.values() for code in own} - {*self._languages}):
            log.warning("warning: groups has %s, not in `languages`", ", ".join(stray))
        if self.matrices:
            self.distances()
