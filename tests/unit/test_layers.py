"""The package's folders depend on each other in one direction."""

import ast

from project import ROOT

PACKAGE = ROOT / "workflow/semkin"
# Each may import only those before it.
LAYERS = (
    "home io config sheets wiki corpus glove engines vectorfiles lexicon rsa controls atlas "
    "documents report translation api planning commands cli __main__"
)


def test_imports_run_one_way_and_never_reach_snakemake():
    rank = {name: number for number, name in enumerate(LAYERS.split())}
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                top, *inner = (getattr(node, "module", None) or node.names[0].name).split(".")
                assert top != "snakemake", path
                assert top != "semkin" or not inner or rank[inner[0]] <= rank[own], (path, inner)
