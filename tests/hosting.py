"""Workflows built around ours, to look at its rules and at how they are scheduled."""

import json

from project import ROOT

SNAKEFILE = ROOT / "workflow/Snakefile"

_LISTING = """
import json
Path("rules.json").write_text(json.dumps({
    r.name: {
        "env": "tools" if callable(r.conda_env) else Path(r.conda_env).stem,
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
    conda: str(SNAKEFILE.parents[1] / "envs/download.yaml")
    resources: gpu=1, local_gpu=lambda _: int(on_one_machine()), mem_mb=memory(lambda job: 500)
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
