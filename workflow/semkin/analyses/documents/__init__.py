"""The analyses of documents: `align`, `retrieval` and `lstm`. `semkin.documents` does the work."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from semkin.analyses.analysis import Analysis, Figure, Run, Section, Table
from semkin.analyses.documents.figures import draw_bags, draw_scores
from semkin.presentation.columns import as_written, estimate, language, number, text
from semkin.presentation.naming import interval
from semkin.presentation.terminal import plain_table

if TYPE_CHECKING:
    from semkin.study import Study

PAIRS = Table(
    "documents/pairs_summary",
    {"First": language("first"), "Second": language("second")},
    {
        "Documents, first": number("first_documents"),
        "Documents, second": number("second_documents"),
        "Set aside, first": number("first_set_aside"),
        "Set aside, second": number("second_set_aside"),
        "Pairs found": number("pairs"),
        "Estimated false": number("false_share", "{:.1%}"),
    },
    title="The pairs of documents, which are in documents/pairs",
    headline=True,
)
RETRIEVAL = Table(
    "documents/summary",
    {"Method": text("method"), "Query": text("query", {"documents": "whole documents"})},
    {
        "Candidates": number("candidates"),
        "P@1 (95% CI)": estimate("p_at_1"),
        "MRR": number("mrr", "{:.3f}"),
    },
    alias="retrieval",
)
LSTM = Table(
    "documents/lstm_summary",
    {"Protocol": text("protocol"), "Language": language(), "Classifier": text("classifier")},
    {
        "F1": number("f1", "{:.2f}"),
        "Documents": number("documents"),
        "Documents right": number("document_accuracy", "{:.0%}"),
    },
    as_written,
    title="The classifiers' accuracy",
    headline=True,
)
_PAPER = "documents/paper"
MEANINGS, BAGS = Table(f"{_PAPER}/scores"), Table(f"{_PAPER}/bags")


def _has_topics(study: Study) -> bool:
    named = any(study.settings["documents"][key] for key in ("path", "titles", "links"))
    return named or (study.source == "sample" and not study.settings["vectors"])


def _summary(run: Run) -> Iterator[str]:
    if records := run.tables.get("retrieval"):
        rows = {"method": ["whole documents (95% CI)", "passages (95% CI)"]}
        for record in sorted(records, key=lambda record: record["query"]):
            rows.setdefault(record["method"], []).append(
                interval(record, "p_at_1", "ci_low", "ci_high")
            )
        topics = f"{records[0]['candidates']} held-out topics"
        title = f"How often the closest text in another language is right, among {topics}"
        yield plain_table(title, [[method, *cells] for method, cells in rows.items()])


_SHARED: dict[str, Any] = {
    "rank": 80,
    "compares": False,
    "sections": {
        "documents/section.html": Section(
            80, "documents", "Documents", "Finding texts across languages"
        )
    },
    "methods": "documents/methods.html",
}
ANALYSES = [
    Analysis(name="align", tables=[PAIRS], **_SHARED),
    Analysis(
        name="retrieval",
        by_default=_has_topics,
        tables=[RETRIEVAL, MEANINGS, BAGS],
        figures=[
            Figure(MEANINGS, draw_scores, folder=_PAPER, in_page=False),
            Figure(BAGS, draw_bags, folder=_PAPER, in_page=False),
        ],
        purpose="finds texts on one subject across languages",
        summary=_summary,
        files={"documents/index.bin": "the index for `semkin match`"},
        **_SHARED,
    ),
    Analysis(name="lstm", tables=[LSTM], **_SHARED),
]
