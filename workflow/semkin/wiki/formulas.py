"""Drop the formulas from the plain text of Wikipedia's API, which spells out their MathML."""

import regex

# MathML is indented, so a formula's symbols come one to a line, and its TeX on the last of them.
_INDENTED = regex.compile(r"(?:\n {2})?(?:\n {4}.*)++(?:\n {2}\n?)?")
_TEX = regex.compile(r"(?=\{\\(?:display|text)style\b)(\{(?:[^{}\\\n]++|\\.|(?1))*+\})")
_GAP = regex.compile(r"(?<! ) *+\0[ \0]*+")
_NO_SPACE_BEFORE, _NO_SPACE_AFTER = "\n,.;:)", "\n("


def drop_formulas(text: str) -> str:
    """Close up the sentence around each formula, as the reader of dumps does."""
    text = _INDENTED.sub(lambda lines: "\0" if "{\\" in lines[0] else lines[0], text)
    return _GAP.sub(_spacing, _TEX.sub("\0", text))


def _spacing(gap: regex.Match[str]) -> str:
    before, after = gap.string[gap.start() - 1 : gap.start()], gap.string[gap.end() : gap.end() + 1]
    return "" if before in _NO_SPACE_AFTER or after in _NO_SPACE_BEFORE else " "
