"""The analysis `atlas`: a tree and a map of the languages, and Mantel's test against distances."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from semkin.analyses.analysis import Analysis, Figure, Section, Table
from semkin.analyses.atlas import figures
from semkin.io.errors import UserError
from semkin.io.files import user_path
from semkin.io.progress import log
from semkin.presentation.columns import as_written, number, p_value, text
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
    {"Distances": text("distances"), "Score": text("score"), "Permuted": text("permuted")},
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
    )
]
