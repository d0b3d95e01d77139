"""The analysis `ratings`: how well each language's vectors agree with people's ratings."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from semkin.analyses.analysis import REFERENCES, Analysis, Detail, Figure, Table
from semkin.io.errors import UserError
from semkin.lexicon.ratings import Ratings, assign_files, read_ratings
from semkin.presentation.columns import LANGUAGE, estimate, number, text
from semkin.presentation.dots import draw_dots
from semkin.presentation.naming import Look, Record, Records, interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing

    from semkin.study import Study

RATINGS = Table(
    "ratings",
    {**LANGUAGE, "Ratings": text("ratings")},
    {
        "Pairs listed": number("listed"),
        "With vectors": number("covered"),
        "Scored": number("pairs"),
        "Spearman (95% CI)": estimate("spearman"),
    },
    title="Agreement with people's ratings",
    headline=True,
)


@cache
def rating_tables(study: Study) -> list[Ratings]:
    """The tables that the setting `ratings` names, if any."""
    given = study.settings["ratings"]
    files = assign_files(given, list(study.languages)) if given else []
    return read_ratings(files, lambda: study.concepts)


def rating_files(study: Study) -> list[Path]:
    """The tables are read first, so that their faults show before any job starts."""
    if not rating_tables(study):
        raise UserError(
            "There are no ratings to score. Name a table of word pairs, as in "
            "ratings: {en: SimLex-999.txt}."
        )
    assigned = assign_files(study.settings["ratings"], list(study.languages))
    return [file for assignment in assigned for file in assignment.files]


def rated_words(study: Study, language: str) -> list[str]:
    return [word for table in rating_tables(study) for word in table.words(language)]


def draw_ratings(records: Records, look: Look) -> Drawing:
    def row(record: Record) -> str:
        return f"{look.name(record['language'])}: {record['ratings']} ({record['pairs']} pairs)"

    panels = {("spearman", "ci_low", "ci_high"): "Spearman's correlation with the ratings"}
    return draw_dots(records, look, row, lambda record: "", panels)


def finding(records: Records, look: Look) -> str:
    if not (scored := [record for record in records if record["spearman"]]):
        return "Too few of the rated pairs have vectors to set them against people’s ratings."
    results = [
        f"{interval(r, 'spearman', 'ci_low', 'ci_high')} for {look.name(r['language'])}, on "
        f"{int(r['pairs']):,} pairs of {r['ratings']}"
        for r in sorted(scored, key=lambda record: float(record["spearman"]))
    ]
    start = "Spearman’s correlation between the vectors’ cosines and people’s ratings"
    if len(results) <= 2:
        return f"{start} is {', and '.join(results)}."
    above = sum(float(record["ci_low"]) > 0 for record in scored)
    return (
        f"{start} runs from {results[0]}, to {results[-1]}. Its interval lies above zero in "
        f"{above} of the {len(results)} cases."
    )


ANALYSES = [
    Analysis(
        name="ratings",
        rank=61,
        by_default=lambda study: study.settings["ratings"],
        tables=[RATINGS],
        figures=[Figure(RATINGS, draw_ratings)],
        purpose="sets the vectors against people’s ratings of word pairs, which you supply",
        sections={"ratings/section.html": REFERENCES},
        methods="ratings/methods.html",
        context=lambda run: {"ratings_answer": finding(run.tables["ratings"], run.look)},
        findings=lambda run: [Detail(finding(run.tables["ratings"], run.look))],
    )
]
