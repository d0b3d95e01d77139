"""The workflow inside another, under the workstation profile, and through `semkin run`."""

import os
import re

import pytest
import yaml

import terminal
from hosting import GPU_FILES, SNAKEFILE, add_gpu_jobs, all_rules
from project import ROOT, TABLE, Project

pytestmark = pytest.mark.usefixtures("sketches")

PARENT = """
from semkin.home import SNAKEFILE

module semkin:
    snakefile: str(SNAKEFILE)
    config: config["semkin"]
    {option}

use rule * from semkin {renaming}

rule count_pairs:
    default_target: True
    input: table="{folder}/similarity.tsv", rest=rules.{prefix}all.input
    output: "pairs.txt"
    resources: mem_mb=123
    shell: "tail -n +2 {{input.table}} | wc -l > {{output}}"
"""


def import_ours(project, prefix="", option="", folder="results"):
    project.snakefile, project.config = project / "Snakefile", {"semkin": project.config, "own": 1}
    renaming = f"as {prefix}*" if prefix else ""
    project.snakefile.write_text(
        PARENT.format(option=option, renaming=renaming, prefix=prefix, folder=folder)
    )
    return project


def semkin(project, *arguments):
    return terminal.semkin(*arguments, folder=project.folder)


def test_another_workflow_imports_ours_under_new_names(again, finished):
    for name in ("results/interim/concepts.json", TABLE):
        (again / name).unlink()
    import_ours(again, "kin_").run()
    assert "kin_select_concepts" in again.output
    assert int((again / "pairs.txt").read_text()) == 3
    assert (again / TABLE).read_bytes() == (finished / TABLE).read_bytes()


def test_importing_ours_reruns_nothing_and_leaves_the_others_rules_alone(again):
    assert not import_ours(again).run()
    assert (again / "pairs.txt").exists()
    assert "mem_mb=123" in again.output
    assert "runtime=" not in again.output


@pytest.fixture
def pair(fresh):
    """The least that still trains, compares and reports."""
    fresh.config |= {"languages": ["en", "fr"], "analyses": []}
    return fresh


def test_a_module_with_a_prefix_keeps_all_its_files_under_it(pair, finished):
    import_ours(pair, "kin_", 'prefix: "kin"', "kin/results").run("--logger", "semkin")
    assert pair.records("kin/results/similarity.tsv") == finished.records()[:1]
    assert "report.html " in pair.output.partition("/kin/results:")[2]
    assert not (pair / "results").exists()


@pytest.mark.slow
def test_a_module_may_replace_the_folder_of_results(pair, finished):
    import_ours(pair, option='replace_prefix: {"results/": "kin/"}', folder="kin").run()
    assert pair.records("kin/similarity.tsv") == finished.records()[:1]


@pytest.mark.storage
def test_jobs_run_through_a_storage_plugin_in_folders_that_lack_the_users_files(
    pair, finished, tmp_path
):
    """Each job that is not local starts in an empty folder, as with a cloud executor."""
    (submit := tmp_path / "submit").write_text(
        f"#!/bin/sh\nnode=$(mktemp -d -p {tmp_path} node.XXXX)\n"
        f'sed "s|cd {pair.folder} |cd $node |" "$1" > "$node/job"\n'
        'sh "$node/job" >"$node/log" 2>&1 &\necho $!\n'
    )
    submit.chmod(0o755)
    options = "--default-storage-provider", "fs", "--default-storage-prefix", tmp_path / "store"
    options += (
        "--executor",
        "cluster-generic",
        "--cluster-generic-submit-cmd",
        submit,
        "--jobs",
        "2",
    )
    shared = "--shared-fs-usage", "software-deployment", "sources", "source-cache"
    pair.run(*options, *shared, "--seconds-between-status-checks", "1", cold=True)
    assert pair.records(tmp_path / "store" / TABLE) == finished.records()[:1]
    assert (tmp_path / "store/results/report.html").is_file()
    logs = {log: log.read_text() for log in tmp_path.glob("node.*/log")}
    assert any("rule train_glove" in text for text in logs.values())
    assert all(f"Working directory: {log.parent}" in text for log, text in logs.items())


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return all_rules(Project(tmp_path_factory.mktemp("rules")))


