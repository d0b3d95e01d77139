"""`semkin run`: the workflow, in the current folder."""

import argparse
import os
import sys
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import site_config_path, user_cache_path, user_config_path

from semkin.config.settings import analysis_names, check_config_file
from semkin.home import HOME, OWN_CONFIG, PROFILES
from semkin.io.errors import UserError
from semkin.io.progress import log


def main(options: list[str]) -> None:
    given = _read_options(options)
    folder, added = Path(given.directory), []
    if not given.configfile and (folder / OWN_CONFIG).is_file():
        log.info("reading %s", folder / OWN_CONFIG)
        given.configfile = [str(folder / OWN_CONFIG)]
        added += ["--configfile", *given.configfile]
    for path in given.configfile or ():
        check_config_file(path)  # Snakemake loads it before it reads the workflow.
    if not given.cores and given.profile in (None, "", "none"):
        added += ["--cores", "all"]
    # Snakemake's default scheduler starts a solver that needs an x86 processor.
    added += ["--scheduler", "greedy", "--rerun-incomplete"]
    if not (given.verbose or given.logger):
        added += ["--logger", "semkin"]
    # The last option takes one value, so that no target after it is taken for another.
    added += ["--snakefile", str(HOME / "Snakefile")]
    for before, option in pairwise(["", *(word for word in options if word != "--verbose")]):
        if before == "--profile":
            option = _find_profile(option)
        elif option.startswith("--profile="):
            option = f"--profile={_find_profile(option.partition('=')[2])}"
        added.append(option)
    _move_unwritable_caches(folder.absolute() / ".snakemake" / "cache")
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *added])


def _read_options(options: list[str]) -> argparse.Namespace:
    """Those of Snakemake's options that decide what is added."""
    parser = argparse.ArgumentParser(
        "semkin run",
        usage="semkin run [TARGET ...] [OPTION ...]",
        description="Run the workflow. Without a target, it makes the setting `analyses` and the "
        f"report on them. The targets are {', '.join(analysis_names())}.",
        epilog="All other options are Snakemake's, such as --dry-run. See `snakemake --help`.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "--configfile",
        "--configfiles",
        nargs="+",
        metavar="FILE",
        help=f"your settings (default: {OWN_CONFIG}, if it is there)",
    )
    add(
        "--directory",
        "-d",
        default=".",
        metavar="FOLDER",
        help="where paths start and results go (default: here)",
    )
    add(
        "--profile",
        default=os.environ.get("SNAKEMAKE_PROFILE"),
        help="workstation, slurm, or a profile of yours (default: none)",
    )
    add(
        "--cores",
        "-c",
        nargs="?",
        const="all",
        metavar="N",
        help="how many cores to use (default: all)",
    )
    add(
        "--verbose",
        action="store_true",
        help="show Snakemake's own output (default: only progress and results)",
    )
    others = "--jobs", "-j", "--executor", "-e", "--workflow-profile"
    add(*others, dest="cores", nargs="?", const="all", help=argparse.SUPPRESS)
    add("--logger", help=argparse.SUPPRESS)
    return parser.parse_known_args(options)[0]


def _find_profile(name: str) -> str:
    """One of ours by its name, unless the user or the site has one of that name."""
    places = Path(name), user_config_path("snakemake") / name, site_config_path("snakemake") / name
    if not (PROFILES / name).is_dir() or any(any(path.glob("*.yaml")) for path in places):
        return name
    if name == "slurm" and find_spec("snakemake_executor_plugin_slurm") is None:
        raise UserError(
            "The profile slurm needs semkin's optional extra `slurm`. Run "
            '`pip install ".[slurm]"` in semkin\'s folder.'
        )
    return str(PROFILES / name)


def _move_unwritable_caches(spare: Path) -> None:
    """Snakemake, the sample, numba and matplotlib all keep files in the user's home."""
    if not _is_writable(user_cache_path()):
        log.info("%s cannot be written, so caches go to %s", user_cache_path(), spare)
        os.environ["XDG_CACHE_HOME"] = str(spare)
        os.environ.setdefault("MPLCONFIGDIR", str(spare / "matplotlib"))


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryFile(dir=folder):
            return True
    except OSError:
        return False
