"""Workflows built around ours, to look at its rules and at how they are scheduled."""

import ast
import json
import sys

from project import ROOT

SNAKEFILE = ROOT / "workflow/Snakefile"

_LISTING = """
import json
SAME_SCRIPT = {"link_all_articles": "link_articles", "run_model_gpu": "run_model"}
Path("rules.json").write_text(json.dumps({
    r.name: {
        "env": "analysers" if callable(r.conda_env) else Path(r.conda_env).stem,
        "script": Path(r.script or SAME_SCRIPT.get(r.name, r.name)).stem,
        "local": r.name in workflow._localrules,
        "resources": list(r.resources),
    }
    for r in workflow.rules if r.conda_env
}))
"""

# Each job notes its GPU, and waits a while for the other, to see if they ever run together.
_GPU_JOBS = """
from semkin.home import SNAKEFILE

rule use_gpu:
    output: "gpu-{n}.txt"
    conda: str(SNAKEFILE.parents[1] / "envs/numeric.yaml")
    resources: gpu=1, local_gpu=lambda wildcards: int(on_one_machine()), mem_mb=memory(500)
    shell:
        "touch running-{wildcards.n}; "
        "for _ in $(seq %d); do [ -e running-0 -a -e running-1 ] && break; sleep 0.2; done; "
        "echo ${{CUDA_VISIBLE_DEVICES:-any}} running-* > {output}; "
        "sleep 1; rm running-{wildcards.n}"
"""
GPU_FILES = "gpu-0.txt", "gpu-1.txt"


def extend(project, text):
    project.snakefile = project / "Snakefile"
    project.snakefile.write_text(f"include: {str(SNAKEFILE)!r}\n{text}")
    return project


def add_gpu_jobs(project, seconds):
    return extend(project, _GPU_JOBS % (5 * seconds))


def all_rules(project):
    """The rules that do work, under every engine and device."""
    rules = {}
    for glove in ({"engine": "glove-python"}, {"device": "cuda"}):
        project.config["glove"] = glove
        extend(project, _LISTING).run("--list-rules")
        rules |= json.loads((project / "rules.json").read_text())
    return rules


# Imports inside functions that no rule of an environment calls.
_READERS = {"semkin.wiki.dump", "semkin.text.hashing"}
_READERS |= {"semkin.readers.corpora.markdown", "semkin.readers.corpora.treebanks"}
_ANALYSERS = {"fugashi", "kiwipiepy", "unidic_lite"}
_LEMMATISER = {
    "simplemma",
    "simplemma.strategies",
    "simplemma.strategies.dictionaries.dictionary_factory",
}
_NO_TEXT = _READERS | _ANALYSERS | _LEMMATISER | {"icu4py.breakers", "opencc"}
_MODELS = {"huggingface_hub", "torch", "transformers"}
NEVER_REACHED = {
    "corpus": _ANALYSERS,
    "documents": {
        "torch",
        "sentence_transformers",
        "huggingface_hub",
        "semkin.lexicon.cldf",
        *_ANALYSERS,
    },
    "download": {"semkin.io.decimals"},
    "encoder": {"huggingface_hub", *_NO_TEXT},  # Its encoder brings the first.
    "gpu": _NO_TEXT,
    "lexicon": _ANALYSERS | _READERS,
    "lstm": _NO_TEXT,
    "models": _NO_TEXT,
    "numeric": {"semkin.glove.gpu_training", *_NO_TEXT - {"opencc"}},
    "ratings": _ANALYSERS | _READERS | _MODELS,
    "statistics": {
        "babel",
        "babel.core",
        "python_calamine",
        "semkin.lexicon.cldf",
        *_NO_TEXT,
        *_MODELS,
    },
}


def imports_by_environment(rules):
    """Every module that an environment's scripts reach, also from inside functions."""
    found = {}
    for rule in rules.values():
        seen = found.setdefault(rule["env"], set())
        waiting = [ROOT / f"workflow/scripts/{rule['script']}.py"]
        while waiting:
            tree = ast.parse(waiting.pop().read_bytes())
            for name in set(_imports(tree, NEVER_REACHED.get(rule["env"], ()))) - seen:
                seen.add(name)
                waiting += filter(None, [_own_file(name)])
    standard = {*sys.stdlib_module_names, "compression", "backports"}
    return {env: {n for n in own if n.split(".")[0] not in standard} for env, own in found.items()}


def _own_file(name):
    path = ROOT / f"workflow/{name.replace('.', '/')}.py"
    return path if path in path.parent.glob("*.py") else None


def _imports(node, excused, lazy=False):
    names = []
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        inner = (f"{node.module}.{alias.name}" for alias in node.names)
        names = [node.module, *filter(_own_file, inner)]
    yield from (name for name in names if not (lazy and name in excused))
    for child in ast.iter_child_nodes(node):
        yield from _imports(child, excused, lazy or isinstance(node, ast.FunctionDef))
