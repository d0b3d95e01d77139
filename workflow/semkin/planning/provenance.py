"""What the report records of a run: versions, and the settings that decide its results."""

import json
import platform
import re
from importlib.metadata import version
from typing import Any

from semkin import __version__
from semkin.config.settings import Settings
from semkin.home import HOME

_PACKAGES = ("numpy", "numba", "scipy")


def versions(*, conda: bool) -> dict[str, str]:
    """Of the packages that jobs run with, which under conda are those of their environment."""
    if conda:
        pins = dict(
            re.findall(r"- (\w+)=([\d.]+)", (HOME / "envs/statistics.yaml").read_text("utf-8"))
        )
        own = {name: pins[name] for name in ("python", *_PACKAGES)}
    else:
        own = {"python": platform.python_version()} | {name: version(name) for name in _PACKAGES}
    return {"semkin": __version__, "snakemake": version("snakemake"), **own}


def shareable(settings: Settings) -> Any:
    """A report is passed on, so it holds no contact, and no password or token in an address."""
    kept = {section: own for section, own in settings.items() if section != "jobs"}
    kept["wikipedia"] = {key: own for key, own in kept["wikipedia"].items() if key != "contact"}
    return json.loads(re.sub(r'(https?://)(?:[^/"]*@)?([^"?]*)[^"]*', r"\1\2", json.dumps(kept)))
