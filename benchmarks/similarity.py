"""Time the statistics beside their peers, and an atlas of many languages, on generated vectors.

python benchmarks/similarity.py [--peers PYTHON] [--only pairs|atlas]
"""

import argparse
import json
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import numpy as np
from measuring import SEMKIN, call, run, show, workflow

from semkin.api import compare
from semkin.io.tables import read_records, write_table
from semkin.vectors.word_vectors import Vectors

DIMENSIONS, DRAWS, FAMILY = 300, 1000, 5


def generate(folder: Path, languages: int, concepts: int, extra: int = 0) -> dict[str, Path]:
    """Families of five languages, whose words vary most along a few shared directions."""
    random, size = np.random.default_rng(languages), concepts + extra
    words = ["".join(w) for w in islice(product(ascii_lowercase, repeat=4), size)]
    words = random.permutation(words).tolist()
    scales = 1 / np.sqrt(np.arange(1, DIMENSIONS + 1))
    root, files = random.normal(0, scales, (size, DIMENSIONS)), {}
    for number, letters in enumerate(islice(product(ascii_lowercase, repeat=2), languages)):
        if number % FAMILY == 0:
            family = root + random.normal(0, 0.5 * scales, root.shape)
        values = (family + random.normal(0, 0.5 * scales, root.shape)).astype(np.float32)
        values = values[:, random.permutation(DIMENSIONS)]
        code = "q" + "".join(letters)
        files[code] = folder / f"{code}.vec"
        Vectors(words, np.ones(size), values, {}).save_text(files[code])
        if number < 2:
            np.save(folder / f"{number}.npy", values[:concepts])
    write_table(files, ([word] * languages for word in words[:concepts]), folder / "lexicon.tsv")
    return files


def papers_table(files: dict[str, Path], lexicon: Path) -> float:
    return (
        compare(files, lexicon, counts=dict.fromkeys(files, "order"))
        .table(paper_only=True)[0]
        .similarity
    )


def config_of(files: dict[str, Path]) -> dict:
    return {
        "languages": list(files),
        "vectors": "{language}.vec",
        "lexicon": "lexicon.tsv",
        "counts": "order",
    }


def pairs(folder: Path, words: int, peers: str | None) -> None:
    files, work = generate(folder, 5, words), f"Ten pairs, {words:,} words, {DRAWS:,} draws"
    command = [*SEMKIN, "compare", *(f"{code}={path}" for code, path in files.items())]
    command += ["--lexicon", "lexicon.tsv", "--threads", 1]
    run([*command, "--draws", 2], folder)  # Compiles the kernels, if they are not cached yet.
    ours = run([*command, "--paper-only"], folder, keep=True)
    score = float(ours.result.splitlines()[1].split("\t")[4])
    show(work, "compare --paper-only", ours, f"first score {score:.6f}")
    show(
        work,
        "API, paper only",
        api := call(papers_table, files, folder / "lexicon.tsv"),
        f"first score {api.result:.6f}",
    )
    show(
        work,
        "workflow, two cores",
        workflow(folder, config_of(files), "results/similarity.tsv"),
        "with the frequency controls",
    )
    if not peers:
        print("The statistics' peers are left out: give --peers.")
        return
    script = Path(__file__).with_name("similarity_peers.py").absolute()
    scores, times = json.loads(run([Path(peers).absolute(), script], folder, keep=True).result)
    for test, by_tool in times.items():
        print(
            f"  ms a draw of {test}:",
            ", ".join(f"{tool} {1000 * t:.1f}" for tool, t in by_tool.items()),
        )
    best = 10 * DRAWS * sum(min(by_tool.values()) for by_tool in times.values())
    gap = max(abs(score - theirs) for theirs in scores)
    print(
        f"  the fastest peers would take {best:.0f} s: {best / ours.seconds:.1f}x; scores differ "
        f"by {gap:.1g}"
    )


def atlas(folder: Path, languages: int, concepts: int) -> None:
    files = generate(folder, languages, concepts, extra=8000)
    measured = workflow(folder, config_of(files))
    codes, tree = list(files), (folder / "results/atlas/tree.tsv")
    clades = [set(f"{row['left']} {row['right']}".split()) for row in read_records(tree)]
    found = [set(codes[start : start + FAMILY]) in clades for start in range(0, languages, FAMILY)]
    work = f"{languages} languages, {concepts:,} concepts, the report"
    show(work, "workflow, two cores", measured, f"{sum(found)} of {len(found)} families found")
    show(work, "nothing to do", workflow(folder, config_of(files)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peers", help="a Python that has scikit-bio and rsatoolbox")
    parser.add_argument("--only", choices=["pairs", "atlas"])
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the atlas")
    parser.add_argument("--languages", type=int, default=50, help="of the atlas; default: 50")
    options = parser.parse_args()
    for words in (210, 2107) if options.only != "atlas" else ():
        with TemporaryDirectory() as scratch:
            pairs(Path(scratch), words, options.peers)
    if options.only != "pairs":
        with TemporaryDirectory() as scratch:
            atlas(options.keep or Path(scratch), options.languages, 2000)
