"""The Triton trainer: interpreted on the CPU, compiled for an H100, and on a GPU if any."""

import importlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import synthetic
from pipeline import build, count, dense
from project import ROOT
from semkin.glove import checkpoints, gpu_schedule
from semkin.glove.gpu_schedule import Schedule, cut_into_pieces, lay_out, piece_bytes
from semkin.glove.parameters import Parameters
from semkin.glove.recipe import Recipe
from semkin.glove.training import train_model
from semkin.glove.vectors import Glove
from semkin.io.errors import UserError
from semkin.vectors.arrays import padded_width
from stanford import Stanford, finished_cost

pytestmark = pytest.mark.extras

RECIPE = Recipe(dimensions=20, epochs=3, x_max=3, learning_rate=0.05, seed=1)
SMALL_PIECES = Schedule(columns=4, cells=15, run=2)
# Triton chooses between interpreting and compiling when it is first imported.
INTERPRETED = os.environ.get("TRITON_INTERPRET") == "1"


@pytest.fixture
def gpu_training():
    pytest.importorskip("torch", reason="the extra `gpu` is not installed")
    pytest.importorskip("triton", reason="the extra `gpu` is not installed")
    return importlib.import_module("semkin.glove.gpu_training")


@pytest.fixture
def gpu(gpu_training):
    if not (INTERPRETED or gpu_training.torch.cuda.is_available()):
        pytest.skip("there is no GPU; test_through_the_interpreter runs TestOnAnyDevice instead")
    return gpu_training.find_gpu(RECIPE.dimensions)


@pytest.fixture
def tiles(tmp_path):
    words = np.random.default_rng(1).choice(list("abcdefghi"), 40)
    build(tmp_path, [" ".join(words)])
    return count(tmp_path, window=2)


@pytest.fixture
def pool():
    with ThreadPoolExecutor(2) as threads:
        yield threads


def ignore(tiles):
    pass


def reference_epoch(tiles, model, recipe, schedule, epoch):
    """The reference's parameters and cost after the cells, in the order of a single program."""
    reference, contexts = Stanford(model), tiles.layout.blocks * tiles.layout.side
    pieces, order = cut_into_pieces(tiles, schedule), []
    for index in np.random.default_rng([recipe.seed, epoch]).permutation(len(pieces)):
        cells, queue, _ = lay_out(tiles, pieces[index], schedule, recipe.seed)
        for row, first, length in queue:
            run = cells[first : first + length].tolist()
            order += [(row, column - contexts, value) for column, value in run]
    cost = reference.update(order, recipe)
    reference.share_sums()
    return reference, cost


