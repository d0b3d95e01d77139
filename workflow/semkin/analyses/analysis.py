"""How an analysis describes itself to the rules, the report and the terminal.

Those three know no analysis by name. The Snakefile imports every analysis, so a folder's
`__init__` must not import SciPy, numba or matplotlib; the modules that compute may.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from semkin.analyses.verdicts import Check, Claim
from semkin.presentation.columns import Cells, Layout, by_language, lay_out
from semkin.presentation.naming import Look, Records, Tables

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing

    from semkin.study import Study

FIGURE_FILES = ("png", "pdf", "svg", "tsv")
NARROW_FOLDER = "interim/narrow"  # Of each figure as it is drawn for a phone.


def _always(_: object) -> bool:
    return True


@dataclass(frozen=True)
class Run:
    """What a finished run gives to findings and templates.

    Attributes:
        tables: the rows of its tables, by their names.
        settings: the study's, without anything private.
        corpora: each trained language's corpus.json.
    """

    tables: Tables
    look: Look
    settings: Mapping[str, Any] = field(default_factory=dict)
    corpora: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    """The file results/<path>.tsv. If it has columns, the page can show it, and LaTeX gets it.

    Attributes:
        labels, numbers: its columns of text and of numbers, as readers see them.
        rows: which rows they see, and in what order.
        when: whether a study makes it.
        title: under which the terminal prints it, if the run wrote no report.
        headline: whether the terminal prints it even so.
        alias: its name in templates and LaTeX, if that is not the file's.
    """

    path: str
    labels: Cells = field(default_factory=dict)
    numbers: Cells = field(default_factory=dict)
    rows: Callable[[Records, Look], Records] = by_language
    when: Callable[[Study], object] = _always
    title: str = ""
    headline: bool = False
    alias: str = ""

    @property
    def name(self) -> str:
        return self.alias or PurePosixPath(self.path).name

    @property
    def file(self) -> str:
        return f"{self.path}.tsv"

    def lay_out(self, records: Records, look: Look, most: int | None = None) -> Layout:
        return lay_out(self.rows(records, look), self.labels, self.numbers, look, most)


@dataclass(frozen=True)
class Figure:
    """A drawing of a table's `rows`, saved with those rows under results/<folder>/.

    `draw` must keep to the look's `width`: a figure that is `in_page` is also drawn for a phone.
    """

    table: Table
    draw: Callable[[Records, Look], Drawing]
    rows: Callable[[Records, Look], Records] = by_language
    when: Callable[[Study], object] = _always
    folder: str = "figures"
    in_page: bool = True

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def files(self) -> list[str]:
        """Where it lies beside its table, that table is its data."""
        files = [*map(self.file_of, FIGURE_FILES), *[self.narrow_file] * self.in_page]
        return [name for name in files if name != self.table.file]

    @property
    def narrow_file(self) -> str:
        return f"{NARROW_FOLDER}/{self.name}.svg"

    def file_of(self, kind: str) -> str:
        return str(PurePosixPath(self.folder, f"{self.name}.{kind}"))


class Section(NamedTuple):
    """A part of the page, with its `label` in the navigation. Several analyses may fill one."""

    rank: int
    id: str
    label: str
    heading: str = ""


FINDINGS = Section(20, "findings", "Findings", "More findings")
CONTROLS = Section(60, "controls", "Controls", "Could something else explain the scores?")
REFERENCES = Section(70, "references", "Other vectors", "Checks against other vectors and people")
DATA = Section(90, "data", "Data", "What was compared")
SCORES = Section(30, "scores", "Scores", "The score of each pair")
WORDS = Section(50, "words", "Words", "Where do the languages differ?")


class Finding(str):
    """A sentence for the first screen. The page says which checks its `claim` survived."""

    claim: Claim | None

    def __new__(cls, text: str, claim: Claim | None = None) -> Self:
        """A finding that is made from another keeps its claim."""
        finding = super().__new__(cls, text)
        finding.claim = claim or getattr(text, "claim", None)
        return finding


class Detail(Finding):
    """A finding that the first screen does without."""


class Caution(str):
    """What else may have moved the scores. The first screen has the first three."""


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """One target of the workflow.

    Attributes:
        rank: its place among the analyses, from the lowest.
        always: whether a report has it even if the setting `analyses` does not name it.
        by_default: whether a run makes it if the setting `analyses` is not given.
        alone: whether a run that makes it does without all those that compare concepts.
        compares: whether it rests on the lexicon's concepts.
        purpose, possible: what a report that lacks it says it would do, and whether it could.
        sections: its templates, each with the section that it is a part of. A template that
            renders nothing is left out. The page also takes its folder's scripts and style sheets.
        methods: its template for the methods, which may cite presentation/works.toml.
        context: further variables for templates.
        findings: its sentences, each a plain string or a Finding for the first screen, a Detail or
            a Caution.
        checks: those that it sets against the findings of all the analyses.
        quoted: the words of a language for which its templates call `examples`, the best first.
        summary: its paragraphs for the terminal, from those of its tables that are up to date.
        files: the files under results/ that the terminal points to, each with its description.
    """

    name: str
    rank: int
    tables: Sequence[Table] = ()
    figures: Sequence[Figure] = ()
    always: Callable[[Study], object] = lambda _: False
    by_default: Callable[[Study], object] = lambda _: False
    alone: Callable[[Study], object] = lambda _: False
    compares: bool = True
    purpose: str = ""
    possible: Callable[[Run], object] = _always
    sections: Mapping[str, Section] = field(default_factory=dict)
    methods: str = ""
    context: Callable[[Run], Mapping[str, object]] = lambda _: {}
    findings: Callable[[Run], Iterable[str]] = lambda _: ()
    checks: Callable[[Run], Iterable[Check]] = lambda _: ()
    quoted: Callable[[Tables, str], Iterable[str]] = lambda tables, language: ()
    summary: Callable[[Run], Iterable[str]] = lambda _: ()
    files: Mapping[str, str] = field(default_factory=dict)

    def tables_of(self, study: Study) -> list[Table]:
        return [table for table in self.tables if table.when(study)]

    def figures_of(self, study: Study) -> list[Figure]:
        return [f for f in self.figures if f.when(study) and f.table.when(study)]
