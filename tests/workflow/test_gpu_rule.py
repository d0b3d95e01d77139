import pytest

import synthetic
from project import of_rules
from semkin.vectors.word_vectors import Vectors

VECTORS = "results/languages/en/vectors.bin"


def test_a_run_with_no_gpu_says_so_and_never_falls_back(fresh):
    fresh.config["glove"]["device"] = "cuda"
    fresh.environment = {"CUDA_VISIBLE_DEVICES": ""}
    assert not of_rules(fresh.run(VECTORS, fails=True), "train_glove")
    assert "No GPU can be used" in fresh.output
    assert not (fresh / VECTORS).exists()


@pytest.mark.extras
def test_the_rule_trains_through_the_interpreter_and_records_its_device(fresh):
    pytest.importorskip("triton")
    for code in fresh.config["languages"]:
        (fresh / f"{code}.txt").write_text(" ".join(synthetic.word(code, n) for n in range(20)))
    fresh.config["glove"] |= {"device": "cuda", "epochs": 1, "window": 1, "min_count": 1}
    fresh.environment = {"TRITON_INTERPRET": "1"}
    assert "train_glove_gpu/en" in fresh.run(VECTORS)
    assert Vectors.load(fresh / VECTORS).facts["device"].startswith("cuda")
