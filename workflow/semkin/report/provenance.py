"""What the report records of a run: versions, and the settings that decide its results."""

import platform
import re
from importlib.metadata import version
from pathlib import PurePath
from typing import Any

from semkin import __version__
from semkin.home import HOME

_PACKAGES = ("numpy", "numba", "scipy")


def versions(*, conda: bool) -> dict[str, str]:
    """Of the packages that jobs run with, which under conda are those of their environment."""
    if conda:
        pins = dict(re.findall(r"- (\w+)=([\d.]+)", (HOME / "envs/semkin.yaml").read_text("utf-8")))
        used = {name: pins[name] for name in ("python", *_PACKAGES)}
    else:
        used = {"python": platform.python_version()} | {name: version(name) for name in _PACKAGES}
    return {"semkin": __version__, "snakemake": version("snakemake"), **used}


def shareable(value: Any) -> Any:
    """A report is passed on, so its settings have no contact, password or folder of the user's."""
    if isinstance(value, dict):
        left_out = ("jobs", "groups", "figures", "contact")
        return {name: shareable(inner) for name, inner in value.items() if name not in left_out}
    if isinstance(value, list):
        return list(map(shareable, value))
    if not isinstance(value, str):
        return value
    if address := re.match(r"(https?://)(?:[^/]*@)?([^?#]*)", value):
        return address[1] + address[2]
    return PurePath(value).name if value.startswith(("/", "~", "..")) else value
