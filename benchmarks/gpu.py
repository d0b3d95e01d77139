"""Measure the GPU trainer's speed, quality and stability beside the CPU trainer, in one run.

python benchmarks/gpu.py TEXT... [--language en] [--only speed whole quality stability tuning]

It needs semkin's extra `gpu`.
"""

import argparse
import multiprocessing
import os
import re
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from semkin.api import train
from semkin.glove.counting import count_cooccurrences
from semkin.glove.gpu_schedule import Schedule
from semkin.glove.parameters import Parameters
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.glove.training import require_gpu, train_model
from semkin.io.errors import UserError
from semkin.io.jobs import job
from semkin.readers.corpora.opening import open_corpus
from semkin.text import stream, tokens
from semkin.text.choosing import choose_tokenizer
from stanford import ScaledCounts, finished_cost, rdm_correlation

WINDOW, X_MAX, RATE = 15, 100, 0.05
TIMED_EPOCHS = 5
VARIANTS = [
    {"columns_per_program": 8},
    {"columns_per_program": 2, "programs_per_row": 6},
    {"columns": 4000, "columns_per_program": 2},
    {"columns": 12000},
    {"run": 16},
]


def report(figure: str, goal: str = "", met: bool = True) -> None:
    print(f"{figure} [{'meets' if met else 'MISSES'} {goal}]" if goal else figure, flush=True)


class Benchmark:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder, self.text = options, folder, folder / "words.txt"
        self.threads, self.words = options.threads, max(options.words)
        self.recipe = Recipe(options.dimensions, options.epochs, X_MAX, RATE, seed=1)
        with self.text.open("w", encoding="utf-8") as words:
            for passage, *_ in open_corpus(options.text, options.language).read():
                words.write(re.sub(r"(?:(?!\n)[\W\d_])+", " ", passage.text.lower()) + "\n")
        self.tokenizer = choose_tokenizer(options.language, stop_words="nltk", tokenized=True)
        tokens.tokenize_files([self.text], folder / "tokens", self.tokenizer)

    def counts(self, words: int) -> list[Path]:
        ids, path = self.folder / "ids", self.folder / f"{words}.counts"
        if not path.exists():
            parts = [self.folder / "tokens"]
            stream.build_stream(parts, ids, min_count=1, vocabulary_size=words)
            count_cooccurrences(ids, path, window=WINDOW, threads=self.threads)
            report(f"counted {words:,} words: {Tiles([path]).cells:,} cells")
        return [path]

    def train(self, tiles: Tiles, device: str, seed: int) -> tuple[Parameters, float]:
        """A model, and the cost of its finished parameters."""
        recipe = self.recipe._replace(seed=seed)
        model = train_model(tiles, recipe, threads=self.threads, device=device)
        return model, finished_cost(model, tiles, X_MAX)

    def time_epochs(self, schedule: Schedule, streamed: bool = False) -> tuple[float, float]:
        """The first epoch's seconds, and millions of updates a second in the median later one."""
        from semkin.glove.gpu_training import GpuTrainer, find_gpu

        tiles, recipe, seconds = Tiles(self.counts(self.words)), self.recipe, []
        with ThreadPoolExecutor(self.threads) as pool:
            trainer = GpuTrainer(tiles, recipe, pool, find_gpu(recipe.dimensions), schedule)
            if streamed:
                trainer.room = 0
            trainer.load(Parameters(tiles.layout, recipe.dimensions, recipe.seed))
            for epoch in range(1, 2 + min(TIMED_EPOCHS, recipe.epochs)):
                started = time.perf_counter()
                trainer.run_epoch(epoch, lambda _: None)
                seconds.append(time.perf_counter() - started)
        return seconds[0], tiles.cells / np.median(seconds[1:]) / 1e6

    def speed(self) -> None:
        first, rate = self.time_epochs(Schedule())
        cells = Tiles(self.counts(self.words)).cells
        large = self.words >= 1e5 and cells >= 1e8 and self.recipe.dimensions == 300
        goal = "750 on an H100" if large else ""
        report(f"speed: {rate:.4g} M updates/s", goal, rate >= 750)
        report(f"speed: the first epoch, with layout and transfer, {first:.2f} s")
        report(f"speed: every cell streamed, {self.time_epochs(Schedule(), True)[1]:.4g} M/s")

    def tuning(self) -> None:
        for variant in VARIANTS:
            report(f"tuning: {variant}, {self.time_epochs(Schedule(**variant))[1]:.4g} M/s")

    def whole(self) -> None:
        """`semkin train` in a new process, so that imports and CUDA's start-up count."""
        arguments = {"text": [str(self.text)], "language": self.options.language, "seed": 1}
        arguments |= {"output": str(self.folder / "whole.vec"), "threads": self.threads}
        arguments |= {"stop_words": "nltk", "tokenized": True, "vocabulary_size": self.words}
        arguments |= {"dimensions": self.recipe.dimensions, "epochs": self.recipe.epochs}
        for device in ("cuda", "cpu"):
            started = time.perf_counter()
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                process.submit(train, **arguments, device=device).result()
            report(f"whole: semkin train on {device}, {time.perf_counter() - started:.1f} s")

    def quality(self) -> None:
        tiles = Tiles(self.counts(self.words))
        # Against another seed, since a shared start would flatter the GPU's agreement.
        other, _ = self.train(tiles, "cpu", seed=2)
        (gpu, ours), (cpu, theirs) = (self.train(tiles, device, 1) for device in ("cuda", "cpu"))
        self.report_costs("quality", ours, theirs, 0.02)
        ours, theirs = rdm_correlation(gpu, other), rdm_correlation(cpu, other)
        figure = f"quality: RDM agreement with a second CPU seed, GPU {ours:.4f}, CPU {theirs:.4f}"
        report(figure, "0.01", ours >= theirs - 0.01)

    def stability(self) -> None:
        for words in self.options.words:
            tiles, name = ScaledCounts(self.counts(words), 100), f"stability at {words:,} words"
            try:
                ours, theirs = (self.train(tiles, device, 1)[1] for device in ("cuda", "cpu"))
            except UserError as error:
                report(f"{name}: {error}", "4%", False)
            else:
                self.report_costs(name, ours, theirs, 0.04)

    def report_costs(self, name: str, gpu: float, cpu: float, bound: float) -> None:
        figure = f"{name}: finished cost, GPU {gpu:.6f}, CPU {cpu:.6f}, {gpu / cpu - 1:+.2%}"
        report(figure, f"{bound:.0%}", gpu <= cpu * (1 + bound))


def main() -> None:
    parts = ["speed", "whole", "quality", "stability", "tuning"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path, nargs="+", help="plain text or JSON Lines")
    parser.add_argument("--language", default="en", help="for the stop list")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--words", type=int, nargs="+", default=[2000, 30000, 150000])
    parser.add_argument("--epochs", type=int, default=50)
    parser.add_argument("--dimensions", type=int, default=300)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    with job(), TemporaryDirectory() as scratch:
        gpu = require_gpu(options.dimensions)
        versions = (f"{name} {import_module(name).__version__}" for name in ("torch", "triton"))
        report(f"{gpu}, {options.threads} threads, {', '.join(versions)}")
        benchmark = Benchmark(options, Path(scratch))
        for part in options.only:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
