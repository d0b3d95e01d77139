"""The analysis `method`: the scores again, from the same counts by SVD in place of GloVe.

If the run's own method is SVD, the other one is GloVe.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from semkin.analyses.analysis import REFERENCES, Analysis, Figure, Table
from semkin.analyses.differences.columns import difference_table
from semkin.analyses.method.findings import answer, checks
from semkin.io.errors import UserError
from semkin.presentation.columns import COMPARED_SCORES, PAIR, text
from semkin.presentation.dots import compared_titles, draw_dots
from semkin.presentation.naming import METHODS, Look, Records

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing

    from semkin.study import Study

METHOD = Table(
    "method",
    {**PAIR, "Method": text("method", METHODS)},
    COMPARED_SCORES,
    title="The scores by both methods",
)


def check_method(study: Study) -> None:
    if not study.trained:
        raise UserError(
            "The analysis `method` makes vectors anew, so it needs the corpus of a language. Take "
            "one out of the setting `vectors`."
        )


def draw_method(records: Records, look: Look) -> Drawing:
    return draw_dots(
        records, look, look.pair, lambda record: METHODS[record["method"]], compared_titles(look)
    )


ANALYSES = [
    Analysis(
        name="method",
        rank=60,
        by_default=lambda study: study.trained and study.settings["method"] == "glove",
        tables=[
            METHOD,
            Table("method_tree"),
            replace(difference_table("method_differences"), when=lambda study: not study.many),
            replace(difference_table("method_group_differences"), when=lambda study: study.groups),
        ],
        figures=[Figure(METHOD, draw_method)],
        purpose="makes the vectors in a second way",
        possible=lambda run: run.corpora,
        sections={"method/section.html": REFERENCES},
        methods="method/methods.html",
        context=lambda run: {"method_answer": answer(run)},
        checks=checks,
    )
]
