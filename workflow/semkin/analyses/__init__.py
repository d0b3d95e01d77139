"""The analyses. Each is a folder whose `ANALYSES` describes it; `analysis.py` says how."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from semkin.analyses.analysis import Analysis
    from semkin.study import Study


@cache
def all_analyses() -> dict[str, "Analysis"]:
    """By name, in the order in which the report shows them."""
    folders = (module.name for module in iter_modules(__path__) if module.ispkg)
    found = (each for name in folders for each in import_module(f"{__name__}.{name}").ANALYSES)
    return {analysis.name: analysis for analysis in sorted(found, key=lambda each: each.rank)}


def chosen_analyses(study: "Study") -> list["Analysis"]:
    """Those that a run without a target makes, and that its report shows."""
    names = study.settings["analyses"]
    chosen = [
        analysis
        for analysis in all_analyses().values()
        if analysis.always(study)
        or (analysis.by_default(study) if names is None else analysis.name in names)
    ]
    alone = any(analysis.alone(study) for analysis in chosen)
    return [analysis for analysis in chosen if not (alone and analysis.compares)]
