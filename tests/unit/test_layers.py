"""The package's modules depend on each other in one direction."""

import ast
from graphlib import TopologicalSorter

from project import ROOT

PACKAGE = ROOT / "workflow/semkin"
# Each may import only those before it.
LAYERS = (
    "home io net config wiki readers text vectors glove lexicon rsa documents translation "
    "planning study presentation analyses report api commands cli __main__"
)


def name_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


MODULES = {name_of(path): path for path in PACKAGE.rglob("*.py")}


def imports(source):
    """Every module that is named, also inside functions and as `from package import module`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


def test_every_way_to_import_a_module_is_seen():
    source = "import os, semkin.cli\ndef f():\n    from semkin import report, __version__"
    assert set(imports(source)) == {"os", "semkin.cli", "semkin.report", "semkin"}


def test_folders_import_only_those_above_them_and_never_snakemake():
    rank = {name: number for number, name in enumerate(LAYERS.split())}
    for module, path in MODULES.items():
        for top, *inner in (name.split(".") for name in imports(path.read_bytes())):
            assert top != "snakemake", module
            if top == "semkin" and inner:
                assert rank[inner[0]] <= rank[module.split(".")[1]], (module, inner)


def test_no_imports_go_in_a_circle():
    graph = {name: {*imports(path.read_bytes())} & {*MODULES} for name, path in MODULES.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)
