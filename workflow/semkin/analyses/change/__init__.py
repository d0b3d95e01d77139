"""The analysis `change`: which words changed between the periods or varieties of one language.

`tables` runs it: `periods` pools the texts, `usage` gives each word's mean context in each group of
texts, `comparison` and `permutation` measure and test, and `evidence` lists words to judge by.
"""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import fill
from typing import TYPE_CHECKING

from semkin.analyses.analysis import Analysis, Figure, Run, Section, Table
from semkin.analyses.change import design, figures, findings
from semkin.analyses.change.design import FILES, obstacle, stands_alone
from semkin.analyses.change.figures import CHANGE
from semkin.presentation.columns import PAIR, Cell, as_written, estimate, number, p_value, text
from semkin.presentation.naming import Look, Record, Records, Tables, interval, listed
from semkin.presentation.terminal import plain_table

if TYPE_CHECKING:
    from semkin.study import Study

_SHOWN = 4  # Of a list of words, in a table's cell.


def _words_in(column: str) -> Cell:
    """The column's name may hold others', as `near_{from}` does."""
    return lambda record, _: ", ".join(record[column.format_map(record)].split()[:_SHOWN])


def _moved(record: Record, look: Look) -> str:
    return f"{look.name(record['from'])} to {look.name(record['to'])}" * (len(look.order) > 2)


def _uses(record: Record, look: Look) -> str:
    return " → ".join(f"{int(record[f'uses_{record[end]}']):,}" for end in ("from", "to"))


def _with_verdicts(records: Records, look: Look) -> Records:
    return [{**record, "verdict": findings.verdict(record, records)} for record in records]


_WORD = {"Word": text("word")}
_MEASURES = {
    "Change (95% CI)": estimate(*CHANGE),
    "p (FDR)": p_value("p_fdr"),
    "Moved": _moved,
    "Uses": _uses,
    "Nearest before": _words_in("near_{from}"),
    "Nearest after": _words_in("near_{to}"),
    "Contexts gained": _words_in("gained"),
    "Contexts lost": _words_in("lost"),
}
WORDS = Table(FILES["words"], _WORD, _MEASURES, as_written)
NAMES = Table(FILES["names"], _WORD, _MEASURES, as_written)
PATHS = Table(FILES["paths"])
PERIODS = Table(
    FILES["periods"],
    {**PAIR, "Result": text("verdict")},
    {
        "p (Holm)": p_value("p_holm"),
        "Words": number("words"),
        "Changed": number("changed"),
        "Median change": number("median_change", "{:z.3f}"),
    },
    _with_verdicts,
)
FREQUENCY = Table(
    FILES["frequency"],
    {**_WORD, "Status": text("status"), "Name": text("name", {"no": ""}), "When": _moved},
    {"Uses": _uses, "p (FDR)": p_value("p_fdr")},
    as_written,
)


def _leading(tables: Tables) -> Records:
    return findings.leading(tables[WORDS.name], tables[PERIODS.name])


def _context(run: Run) -> dict[str, object]:
    pairs, words = run.tables[PERIODS.name], run.tables[WORDS.name]
    names = [run.look.names[code] for code in run.look.order]
    found = [row for row in findings.clear(run.tables[FREQUENCY.name]) if row["name"] == "no"]
    change = {
        "answer": findings.answer(pairs, run.look),
        "words": findings.about_words(words),
        "cautions": list(findings.cautions(pairs, run.look)),
        "leading": _leading(run.tables),
        "clear": bool(findings.clear(words)),
        "new": [row["word"] for row in found if row["status"] == "new"],
        "lost": [row["word"] for row in found if row["status"] == "lost"],
        "size": lambda record: interval(record, *CHANGE),
        "p": lambda record: p_value("p_fdr")(record, run.look),
        "design": design,
    }
    periods = listed(names) if len(names) <= 4 else f"{len(names)} periods or varieties"
    return {"change": change, "title": f"Which words changed between {periods}?"}


def _summary(run: Run) -> Iterator[str]:
    if not (pairs := run.tables.get(PERIODS.name)) or WORDS.name not in run.tables:
        return
    words = run.tables[WORDS.name]
    yield fill(f"{findings.answer(pairs, run.look)} {findings.about_words(words)}", 100)
    if leading := _leading(run.tables):
        shown = {name: _MEASURES[name] for name in list(_MEASURES)[:4]}
        layout = Table("", _WORD, shown, as_written).lay_out(leading, run.look)
        yield plain_table(f"The most changed words ({WORDS.file})", [layout.header, *layout.rows])
    yield from (fill(caution, 100) for caution in findings.cautions(pairs, run.look))


def _with_ceiling(study: Study) -> bool:
    """A ceiling of periods is asked for to learn whether they differ, which is tested here."""
    return bool({"ceiling", "controls"} & {*(study.settings["analyses"] or ())}) and not obstacle(
        study
    )


ANALYSES = [
    Analysis(
        name="change",
        rank=15,
        always=_with_ceiling,
        by_default=lambda study: not obstacle(study),
        alone=stands_alone,
        compares=False,
        purpose="tests whether the periods differ, and finds the words that changed",
        possible=lambda run: len(run.corpora) > 1 and run.look.of_one_language,
        tables=[PERIODS, WORDS, NAMES, FREQUENCY, PATHS],
        figures=[
            Figure(WORDS, figures.draw_changes, figures.first_words),
            Figure(PATHS, figures.draw_paths, figures.first_paths, lambda s: len(s.languages) > 2),
        ],
        sections={"change/section.html": Section(5, "change", "Change")},
        methods="change/methods.html",
        context=_context,
        quoted=lambda tables, language: [record["word"] for record in _leading(tables)],
        summary=_summary,
        files={WORDS.file: "the words that changed; change_frequency.tsv has the new and the lost"},
    )
]
