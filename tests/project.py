"""A user's folder, in which tests run the workflow for real."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import synthetic
import warm
from semkin.io.tables import read_records

ROOT = Path(__file__).parents[1]
SMALL = {
    "languages": ["en", "fr", "de"],
    "corpus": {"source": "files", "path": "{language}.txt"},
    "lexicon": "lexicon.tsv",
    "glove": {"dimensions": 16, "epochs": 10, "window": 5},
    "statistics": {"draws": 99},
}
TABLE = "results/similarity.tsv"


class Project:
    def __init__(self, folder, config=SMALL):
        self.folder, self.config = folder, json.loads(json.dumps(config))
        self.snakefile, self.environment, self.output = ROOT / "Snakefile", {}, ""
        folder.mkdir(exist_ok=True)

    def __truediv__(self, name):
        return self.folder / name

    def add_synthetic_files(self, languages=("en", "fr", "de", "it")):
        for language in languages:
            (self / f"{language}.txt").write_text("\n".join(synthetic.documents(language)))
        synthetic.write_rows(self / "lexicon.tsv", synthetic.lexicon_rows(languages))
        return self

    def copy(self, folder):
        return Project(shutil.copytree(self.folder, folder, symlinks=True), self.config)

    def edit(self, name, old, new):
        text = (self / name).read_text()
        assert old in text
        (self / name).write_text(text.replace(old, new))

    def command(self, *arguments, python=sys.executable):
        (self / "config.json").write_text(json.dumps(self.config))
        command = [python, "-m", "snakemake", *arguments, "--cores", "2"]
        command += [
            "--scheduler",
            "greedy",
            "--snakefile",
            self.snakefile,
            "--directory",
            self.folder,
        ]
        return [*command, "--configfile", self / "config.json"]

    def run(self, *arguments, fails=False, cold=False):
        """Return the jobs that ran, as `rule/wildcards`. If `cold`, each starts a new Python."""
        before = self._logs()
        python = sys.executable if cold or "--sdm" in arguments else warm.python()
        done = subprocess.run(
            self.command(*arguments, python=python),
            env=os.environ | self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.output = done.stdout
        assert bool(done.returncode) == fails, self.output
        return {job for job, _ in self._logs() - before}

    def records(self, name=TABLE):
        return list(read_records(self / name))

    def scores(self):
        """The table without the interval that depends on which documents make one text."""
        return [row | {"adjusted_low": "", "adjusted_high": ""} for row in self.records()]

    def _logs(self):
        logs = (self / "results/logs").glob("*/*.log")
        return {(f"{log.parent.name}/{log.stem}", log.stat().st_mtime_ns) for log in logs}


def of_rules(jobs, *rules):
    return {job for job in jobs if job.partition("/")[0] in rules}


def costly(jobs):
    rules = "download_part", "tokenize_part", "build_vocabulary", "count_cooccurrences"
    return of_rules(jobs, *rules, "train_glove")


def ready_made(folder, sizes, concepts=120, **config):
    """A project of made-up families of languages, each with a file of vectors."""
    vectors = synthetic.families(sizes, concepts + 30)
    settings = {"languages": list(vectors), "vectors": "{language}.vec", "lexicon": "lexicon.tsv"}
    project = Project(folder, settings | {"counts": "order", "statistics": {"draws": 49}} | config)
    words = {
        c: [(synthetic.word("", n) + c)[::-1][1:] + c for n in range(concepts + 30)]
        for c in vectors
    }
    for code, values in vectors.items():
        synthetic.write_vectors(project / f"{code}.vec", words[code], values)
    rows = [
        [f"c{n}", "noun", "ab"[n % 2], *(column[n] for column in words.values())]
        for n in range(concepts)
    ]
    synthetic.write_rows(project / "lexicon.tsv", [["concept", "pos", "domain", *words], *rows])
    project.words = words
    return project
