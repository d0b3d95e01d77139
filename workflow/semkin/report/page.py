"""The report: one HTML file that holds its figures, its data and its script."""

import base64
import hashlib
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import jinja2
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from semkin.analyses import all_analyses
from semkin.analyses.analysis import FINDINGS, Analysis, Caution, Detail, Finding, Run, Section
from semkin.analyses.verdicts import Outcome
from semkin.config.languages import base_language
from semkin.io.files import StrPath, write_text
from semkin.presentation.columns import LOWEST
from semkin.presentation.naming import METHODS, Record, Records, Tables, listed, rounded, span
from semkin.report.pictures import Picture

MAX_ROWS = 12_000  # The pairs of 150 languages fit. The rest of a longer table is left to its file.
PRINTED_ROWS = 120  # Of a table, unless the reader asks for all.

_PACKAGE = Path(__file__).parents[1]
_FOLDERS = [_PACKAGE / "report/templates", _PACKAGE / "analyses"]
_METHODS = Section(100, "methods", "Methods", "Methods")


def write_page(
    analyses: Sequence[Analysis],
    run: Run,
    pictures: Mapping[str, Picture],
    provenance: Mapping[str, Any],
    path: StrPath,
    examples: Tables | None = None,
) -> None:
    """Write the page.

    Args:
        provenance: the `versions` of the software and the `lexicon_digest`.
        examples: by language, the lines of its corpus that the page may show.
    """
    names = {code: _isolated(name) for code, name in run.look.names.items()}
    lowest_p = 1 / (1 + run.settings["statistics"]["draws"])
    run = replace(run, look=replace(run.look, names=names, lowest_p=lowest_p))
    environment = _environment(run)
    context = {"pictures": pictures, **provenance, **_context(analyses, run)}
    context |= _citations(provenance["versions"]["semkin"])
    context["lines"] = {code: _by_word(lines) for code, lines in (examples or {}).items()}
    macros = environment.get_template("parts.html").make_module(context)
    context |= {name: macro for name, macro in vars(macros).items() if isinstance(macro, Macro)}

    def render(template: str) -> Markup:
        return Markup(environment.get_template(template).render(context).strip())

    methods = dict.fromkeys(analysis.methods for analysis in analyses if analysis.methods)
    context["methods"] = list(filter(None, map(render, methods)))
    parts = {name: section for analysis in analyses for name, section in analysis.sections.items()}
    parts |= {"findings.html": FINDINGS, "methods.html": _METHODS}
    sections: dict[Section, list[Markup]] = {}
    for name in sorted(parts, key=parts.__getitem__):
        if part := render(name):
            sections.setdefault(parts[name], []).append(part)

    scripts = ["page.js", "tables.js", "figures.js", *_beside(parts, "*.js")]
    script = "\n".join(_find(name).read_text("utf-8") for name in scripts)
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    context |= {"sections": sections, "style_sheets": _beside(parts, "*.css")}
    context |= {"script": script, "script_hash": script_hash}
    with write_text(path) as stream:
        stream.write(f"{render('report.html')}\n")


def _context(analyses: Sequence[Analysis], run: Run) -> dict[str, Any]:
    tables = {table.name: table for analysis in analyses for table in analysis.tables}
    found = [sentence for analysis in analyses for sentence in analysis.findings(run)]
    checks = {check.id: check for analysis in analyses for check in analysis.checks(run)}
    verdicts = [
        {"finding": sentence, "claim": claim.name, "check": check, **verdict._asdict()}
        for sentence in found
        if isinstance(sentence, Finding) and (claim := sentence.claim)
        for check in checks.values()
        if (verdict := check.judge(claim))
    ]
    scored = any(analysis.compares for analysis in analyses)  # The others build on the scores.
    others = (other for other in all_analyses().values() if scored and other not in analyses)
    context: dict[str, Any] = {
        "tables": run.tables,
        "look": run.look,
        "settings": run.settings,
        "facts": run.corpora,
        "files": {name: table.file for name, table in tables.items()},
        "lay_out": lambda name: tables[name].lay_out(run.tables[name], run.look, MAX_ROWS),
        "headlines": [s for s in found if not isinstance(s, Detail | Caution)],
        "details": [sentence for sentence in found if isinstance(sentence, Detail)],
        "cautions": [sentence for sentence in found if isinstance(sentence, Caution)],
        "verdicts": verdicts,
        "members": {g: list(map(run.look.name, codes)) for g, codes in run.look.groups.items()},
        "absent": [analysis for analysis in others if analysis.purpose and analysis.possible(run)],
    }
    for analysis in analyses:
        context |= analysis.context(run)
    return context


def _by_word(lines: Records) -> dict[str, list[Record]]:
    return {word: list(rows) for word, rows in groupby(lines, itemgetter("word"))}


def _citations(version: str) -> dict[str, Any]:
    """`cite` gives a work's citation, and `references` lists the works that have been cited."""
    works, cited = tomllib.loads((_PACKAGE / "presentation/works.toml").read_text("utf-8")), set()

    def cite(key: str) -> str:
        cited.add(works[key]["reference"].replace("{version}", version))
        return f"({works[key]['citation']})"

    def references() -> list[str]:
        return sorted(cited, key=lambda text: unicodedata.normalize("NFD", text.casefold()))

    return {"cite": cite, "references": references}


def _beside(templates: Iterable[str], pattern: str) -> list[str]:
    """The matching files in the folders of some analyses' templates."""
    folders = dict.fromkeys(Path(name).parent for name in templates if "/" in name)
    found = (path for folder in folders for path in sorted((_FOLDERS[1] / folder).glob(pattern)))
    return [path.relative_to(_FOLDERS[1]).as_posix() for path in found]


def _find(name: str) -> Path:
    return _FOLDERS["/" in name] / name


def _environment(run: Run) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDERS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.do"],
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {
        "listed": lambda items, most=1000: listed(list(items), most),
        "span": span,
        "name": run.look.name,
        "unmarked": run.look.names.get,
        "rows": run.tables.get,
        "lang": base_language,
        "quoted": lambda text: f"“{_isolated(text)}”",
        "rounded": lambda value, *options: rounded(float(value), *options),
        "json": lambda value: json.dumps(value, ensure_ascii=False),
        "with_code": _with_code,
        "grouped": lambda number: f"{int(number):,}",
    }
    environment.tests["heads"] = lambda name, markup: f'<h3 id="{name}">' in markup
    environment.globals |= {"LOWEST": LOWEST, "METHODS": METHODS, "Outcome": Outcome}
    environment.globals["PRINTED_ROWS"] = PRINTED_ROWS
    return environment


def _isolated(name: str) -> str:
    """A name that runs from right to left would reorder the names and numbers beside it."""
    turns = any(unicodedata.bidirectional(character) in ("R", "AL") for character in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if turns else name


def _with_code(sentence: str) -> Markup:
    """Sentences put the names of settings in backticks, and new terms in underscores."""
    markup = re.sub(r"`([a-z_.]+)`", r"<code>\1</code>", str(escape(sentence)))
    return Markup(re.sub(r"(?<= )_([a-z]+)_(?=[ ,])", r"<dfn>\1</dfn>", markup))
