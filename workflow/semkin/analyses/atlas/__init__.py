"""The analysis `atlas`: a tree and a map of the languages, and Mantel's test against distances."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from semkin.analyses.analysis import Analysis, Detail, Figure, Run, Section, Table
from semkin.analyses.atlas import figures
from semkin.analyses.differences.columns import LEVEL
from semkin.io.errors import UserError
from semkin.io.files import user_path
from semkin.io.progress import log
from semkin.presentation.columns import as_written, cells_of, number, p_value, text
from semkin.presentation.naming import SCORE_NAMES
from semkin.readers.glottolog import kilometres

if TYPE_CHECKING:
    from semkin.study import Study

MIN_LANGUAGES = 4  # For Mantel's test.

TREE = Table(
    "atlas/tree",
    {"Languages": text("left"), "Joined with": text("right")},
    {"Distance": number("distance", "{:.3f}"), "Support": number("support", "{:.0%}")},
    title="The tree, which atlas/tree.nwk has in Newick format",
)
MAP, HEAT_MAP = Table("atlas/map"), Table("atlas/heat_map")
MANTEL = Table(
    "atlas/mantel",
    {
        "Distances": text("distances"),
        "Score": text("score", SCORE_NAMES),
        "Permuted": text("permuted"),
    },
    {"r": number("r", "{:z.3f}"), "p": p_value("p"), "Lowest possible p": p_value("lowest_p")},
    when=lambda study: study.settings["atlas"]["distances"] or _has_places(study),
    title="Mantel's test",
)


def _has_places(study: Study) -> bool:
    """Whether Glottolog places enough of the languages apart for Mantel's test."""
    return len({each.place for each in study.languoids.values()} - {None}) >= MIN_LANGUAGES


def read_matrices(study: Study) -> dict[str, list[list[float | None]]]:
    """The user's distances by name, or else Glottolog's, in the order of the study's languages."""
    from semkin.readers.tables.distances import read_distances

    given = study.settings["atlas"]["distances"] or {}
    if not given and _has_places(study):
        places = {code: languoid.place for code, languoid in study.languoids.items()}
        if unplaced := " or ".join(code for code, place in places.items() if not place):
            log.warning("note: Glottolog has no place for %s, which Mantel's test omits", unplaced)
        return {"geographic": kilometres(list(map(places.get, study.languages)))}
    paths = {Path(given).stem: given} if isinstance(given, str) else given
    if paths and len(study.languages) < MIN_LANGUAGES:
        raise UserError("A Mantel test needs four languages or more. Remove atlas.distances.")
    codes = list(study.languages)
    return {name: read_distances(user_path(path), codes).tolist() for name, path in paths.items()}


def mantel_findings(run: Run) -> Iterator[str]:
    """One for each table of distances, by the score that the tree rests on."""
    for test in run.tables.get("mantel", ()):
        if test["score"] != run.tables["tree"][0]["score"]:
            continue
        r, p = (MANTEL.numbers[heading](test, run.look) for heading in ("r", "p"))
        passed, doubt = float(test["p"]) < LEVEL, ""
        if float(test["lowest_p"]) >= LEVEL:
            doubt = " So few shuffles are possible that no result could pass the test."
        elif passed and not run.look.groups:
            doubt = " No groups are set, so kinship alone may be the cause."
        yield Detail(
            f"By “{test['distances']}”, languages that are further apart are "
            f"{'less alike' if passed else 'not clearly less alike'}: their correlation is {r}, "
            f"with a p-value {'of ' * p[0].isdigit()}{p}.{doubt}"
        )


def _context(run: Run) -> dict[str, object]:
    rows = {record["language"]: record for record in run.tables["heat_map"]}
    cells = cells_of(list(rows), lambda a, b: float(rows[a][b]), run.look)
    return {"heat_cells": cells, "mantel_answer": " ".join(mantel_findings(run))}


ANALYSES = [
    Analysis(
        name="atlas",
        rank=30,
        by_default=lambda study: True,
        tables=[TREE, MAP, HEAT_MAP, MANTEL],
        figures=[
            Figure(HEAT_MAP, figures.draw_heat_map, as_written),
            Figure(MAP, figures.draw_map),
            Figure(TREE, figures.draw_tree),
        ],
        purpose="draws a tree and a map of the languages",
        possible=lambda run: len(run.look.order) > 2,
        sections={
            "atlas/section.html": Section(40, "atlas", "Tree", "Which languages belong together?")
        },
        methods="atlas/methods.html",
        context=_context,
        findings=mantel_findings,
    )
]
