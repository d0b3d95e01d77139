"""The GPU's order of cells, and its refusals. Nothing here needs PyTorch or Triton."""

import subprocess
import sys

import numpy as np
import pytest

import synthetic
from pipeline import build, count, dense
from semkin.api import train
from semkin.glove import gpu_schedule
from semkin.glove.gpu_schedule import Schedule, cut_into_pieces, lay_out, piece_bytes, stages
from semkin.io.errors import UserError


@pytest.fixture
def tiles(tmp_path):
    build(tmp_path, synthetic.documents("en"))
    return count(tmp_path, shards=2)


@pytest.mark.parametrize(
    "schedule", [Schedule(), Schedule(columns=40, cells=1500, run=5), Schedule(columns=1, cells=1)]
)
def test_the_runs_hold_every_cell_once(tiles, schedule):
    (words, blocks), side = tiles.layout, tiles.layout.side
    ranks = (np.arange(side) * blocks + np.arange(blocks)[:, None]).reshape(-1)
    found, pieces = np.zeros((words, words), np.float32), cut_into_pieces(tiles, schedule)
    for piece in pieces:
        cells, queue, _ = lay_out(tiles, piece, schedule, seed=1)
        assert cells.nbytes + queue.nbytes <= piece_bytes(tiles, pieces, schedule)
        for row, first, length in queue:
            assert 0 < length <= schedule.run
            run = cells[first : first + length]
            found[ranks[row], ranks[run["column"] - blocks * side]] += run["count"]
    assert np.array_equal(found, dense(tiles))


def test_the_seed_decides_the_order_within_rows(tiles):
    (piece,) = cut_into_pieces(tiles, Schedule())
    first, again, other = (lay_out(tiles, piece, Schedule(), seed).cells for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert np.mean(first == other) < 0.05


@pytest.mark.parametrize("length", [1, 2, 3, 1000, 4181, 4182, 100_000])
def test_neighbouring_runs_are_queued_far_apart(length):
    order = gpu_schedule._spread(np.arange(length))
    assert sorted(order) == list(range(length))
    if length >= 1000:
        row = np.sort(np.argsort(order)[500:550])
        assert np.diff(row).min() > length / 50 / 3


def test_few_words_or_a_dominant_one_get_few_programs(tiles, tmp_path):
    def programs(tiles):
        return lay_out(tiles, *cut_into_pieces(tiles, Schedule()), Schedule(), seed=1).programs

    assert programs(tiles) == synthetic.CONCEPTS / 4
    build(tmp_path, [f"hub {synthetic.word('en', concept)}" for concept in range(400)])
    assert programs(count(tmp_path)) == 6  # The hub's row has half the cells.


def test_a_row_that_programs_share_gets_shorter_runs(tmp_path):
    build(tmp_path, [f"hub {synthetic.word('en', concept)}" for concept in range(400)])
    tiles = count(tmp_path)
    for programs_per_row, longest in ((3, 16), (1, 32)):
        schedule = Schedule(programs_per_row=programs_per_row)
        queue = lay_out(tiles, *cut_into_pieces(tiles, schedule), schedule, seed=1).queue
        assert queue[:, 2].max() == longest


def test_the_programs_double_over_the_whole_queue():
    assert list(stages(800, 6, 3)) == [
        (range(100), 1),
        (range(100, 200), 1),
        (range(200, 400), 3),
        (range(400, 800), 6),
    ]
    assert list(stages(1, 6, 3)) == list(stages(1, 6, 0)) == [(range(1), 6)]
    assert not list(stages(0, 0, 3))


def test_without_the_extra_a_gpu_is_refused_before_any_text_is_read(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "triton", None)
    (tmp_path / "text").write_bytes(b"\xff is not UTF-8")
    with pytest.raises(UserError, match=r"No GPU can be used.*no triton.*\[gpu\].*--device cpu"):
        train(tmp_path / "text", "en", output=tmp_path / "out", device="cuda")
    assert [path.name for path in tmp_path.iterdir()] == ["text"]


def test_the_cpu_needs_neither_pytorch_nor_triton(tmp_path):
    (tmp_path / "text").write_text("\n".join(synthetic.documents("en")))
    program = (
        "import sys; from semkin.cli import main; main(); "
        "assert not {'torch', 'triton'} & sys.modules.keys()"
    )
    options = ["train", "text", "--language", "en", "--output", "out", "--epochs", "1"]
    subprocess.run([sys.executable, "-c", program, *options], cwd=tmp_path, check=True)
