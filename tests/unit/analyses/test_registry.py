"""An analysis describes itself, so nothing outside its folder and rules has to know it."""

import re
import subprocess
import sys

from project import ROOT
from semkin.analyses import all_analyses
from semkin.config.settings import analysis_names


def test_the_schema_lists_the_analyses_that_there_are():
    assert sorted(analysis_names()) == sorted(all_analyses())


def test_the_shell_and_the_terminal_name_no_analysis_and_none_of_their_tables():
    analyses = all_analyses().values()
    names = {*all_analyses(), *(table.name for each in analyses for table in each.tables)}
    names -= {"groups"}  # Also a setting, which the provenance leaves out.
    for folder in ("semkin/report", "snakemake_logger_plugin_semkin"):
        for path in (ROOT / "workflow" / folder).rglob("*"):
            if path.suffix in (".py", ".html"):
                found = re.findall(r"""["'](\w+)(?:\.tsv)?["']|tables\.(\w+)""", path.read_text())
                assert names.isdisjoint(name for both in found for name in both), path


def test_reading_the_analyses_loads_no_slow_library():
    program = (
        "import sys, semkin.analyses as a, semkin.study; a.all_analyses(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"scipy", "numba", "matplotlib"}.isdisjoint(loaded)


def test_any_analysis_can_be_the_first_that_a_script_imports():
    program = """if True:
        import importlib, pkgutil, sys, semkin.analyses
        for module in pkgutil.iter_modules(semkin.analyses.__path__, "semkin.analyses."):
            importlib.import_module(module.name)
            for name in [name for name in sys.modules if name.startswith("semkin.analyses.")]:
                del sys.modules[name]
    """
    subprocess.run([sys.executable, "-c", program], check=True)