class TestOnAnyDevice:
    @pytest.mark.parametrize(
        ("dimensions", "rate", "scale"),
        [(3, 0.05, 0.3), (50, 0.05, 0.3), (300, 0.05, 0.1), (4096, 0.05, 0.03), (16, 1e-4, 12)],
        ids=["3", "50", "300", "4096", "clipped"],
    )
    def test_updates_equal_the_reference(
        self, gpu_training, gpu, tiles, pool, dimensions, rate, scale
    ):
        recipe = RECIPE._replace(dimensions=dimensions, learning_rate=rate)
        schedule = Schedule(columns=4, run=3, columns_per_program=99)
        random, model = np.random.default_rng(1), Parameters(tiles.layout, dimensions, seed=1)
        for block in model.blocks():
            block.vectors[:, :dimensions] = random.normal(
                0, scale, (len(block.vectors), dimensions)
            )
            for name in ("bias", "bias_sum", "vector_sum"):
                block.scalars[name] = random.uniform(1, 2, len(block.vectors))
        reference, cost = reference_epoch(tiles, model, recipe, schedule, 1)
        counts = dense(tiles)[dense(tiles) > 0]
        untrained = np.minimum(counts / recipe.x_max, 1) ** 0.75 @ np.log(counts) ** 2 / 2

        trainer, done = gpu_training.GpuTrainer(tiles, recipe, pool, gpu, schedule), []
        trainer.load(model)
        assert trainer.run_epoch(1, done.append) == pytest.approx([cost, untrained], rel=1e-4)
        trainer.fetch()
        reference.assert_equals(model, 1e-4)
        assert sum(done) == tiles.layout.blocks**2

    def test_a_run_may_fill_a_warp(self, gpu_training, gpu, tmp_path, pool):
        build(tmp_path, [f"hub {synthetic.word('en', concept)}" for concept in range(40)])
        tiles, schedule = count(tmp_path), Schedule(columns_per_program=99)
        model = Parameters(tiles.layout, RECIPE.dimensions, seed=1)
        reference, cost = reference_epoch(tiles, model, RECIPE, schedule, 2)
        trainer = gpu_training.GpuTrainer(tiles, RECIPE, pool, gpu, schedule)
        trainer.load(model)
        assert trainer.run_epoch(2, ignore)[0] == pytest.approx(cost, rel=1e-4)
        trainer.fetch()
        reference.assert_equals(model, 2e-6)

    def test_rows_past_32_bit_offsets(self, gpu_training, gpu, tmp_path):
        torch, recipe, far = gpu_training.torch, RECIPE._replace(dimensions=4096), 2**18 + 1
        shape = far + 2, 2 * 4096  # Row `far` begins after 2**31 floats.
        if INTERPRETED:  # A sparse file, of which only two rows are ever touched.
            rows = torch.from_numpy(np.memmap(tmp_path / "rows", np.float32, "w+", shape=shape))
        elif gpu.free_bytes < 10e9:
            pytest.skip("it needs 10 GB on the GPU")
        else:
            rows = torch.empty(shape, device=gpu.place)
        rows[far:, :4096], rows[far:, 4096:] = 1 / 64, 1
        biases = torch.ones((far + 2, 2), device=gpu.place)
        cells = np.array([(far + 1, np.e**4)], "<i4,<f4").view(np.int64)
        arrays = (torch.tensor(a, device=gpu.place) for a in (cells, [[far, 0, 1]]))
        totals = torch.zeros(2, dtype=torch.float64, device=gpu.place)
        piece = gpu_training._Loaded(*arrays, 1)
        gpu_training._launch(piece, range(1), 1, (rows, biases, totals), recipe)
        assert totals.tolist() == pytest.approx([0.5, 8], rel=1e-5)  # The error is 1 + 2 - 4.
        np.testing.assert_allclose(rows[far:, :4096].cpu(), 1.05 / 64, rtol=1e-5)

    def test_cells_that_do_not_fit_are_read_again_to_the_same_result(
        self, gpu_training, gpu, tiles, pool, monkeypatch
    ):
        schedule = SMALL_PIECES._replace(columns_per_program=99)
        pieces, reads = cut_into_pieces(tiles, schedule), []
        monkeypatch.setattr(gpu_training, "lay_out", lambda *a: reads.append(a) or lay_out(*a))

        def train(free_bytes):
            reads.clear()
            smaller = gpu._replace(free_bytes=free_bytes)
            trainer = gpu_training.GpuTrainer(tiles, RECIPE, pool, smaller, schedule)
            trainer.load(model := Parameters(tiles.layout, RECIPE.dimensions, seed=1))
            for epoch in (1, 2):
                trainer.run_epoch(epoch, ignore)
            trainer.fetch()
            return Stanford(model).weights.tobytes(), len(reads) / len(pieces)

        blocks, piece = (
            Parameters(tiles.layout, 20, 1).blocks(),
            piece_bytes(tiles, pieces, schedule),
        )
        model = sum(array.nbytes for block in blocks for array in block.to_stanford())
        least = gpu_training.SPARE_BYTES + model + 2 * piece
        (kept, once), (streamed, twice) = train(gpu.free_bytes), train(least)
        mixed, between = train(least + piece - 1)
        assert kept == streamed == mixed
        assert 1 == once < between < twice == 2
        with pytest.raises(UserError, match=r"9 words at 20 dimensions needs 269 MB.* 268 MB free"):
            train(least - 1)

    def test_the_vectors_name_their_device(self, gpu, tmp_path):
        vocabulary, _ = build(tmp_path, ["a b c d e f g h i"])
        tiles = count(tmp_path, window=2)
        vectors = Glove([tmp_path / "0.counts"], vocabulary, RECIPE, device="cuda").vectors()
        assert vectors.facts["device"] == f"cuda ({gpu.name})"
        assert vectors.facts["costs"][-1] < vectors.facts["costs"][0]
        start = Parameters(tiles.layout, 20, seed=1).into_word_vectors()
        assert not np.array_equal(vectors.values, start)

    @pytest.mark.filterwarnings("ignore::RuntimeWarning")
    def test_divergence_is_an_error_and_writes_nothing(self, gpu, tiles, tmp_path, monkeypatch):
        monkeypatch.setattr(checkpoints, "WORK_PER_SAVE", 0)
        recipe = RECIPE._replace(learning_rate=1000)
        with pytest.raises(UserError, match=r"diverged in epoch 1.*glove.device: cpu"):
            train_model(tiles, recipe, checkpoint=tmp_path / "saved", device="cuda")
        assert not (tmp_path / "saved").exists()

    def test_a_checkpoint_resumes_on_its_own_device_only(
        self, gpu, tiles, tmp_path, monkeypatch, caplog
    ):
        monkeypatch.setattr(checkpoints, "WORK_PER_SAVE", 0)
        monkeypatch.setattr(gpu_schedule, "Schedule", lambda: Schedule(columns_per_program=99))
        path = tmp_path / "saved"
        whole = train_model(tiles, RECIPE, checkpoint=path, device="cuda")
        with caplog.at_level("INFO", "semkin"):
            resumed = train_model(tiles, RECIPE, checkpoint=path, device="cuda")
        assert "resuming after epoch 2" in caplog.text
        Stanford(whole).assert_equals(resumed, 1e-6)
        assert train_model(tiles, RECIPE, checkpoint=path).costs == train_model(tiles, RECIPE).costs


