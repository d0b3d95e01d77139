"""The report's tables, for a paper."""

from collections.abc import Mapping

from semkin.analyses.analysis import Table
from semkin.io.files import StrPath, write_text
from semkin.presentation.columns import Layout
from semkin.presentation.naming import Look, Records

MAX_ROWS = 3000

_LATEX: Mapping[int, str] = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "–": "--", "\n": " "}
    | {"[": "{[}", "*": "{*}"}  # Either would be read as an argument of the row's end before it.
)


def latex(table: Layout) -> str:
    """A tabular, with the rules of the package booktabs."""
    head, *body = (
        " & ".join(cell.translate(_LATEX) for cell in row) + r" \\"
        for row in [table.header, *table.rows]
    )
    alignment = "l" * table.labels + "r" * (len(table.header) - table.labels) or "l"
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", head, r"\midrule", *body]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def write_latex(table: Table, records: Records, look: Look, path: StrPath) -> None:
    """A table that is too long for a paper is cut."""
    layout = table.lay_out(records, look, MAX_ROWS)
    with write_text(path) as stream:
        if layout.total > MAX_ROWS:
            stream.write(f"% The first {MAX_ROWS} of {layout.total} rows.\n")
        stream.write(latex(layout))