def test_downloads_are_local_and_every_job_has_limits(rules):
    downloads = {name for name, rule in rules.items() if "connections" in rule["resources"]}
    assert {"download_part", "download_vectors", "fetch_titles"} <= downloads
    for name, rule in rules.items():
        assert {"mem_mb", "disk_mb"} <= {*rule["resources"]}, name
        assert rule["local"] or "runtime" in rule["resources"], name
        assert rule["local"] or not (name in downloads or rule["env"] == "download"), name
        assert ("local_gpu" in rule["resources"]) == (rule["env"] == "gpu"), name
    assert not rules["train_glove"]["local"]


@pytest.mark.parametrize(
    "options", [[], ["--profile", ROOT / "workflow/profiles/workstation", "--resources", "gpu=2"]]
)
def test_jobs_on_one_machine_never_share_a_gpu(fresh, options):
    add_gpu_jobs(fresh, seconds=1).run(*GPU_FILES, *options)
    for n, name in enumerate(GPU_FILES):
        assert (fresh / name).read_text().split()[1:] == [f"running-{n}"]


def test_a_retry_doubles_all_but_the_users_own_figures(fresh):
    def figures(*options):
        fresh.run("results/work/en/tokens/0.bin", "--dry-run", *options)
        return [int(re.search(rf"{n}=(\d+)", fresh.output)[1]) for n in ("mem_mb", "runtime")]

    memory, minutes = figures()
    override = "--set-resources", "tokenize_part:runtime=7"
    assert figures("--attempt", "3") == [4 * memory, 4 * minutes]
    assert figures("--attempt", "2", *override) == [2 * memory, 7]


def test_run_reads_the_config_of_init_and_takes_all_cores(fresh):
    assert semkin(fresh, "init").returncode == 0
    fresh.edit("semkin.yaml", "# corpus:\n#   path: text/", "corpus:\n  path: ./")
    fresh.edit("semkin.yaml", "[en, fr, de, it, es]", "[en, fr]")
    done = semkin(fresh, "run", "--verbose", "results/work/en/tokens/0.bin")
    assert done.returncode == 0, done.stderr
    assert "en.txt" in done.stderr
    assert f"Provided cores: {len(os.sched_getaffinity(0))}" in done.stderr


@pytest.mark.parametrize("option", [["-j1"], ["--cores", "1"], ["--profile", "slurm"]])
def test_run_keeps_to_the_users_own_cores_and_profile(again, option):
    (again / "slurm").mkdir()
    (again / "slurm/config.yaml").write_text("cores: 1")
    (again / "semkin.yaml").write_text("unread: true")
    done = semkin(
        again, "run", "-f", "similarity", *option, "--verbose", "--configfile", "config.json"
    )
    assert done.returncode == 0, done.stderr
    assert "Provided cores: 1 " in done.stderr


def test_run_finds_our_profiles_by_name(again):
    done = semkin(
        again,
        "run",
        "-f",
        "similarity",
        "--verbose",
        "--profile=workstation",
        "--configfile=config.json",
    )
    memory = int(re.search(r"Provided resources:.*mem_mb\D+(\d+)", done.stderr)[1])
    assert 0.5 < memory * 1e6 / (os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")) < 1


def test_the_catalogs_files_are_there():
    usage = yaml.safe_load((ROOT / ".snakemake-workflow-catalog.yml").read_text())["usage"]
    assert usage["report"]
    assert usage["software-stack-deployment"]["conda"]
    assert SNAKEFILE.is_file()
    assert (ROOT / "config/README.md").is_file()
    assert all(
        word in (ROOT / "README.md").read_text().lower() for word in ("snakemake", "workflow")
    )
