"""Input past each limit of docs/limits.md is refused under a cap on memory and processor time."""

import gzip
import os
import resource
import subprocess
import sys

import pytest

import synthetic
from project import ROOT, Project

MEMORY_BYTES, PROCESSOR_SECONDS = 2 << 30, 30
TRAIN = "train --language en --output out input"
VECTORS = "compare --lexicon lexicon.tsv en=input fr=input"
LEXICON = "compare --lexicon input en=small.vec fr=small.vec"
CONFIG = "run --configfile input"


def endless(start, piece):
    """Eight gigabytes once it is unpacked."""
    return gzip.compress(start) + gzip.compress(piece * ((1 << 22) // len(piece))) * 2048


def aliases(form):
    lines = [f"a{n}: &a{n} {form.replace('@', f'*a{n - 1}')}" for n in range(1, 16)]
    return "\n".join(["a0: &a0 {x: 1}", *lines]).encode()


def lexicon(concepts):
    return b"en\tfr\n" + b"".join(b"a%d\tb%d\n" % (n, n) for n in range(concepts))


CASES = {
    "word": (TRAIN, lambda: endless(b"", b"x"), "100,000 characters without a space"),
    "record": (TRAIN, lambda: endless(b'{"text": "', b"x "), "longer than 268,435,456"),
    "nested record": (TRAIN, lambda: b'{"a": ' + b"[" * 10**6, "not valid JSON"),
    "page": (
        "extract --language en input",
        lambda: endless(synthetic.dump(["@"]).partition(b"@")[0], b"x "),
        "a page of over 64 MiB",
    ),
    "dimensions": (f"{TRAIN} --dimensions 4097", lambda: b"a", "maximum of 4096"),
    "vector line": (VECTORS, lambda: endless(b"2 3\na 1 2 3\nb", b" 0.5"), "longer than 1,000,000"),
    "vector dimensions": (VECTORS, lambda: b"2 20001\na 1", "reads 1 to 20,000"),
    "vector rows": (VECTORS, lambda: b"1000000001 3\na 1 2 3\n", "reads 1 to 1,000,000,000"),
    "table": (LEXICON, lambda: endless(b"en\tfr\n", b"a\tb\n"), "has over"),
    "concepts": (LEXICON, lambda: lexicon(10_001), "more than 10,000 concepts"),
    "draws": (f"{LEXICON} --draws 100000", lambda: lexicon(10_000), "the limit is 64 GB"),
    "languages": (
        "compare " + " ".join(f"en-{n}=input" for n in range(301)),
        lambda: b"",
        "has 301 entries, and the limit is 300",
    ),
    "long config": (CONFIG, lambda: endless(b"", b"# a\n"), "over 1,000,000 characters"),
    "nested config": (CONFIG, lambda: b"[" * 100_000, "20 levels of nesting"),
    "config in itself": (CONFIG, lambda: b"groups: &a {b: *a}", "20 levels of nesting"),
    "aliases in lists": (CONFIG, lambda: aliases("[@, @, @, @, @]"), "100,000 values"),
    "aliases in maps": (CONFIG, lambda: aliases("{a: @, b: @, c: @, d: @}"), "100,000 values"),
    "merged aliases": (CONFIG, lambda: aliases("{<<: [@, @, @, @]}"), "100,000 values"),
}


def refusal(command, folder):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS,) * 2)

    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        command, cwd=folder, env=environment, preexec_fn=cap, capture_output=True, text=True
    )
    assert done.returncode == 1, done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize("case", CASES)
def test_a_command_refuses(tmp_path, case):
    line, content, message = CASES[case]
    (tmp_path / "input").write_bytes(content())
    (tmp_path / "lexicon.tsv").write_bytes(lexicon(30))
    (tmp_path / "small.vec").write_text("a 1 2 3\nb 3 1 2\n")
    assert message in refusal([sys.executable, "-m", "semkin", *line.split()], tmp_path)


def test_snakemake_itself_refuses_aliases_in_lists(tmp_path):
    (tmp_path / "input").write_bytes(aliases("[@, @, @, @, @]"))
    command = [sys.executable, "-m", "snakemake", "-n", "-s", ROOT / "Snakefile"]
    assert "100,000 values" in refusal([*command, "--configfile", "input"], tmp_path)


def test_a_run_with_too_many_draws_starts_no_job(tmp_path):
    config = {"languages": ["en", "fr"], "vectors": "{language}.vec", "lexicon": "lexicon.tsv"}
    project = Project(tmp_path, config | {"statistics": {"draws": 100_000}})
    (tmp_path / "lexicon.tsv").write_bytes(lexicon(10_000))
    for code in config["languages"]:
        (tmp_path / f"{code}.vec").write_text(f"{code} 1 2 3\nb 3 1 2\n")
    assert "the limit is 64 GB" in refusal(project.command(), tmp_path)
    assert not (tmp_path / "results").exists()


def test_a_model_that_memory_cannot_hold_gets_a_message(tmp_path):
    (tmp_path / "input").write_text(" ".join(map(str, range(150_000))))
    line = f"{TRAIN} --tokenized --min-count 1 --dimensions 4096 --window 1 --threads 1"
    assert "out of memory" in refusal([sys.executable, "-m", "semkin", *line.split()], tmp_path)
