"""SVD against GloVe: their time on the same counts, and their agreement with people's ratings.

python benchmarks/methods.py --text 'DATA/{language}.jsonl.xz' --ratings 'DATA/{language}-ws353.csv'

With --tokens in place of --text, it takes SVD's time and memory on generated text.
"""

import argparse
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from measuring import call, show
from scale import generate

from semkin.api import evaluate
from semkin.config.settings import load_settings
from semkin.glove.counting import count_cooccurrences
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.glove.vectors import Glove
from semkin.text.choosing import choose_tokenizer
from semkin.text.stream import build_stream
from semkin.text.tokens import tokenize_files
from semkin.vectors.svd import Svd

SETTINGS = load_settings({})
RECIPE = Recipe.of(SETTINGS)


def count(text, folder, tokenizer, threads):
    glove = SETTINGS["glove"]
    tokenize_files([text], folder / "tokens", tokenizer)
    words, _ = build_stream([folder / "tokens"], folder / "stream", min_count=glove["min_count"])
    count_cooccurrences(
        folder / "stream", folder / "counts", window=glove["window"], threads=threads
    )
    return words


def make(method, folder, words, threads):
    if method == "svd":
        source = Svd(Tiles([folder / "counts"]), words, RECIPE.dimensions, RECIPE.seed, threads)
    else:
        source = Glove([folder / "counts"], words, RECIPE, threads)
    source.vectors().save(folder / method)


def measure(name, text, folder, tokenizer, methods, threads):
    """Leaves each method's vectors in the folder."""
    words = call(count, text, folder, tokenizer, threads).result
    work = f"{name}: {len(words):,} words, {Tiles([folder / 'counts']).cells / 1e6:.1f} M cells"
    seconds = {}
    for method in methods:
        measured = call(make, method, folder, words, threads)
        seconds[method] = measured.seconds
        share = seconds.get("svd", 0) / seconds.get("glove", float("inf"))
        show(work, method, measured, f"SVD takes {share:.3f} of GloVe's time" if share else "")


def real_text(options):
    scores = {}
    for code in options.languages:
        tokenizer, text = choose_tokenizer(code, lemmas=True), options.text.format(language=code)
        with TemporaryDirectory(dir=options.folder) as scratch:
            folder = Path(scratch)
            measure(code, text, folder, tokenizer, options.methods, options.threads)
            for method, path in ((m, p) for m in options.methods for p in options.ratings):
                (row,) = evaluate({code: folder / method}, path)
                print(f"  {method} {row.ratings}: {row.spearman:.3f} on {row.pairs} pairs")
                scores.setdefault((method, Path(path).name), []).append(row.spearman)
    for (method, name), values in scores.items():
        print(f"mean for {method} on {name}: {fmean(values):.3f}")


def generated_text(options):
    tokenizer = choose_tokenizer("und", stop_words="none")
    with TemporaryDirectory(dir=options.folder) as scratch:
        folder, name = Path(scratch), f"{options.tokens / 1e6:.0f} M tokens"
        call(generate, folder, int(options.tokens))
        measure(name, folder / "text", folder, tokenizer, ["svd"], options.threads)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("--text", help="a corpus's path, with {language} in it")
    given.add_argument("--tokens", type=float, help="200e6 needs 15 GB of disk")
    parser.add_argument("--ratings", nargs="*", default=[], help="paths with {language} in them")
    parser.add_argument("--languages", nargs="+", default=["en", "fr", "de", "it", "es"])
    parser.add_argument("--methods", nargs="+", default=["svd", "glove"], choices=["svd", "glove"])
    parser.add_argument("--folder", help="for the counts")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    (real_text if options.text else generated_text)(options)
