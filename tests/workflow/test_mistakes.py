"""Each command, as a careless user would type it."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import synthetic
import terminal
from project import ready_made
from semkin.cli import main
from semkin.config.settings import load_settings
from semkin.io.store import MAGIC

TRAIN = "train --language en --dimensions 4 --epochs 1"
COMPARE = "compare --lexicon lexicon.tsv --draws 9 qaa=qaa.vec"
TRANSLATE = "translate --from qaa --to qab"
MATCH, INDEX = "match --language qaa", "index qaa=qaa.jsonl"
MODEL, SPACE = "results/documents/model.bin", "results/languages/qaa/space.bin"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = ready_made(tmp_path_factory.mktemp("mistakes"), (2,), corpus={"stop_words": "none"})
    project.config["documents"] = {"path": "{language}.jsonl", "stemmer": "none"}
    for code, like in (("qaa", "en"), ("qab", "fr")):
        synthetic.write_records(project / f"{code}.jsonl", synthetic.aligned(like))
    project.run("results/documents/index.bin", SPACE, SPACE.replace("qaa", "qab"))
    files = {
        "text": synthetic.aligned("en")[0]["text"].encode(),
        "dump.xml": synthetic.dump(synthetic.documents("en")),
        "empty": b"",
        "blank": b" \n\n",
        "digits": b"1 2 3\n",
        "binary": bytes(range(256)),
        "cut.gz": b"\x1f\x8b\x08",
        "footer.bin": b"{]" + (2).to_bytes(8, "little") + MAGIC,
        "tab.yaml": b"glove:\n\tepochs: 3",
    }
    for name, content in files.items():
        (project / name).write_bytes(content)
    (project / "folder").mkdir()
    os.mkfifo(project / "pipe")
    return project


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{TRAIN} folder --output out", "No file is at"),
        (f"{TRAIN} empty --output out", "There is no text"),
        (f"{TRAIN} blank --output out", "word"),
        (f"{TRAIN} digits --output out", "word"),
        (f"{TRAIN} binary --output out", "NUL"),
        (f"{TRAIN} cut.gz --output out", "cut.gz cannot be read"),
        (f"{TRAIN} pipe --output out", "is a pipe"),
        (f"{TRAIN} text --output folder", "is a folder"),
        (f"{TRAIN} text --output ''", "is a folder"),
        (f"{TRAIN} text --output pipe", "is a pipe"),
        (f"{TRAIN} text --output -", "is a pipe"),
        (f"{TRAIN} text --output text/out", "text/out cannot be written"),
        (f"{TRAIN} text --output {'x' * 300}", "name too long"),
        (f"{TRAIN} text --output out --stop-words folder", "folder"),
        (f"{TRAIN} text --output out --language xx --stop-words nltk", "stop"),
        (f"{TRAIN} text --output out --language English", "not a language code"),
        (f"{TRAIN} text --output out --epochs 1.5", "whole number"),
        (f"{TRAIN} text --output out --epochs ²", "whole number"),
        (f"{TRAIN} text --output out --x-max nan", "glove.x_max"),
        (f"{TRAIN} text --output out --learning-rate inf", "glove.learning_rate"),
        (f"{TRAIN} text --output out --seed -1", "seed"),
        (f"{TRAIN} text --output out --min-count {10**30}", "Fewer than two words"),
        (f"{TRAIN} text --output out --vocabulary-size {10**30}", "vocabulary_size"),
        (COMPARE, "two languages"),
        (f"{COMPARE} qab.vec", "of the form en=PATH"),
        (f"{COMPARE} qab=folder", "folder"),
        (f"{COMPARE} qab=empty", "empty"),
        (f"{COMPARE} qab=text", "text"),
        (f"{COMPARE} qab=binary", "binary"),
        (f"{COMPARE} qab=footer.bin", "footer.bin"),
        (f"{COMPARE} qab={MODEL}", "semkin's model, not its vectors"),
        (f"{COMPARE} qab=~nobody-here/a", "nobody-here"),
        (f"{COMPARE} qab=qab.vec --lexicon folder", "folder"),
        (f"{COMPARE} qab=qab.vec --lexicon empty", "empty"),
        (f"{COMPARE} qab=qab.vec --lexicon binary", "binary"),
        (f"{COMPARE} qab=qab.vec --lexicon qab.vec", "qab.vec"),
        (f"{COMPARE} qab=qab.vec --draws 1", "statistics.draws"),
        (f"{TRANSLATE} ''", "no vector"),
        (f"{TRANSLATE} 'two words'", "no vector"),
        (f"{TRANSLATE} caf\udce9", "no vector"),
        (f"{TRANSLATE} word --results text", "has no vectors"),
        (f"{TRANSLATE} word --to no", "no vectors for no."),
        (f"{TRANSLATE} word --top 0", "above zero"),
        ("extract --language en missing", "missing"),
        ("extract --language en folder", "folder"),
        ("extract --language en empty", "empty"),
        ("extract --language en text", "text"),
        ("extract --language en cut.gz", "cut.gz"),
        (MATCH, "-: "),
        (f"{MATCH} empty", "empty: "),
        (f"{MATCH} folder", "No file is at"),
        (f"{MATCH} binary", "binary"),
        (f"{MATCH} text --language no", "The model has no no;"),
        (f"{MATCH} text --index folder", "There is no index"),
        (f"{MATCH} text --index empty", "not a whole semkin index"),
        (f"{MATCH} text --index footer.bin", "not a whole semkin index"),
        (f"{MATCH} text --index {MODEL}", "semkin's model, not its index"),
        ("classify --language qaa blank", "blank: "),
        (f"{INDEX} --output folder", "is a folder"),
        (f"{INDEX} --output {MODEL}", "an input"),
        (f"{INDEX} --output text/a/b", "text/a/b cannot be written"),
        (f"{INDEX} --output out --model {SPACE}", "semkin's space, not its model"),
        ("index en=qaa.jsonl --output out", "The model has no en"),
        ("index qaa=blank --output out", "qaa"),
        ("index qaa=binary --output out", "NUL"),
        ("index qaa=lexicon.tsv --output out", "is a table"),
        ("index qaa=~nobody-here/a --output out", "nobody-here"),
        ("run --configfile missing.yaml", "missing.yaml cannot be read"),
        ("run --configfile folder", "folder cannot be read"),
        ("run --configfile tab.yaml", "tab.yaml, line 2 is not valid YAML"),
        ("run --configfile binary", "not UTF-8"),
    ],
    ids=lambda value: ascii(value[-40:]),
)
def test_a_message_a_status_and_no_file(project, monkeypatch, capsys, line, message):
    monkeypatch.chdir(project.folder)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(os, "execv", lambda *_: None)
    before = set(project.folder.iterdir())
    with Path("empty").open() as empty:
        monkeypatch.setattr(sys, "stdin", empty)
        with pytest.raises(SystemExit) as ending:
            main(shlex.split(line))
    errors = capsys.readouterr().err
    assert ending.value.code in (1, 2)
    assert "Traceback" not in errors, errors
    assert message in errors.partition("error: ")[2], errors
    assert set(project.folder.iterdir()) == before


def semkin(project, line, output):
    command = [sys.executable, "-m", "semkin", *line.split()]
    return subprocess.run(command, cwd=project.folder, stdout=output, stderr=subprocess.PIPE)


@pytest.mark.parametrize("line", ["extract --language en dump.xml", f"{MATCH} text"])
def test_a_closed_pipe_ends_quietly_and_a_full_disk_does_not(project, line):
    reading, writing = os.pipe()
    os.close(reading)
    done = semkin(project, line, writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")
    if Path("/dev/full").exists():
        with Path("/dev/full").open("w") as full:
            done = semkin(project, line, full)
        [message] = done.stderr.splitlines()
        assert done.returncode == 1
        assert b"No space left on device. Free some space" in message


NORWEGIAN = """
languages: [en, no]
corpus: {path: {en: a, no: no}, stop_words: {no: none}, tokenized: {no: true}}
vectors: {no: a.vec}
groups: {no: [no]}
glove: {min_count: {no: 2}}
atlas: {distances: {no: a.tsv}}
figures: {order: [no, en], names: {no: Norsk}}
documents: {path: {no: a}, links: {no: a}, queries: {no: a}, stemmer: {no: no}}
"""


def test_no_is_norwegian_wherever_a_language_can_stand():
    quoted = NORWEGIAN.replace("no:", "'no':").replace("no]", "'no']").replace("no,", "'no',")
    expected = load_settings(yaml.safe_load(quoted.replace("no}", "'no'}")))
    assert expected["corpus"]["path"]["no"] == "no"
    assert load_settings(yaml.safe_load(NORWEGIAN)) == expected


@pytest.mark.parametrize(
    "options",
    [
        ["--configfile", "no.yaml"],
        ["--config", "languages=[en,no]", "corpus={path: {en: en.txt, no: no.txt}}"],
    ],
    ids=["file", "command line"],
)
def test_no_passes_through_snakemake(tmp_path, options):
    (tmp_path / "no.yaml").write_text("languages: [en, no]\ncorpus: {path: {en: a, no: no.txt}}")
    for name in ("a", "en.txt", "no.txt"):
        (tmp_path / name).write_text(f"ord {name}")
    done = terminal.semkin(
        "run", "results/work/no/tokens/0.bin", "--dry-run", *options, folder=tmp_path
    )
    assert "input: no.txt" in done.stdout + done.stderr, done.stderr
