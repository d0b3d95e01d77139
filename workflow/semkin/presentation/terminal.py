"""Tables as plain text, for the terminal."""

from collections.abc import Collection, Sequence

_MAX_ROWS = 25


def plain_table(title: str, rows: Sequence[Collection[str]]) -> str:
    """The first row is the header. A long table is cut short."""
    shown = rows[: 1 + _MAX_ROWS]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in shown]
    if more := len(rows) - len(shown):
        lines.append(f"… and {more:,} more rows")
    return "\n".join([title, "", *lines])
