"""The controls, which train again on shuffled or cut corpora. `design` says on which."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from semkin.analyses.analysis import CONTROLS, WORDS, Analysis, Figure, Table
from semkin.analyses.atlas.figures import draw_tree
from semkin.analyses.controls.figures import draw_control, draw_curve
from semkin.analyses.controls.findings import answers, checks
from semkin.analyses.differences.columns import difference_table
from semkin.io.errors import UserError
from semkin.presentation.columns import COMPARED_SCORES, PAIR, as_written, by_language, number, text
from semkin.presentation.naming import Look, Records

if TYPE_CHECKING:
    from semkin.study import Study


def check_controls(study: Study) -> None:
    if len(study.trained) < 2:
        raise UserError(
            "This control trains again, so it needs the corpora of two languages. Take them out "
            "of the setting `vectors`."
        )


def _table(name: str, title: str) -> Table:
    labels = {**PAIR, "Condition": text("condition")}
    numbers = {**COMPARED_SCORES, "Corpus size": number("tokens")}
    return Table(f"controls/{name}", labels, numbers, title=title, headline=True)


def _halves(records: Records, look: Look) -> Records:
    """Periods of one language are not expected to name topics, so their rows have other names."""
    names = {"same language": "same corpus", "topics unknown": "different corpora"}
    names = names if look.of_one_language else {}
    renamed = [{**r, "condition": names.get(r["condition"], r["condition"])} for r in records]
    return by_language(renamed, look)


FLOOR = _table("floor", "The floor: the scores when each corpus's words are shuffled")
CEILING = replace(
    _table("ceiling", "The ceiling: the scores of two halves of each corpus"), rows=_halves
)
EQUAL_SIZE = _table("equal_size", "The scores when every corpus is cut to the size of the smallest")
CURVE = _table("curve", "The scores against the size of the corpora")
SEEDS = _table("seeds", "The scores from other seeds")
SETS = _table("sets", "The scores on disjoint sets of documents")
CEILING_WORDS = Table(
    "controls/ceiling_words",
    PAIR,
    {
        "Concepts": number("words"),
        "Correlation": number("correlation", "{:z.2f}"),
        "Words that differ most": number("listed"),
        "In both halves": number("shared"),
    },
    as_written,
)
EQUAL_SIZE_TREE = Table("controls/equal_size_tree")


def _control(name: str, purpose: str, tables: list[Table], figures: list[Figure]) -> Analysis:
    return Analysis(
        name=name,
        rank=40,
        tables=tables,
        figures=figures,
        purpose=purpose,
        possible=lambda run: len(run.corpora) > 1 and tables[0].name not in run.tables,
        sections={"controls/section.html": CONTROLS, "controls/words.html": WORDS},
        methods="controls/methods.html",
        context=lambda run: {"control_answers": answers(run)},
        checks=checks,
    )


_EACH = [
    _control(
        "floor", "scores the text with its words shuffled", [FLOOR], [Figure(FLOOR, draw_control)]
    ),
    _control(
        "ceiling",
        "scores each language against itself, and checks which words differ most",
        [CEILING, CEILING_WORDS],
        [Figure(CEILING, draw_control, _halves)],
    ),
    _control(
        "equal_size",
        "cuts all corpora to one size",
        [
            *(EQUAL_SIZE, EQUAL_SIZE_TREE),
            replace(difference_table("controls/equal_size_differences"), when=lambda s: not s.many),
            difference_table("controls/equal_size_group_differences"),
        ],
        [Figure(EQUAL_SIZE, draw_control), Figure(EQUAL_SIZE_TREE, draw_tree)],
    ),
    _control(
        "curve", "shows how the scores grow with the corpora", [CURVE], [Figure(CURVE, draw_curve)]
    ),
    _control(
        "spread",
        "shows how far chance in training, and the choice of documents, move the scores",
        [SEEDS, SETS],
        [Figure(SEEDS, draw_control), Figure(SETS, draw_control)],
    ),
]
ANALYSES = [
    *_EACH,
    _control(
        "controls",
        "",
        [table for control in _EACH for table in control.tables],
        [figure for control in _EACH for figure in control.figures],
    ),
]
