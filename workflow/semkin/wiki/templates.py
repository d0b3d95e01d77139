"""Replace the templates that the bracket pass marked by the text that they print."""

import re
from collections.abc import Mapping

import numpy as np

from semkin.wiki.brackets import LONGEST_NAME
from semkin.wiki.inline import POSITIONS, Rule
from semkin.wiki.marks import ARGUMENT, CLOSE, END, GAP, JOIN, OPEN, VALUE, Bytes

DEEPEST = 100  # MediaWiki's own limit on the depth of expansion.

_ARGUMENT, _VALUE, _GAP, _JOIN = map(chr, (ARGUMENT, VALUE, GAP, JOIN))
_BLANKS = f" \n{_GAP}{_JOIN}"
_NAME = re.compile(f"[^:[{{}}{_ARGUMENT}]*")
_FAMILY = re.compile("[a-z-]*?[-/]")
_PIPE = re.compile(f"[|{_ARGUMENT}]")
_ROW = re.compile(f"\n *{_ARGUMENT}")


def expand(text: Bytes, rules: Mapping[str, Rule]) -> Bytes:
    """Expand every marked template in a batch of pages, innermost first."""
    places = np.flatnonzero(text <= CLOSE)
    view, start = text.data, 0
    stack: list[list[bytes | memoryview]] = [[]]
    for place, mark in zip(places.tolist(), text[places].tolist(), strict=True):
        stack[-1].append(view[start:place])
        start = place + 1
        if mark == OPEN:
            stack.append([])
        elif mark == END:
            stack[0] += [_salvage(b"".join(parts).decode()).encode() for parts in stack[1:]]
            stack[0].append(b"\0")
            del stack[1:]
        elif len(stack) > 1:
            body = b"".join(stack.pop()).decode()
            stack[-1].append((_print(body, rules) if len(stack) <= DEEPEST else _GAP).encode())
    return np.frombuffer(b"".join(stack[0]), np.uint8)


def _print(body: str, rules: Mapping[str, Rule]) -> str:
    name, _, rest = body.partition(_ARGUMENT)
    rule = rules.get(name.strip().lower())
    if not rule:  # The name has underscores, is one of a family, or ends at a colon.
        written = _NAME.findall(body, 0, LONGEST_NAME)[0]
        name = written.strip(_BLANKS).replace("_", " ").replace(_VALUE, "=").lower()
        rule = rules.get(name) or rules.get("".join(_FAMILY.findall(name)[:1]) + "*")
        rest = body[len(written) + 1 :]
    printed = rule(_arguments(rest)) if rule else ""
    if printed.endswith(" ") and len(printed) > 1:  # A missing last argument, or a block.
        return f"{_JOIN}{printed[:-1]}{_GAP}"
    return f"{_JOIN}{printed}{_JOIN}" if printed else _GAP


def _arguments(text: str) -> dict[str, str]:
    arguments = {}
    positions = iter(POSITIONS)
    for argument in text.split(_ARGUMENT):
        key, named, value = argument.partition(_VALUE)
        if named:
            value = value.strip(" \n")
            arguments[key.strip().lower()] = value and value.replace(_VALUE, "=")
        else:
            arguments[next(positions, "")] = key.strip(" \n")
    return arguments


def _salvage(body: str) -> str:
    """Keep the prose after a `{{` that never closes. Lines of arguments go as table rows do."""
    body = _ROW.sub("\n|", body)
    name = _PIPE.split(body[:LONGEST_NAME], maxsplit=1)
    if len(name) > 1 and "\n" not in name[0].strip():
        body = body[len(name[0].rstrip()) :]
    return body.replace(_ARGUMENT, " ").replace(_VALUE, "=")