def test_through_the_interpreter(gpu_training):
    command = [sys.executable, "-m", "pytest", "-q", f"{__file__}::TestOnAnyDevice"]
    environment = os.environ | {"TRITON_INTERPRET": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "skipped" not in done.stdout


@pytest.mark.skipif(INTERPRETED, reason="the interpreter runs one program at a time")
@pytest.mark.parametrize("x_max", [100, 1])
def test_programs_side_by_side_converge_as_the_cpu_does(gpu, tmp_path, x_max):
    build(tmp_path, synthetic.documents("en", number=2000))
    tiles, recipe = count(tmp_path), RECIPE._replace(epochs=200, x_max=x_max)
    ours, theirs = (
        finished_cost(train_model(tiles, recipe, device=device), tiles, x_max)
        for device in ("cuda", "cpu")
    )
    assert ours < 1.04 * theirs


@pytest.mark.skipif(INTERPRETED, reason="the interpreter compiles nothing")
@pytest.mark.parametrize("dimensions", [3, 100, 300, 4096])
def test_the_kernel_compiles_for_an_h100(gpu_training, tmp_path, dimensions):
    triton, kernel = gpu_training.triton, gpu_training.gpu_kernel.train_runs
    constants = gpu_training.gpu_kernel.shape(padded_width(dimensions))
    options = {"num_warps": constants.pop("num_warps")}
    types = "*i64 *i64 *i32 i32 *fp32 *fp32 *fp64 fp32 fp32 constexpr constexpr"
    signature = dict(zip(kernel.arg_names, types.split(), strict=True))
    aligned = {(n,): [["tt.divisibility", 16]] for n, t in enumerate(types.split()) if "*" in t}
    source = triton.compiler.ASTSource(kernel, signature, constants, aligned)
    target = triton.backends.compiler.GPUTarget("cuda", 90, 32)
    code = triton.compile(source, target, options).asm

    assert all(".relaxed.add." in atomic for atomic in re.findall(r"atom\.\S+", code["ptx"]))
    assert "st.global" not in code["ptx"]
    if dimensions >= 100:
        assert "ld.global.cg.v4" in code["ptx"]
        assert "relaxed.add.v4.f32" in code["ptx"]
    (tmp_path / "cubin").write_bytes(code["cubin"])
    dump = [triton.knobs.nvidia.cuobjdump.path, "--dump-resource-usage", tmp_path / "cubin"]
    usage = subprocess.check_output(dump, text=True)
    assert " STACK:0 " in usage  # No register is spilled.
    if dimensions <= 300:  # 16 programs fit on a multiprocessor.
        assert int(re.search(r"REG:(\d+)", usage)[1]) <= 128


@pytest.mark.skipif(INTERPRETED, reason="the interpreter needs no GPU")
@pytest.mark.parametrize(
    ("cuda", "available", "reason"),
    [
        (None, False, "is built without CUDA"),
        ("13.0", False, "no NVIDIA GPU with a driver for CUDA 13.0"),
        ("13.0", True, "the kernel does not run.*C compiler"),
    ],
)
def test_without_a_working_gpu_training_is_refused(
    gpu_training, tiles, monkeypatch, cuda, available, reason
):
    monkeypatch.setattr(gpu_training.torch.version, "cuda", cuda)
    monkeypatch.setattr(gpu_training.torch.cuda, "is_available", lambda: available)
    monkeypatch.setattr(gpu_training, "_launch", lambda *_: 1 / 0)
    with pytest.raises(UserError, match=f"(?s)No GPU can be used: .*{reason}.*--device cpu"):
        train_model(tiles, RECIPE, device="cuda")


def test_the_benchmark_runs_all_its_parts(gpu_training, tmp_path):
    (tmp_path / "text").write_text("ab cd ab ef gh ab cd")
    environment = os.environ | {"TRITON_INTERPRET": "1"}
    command = [sys.executable, ROOT / "benchmarks/gpu.py", tmp_path / "text"]
    options = ["--words", "3", "4", "--epochs", "1", "--dimensions", "3"]
    output = subprocess.check_output([*command, *options], env=environment, text=True)
    for part in ("speed", "whole", "quality", "stability at 3", "stability at 4", "tuning"):
        assert f"\n{part}" in output
