import signal
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest

import synthetic
import warm
from semkin.vectors.word_vectors import Vectors

SMALL = ["--dimensions", "16", "--window", "5"]


def train(text, output, *options):
    command = [warm.python(), "-m", "semkin", "train", text, "--language", "EN"]
    return [*command, "--output", output, *SMALL, *options]


def test_gensim_loads_the_vectors_that_the_workflow_would_train(finished, tmp_path):
    subprocess.run(train(finished / "en.txt", tmp_path / "en.vec.gz", "--epochs", "10"), check=True)
    gensim = pytest.importorskip("gensim.models", reason="it has no wheel for this Python")
    loaded = gensim.KeyedVectors.load_word2vec_format(tmp_path / "en.vec.gz")
    expected = Vectors.load(finished / "results/languages/en/vectors.bin")
    assert loaded.index_to_key == expected.words
    np.testing.assert_allclose(loaded.vectors, expected.values, atol=1e-6)
    assert [path.name for path in tmp_path.iterdir()] == ["en.vec.gz"]


def test_a_killed_run_resumes_to_the_same_bits(finished, tmp_path):
    whole, broken = (
        train(finished / "en.txt", tmp_path / name, "--epochs", "100")
        for name in ("whole", "broken")
    )
    subprocess.run(whole, check=True)
    # A test run in the background inherits an order to ignore Ctrl-C.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    for stop in (signal.SIGKILL, signal.SIGINT):
        with subprocess.Popen([sys.executable, *broken[1:]], preexec_fn=heeding) as process:
            while not (tmp_path / "broken.checkpoint").exists():
                assert process.poll() is None
                time.sleep(0.002)
            process.send_signal(stop)
        assert not (tmp_path / "broken").exists()
        resumed = subprocess.run(broken, check=True, capture_output=True, text=True)
        assert "resuming after epoch" in resumed.stderr
        assert (tmp_path / "broken").read_bytes() == (tmp_path / "whole").read_bytes()
        assert sorted(path.name for path in tmp_path.iterdir()) == ["broken", "whole"]
        (tmp_path / "broken").unlink()


@pytest.mark.parametrize(
    ("text", "output", "options", "message"),
    [
        ("missing.txt", "out", [], "No file"),
        ("text.txt", "text.txt", [], "is an input"),
        ("text.txt", "out", ["--min-count", "9999"], "Fewer than two words"),
        ("text.txt", "out", ["--dimensions", "99999"], "greater than the maximum"),
    ],
)
def test_mistakes_get_a_message_and_write_nothing(tmp_path, text, output, options, message):
    content = "\n".join(synthetic.documents("en"))
    (tmp_path / "text.txt").write_text(content)
    done = subprocess.run(
        train(text, output, *options), cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [content]
