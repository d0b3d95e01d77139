"""Time reading and tokenising each format at two sizes, and `semkin examples` on it.

python benchmarks/reading.py [--formats txt xml] [--words 1e6 10e6]
python benchmarks/reading.py --corpus FOLDER --language en [--ratings WORDSIM]

The text is the English sample, repeated. With `--corpus`, a real collection goes through the
command, the API and the workflow instead. With `--ratings`, gensim's skip-gram is timed on its
plain text files too, and both sets of vectors are scored.
"""

import argparse
import csv
import json
import re
import textwrap
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from measuring import SEMKIN, call, run, show, workflow

from semkin.glove.counting import count_cooccurrences
from semkin.readers.paths import find_files
from semkin.readers.sample import write_sample
from semkin.text.choosing import choose_tokenizer
from semkin.text.stream import build_stream
from semkin.text.tokens import tokenize_files

CHAPTER_WORDS = 640
SLOW = {"html": 10, "md": 10}  # These formats get so many times fewer words.


def tokens(template: str, verse: str) -> str:
    found = re.findall(r"\w+|[.,;]", verse)
    return "".join(template.format(n, form, form.lower()) for n, form in enumerate(found, 1))


def verses(template: str, chapter: str, token: str = "") -> str:
    lines = filter(None, chapter.split("\n"))
    return "".join(template.format(tokens(token, v) if token else escape(v)) for v in lines)


# How each format writes a chapter, and what stands before and after them all.
TEI = "<TEI><text>", "</text></TEI>"
CONLLU_TOKEN, TEI_TOKEN = "{}\t{}\t{}\tX\t_\t_\t0\tdep\t_\t_\n", '<w lemma="{2}">{1}</w> '
TEXT_FORMATS = {
    "txt": (lambda text: f"{text}\n", "", ""),
    "wrapped.txt": (lambda text: textwrap.fill(text, 72) + "\n\n", "", ""),
    "jsonl": (lambda text: json.dumps({"text": text}) + "\n", "", ""),
    "xml": (lambda text: f"<div>{verses('<p>{}</p>', text)}</div>\n", *TEI),
    "lemmas.xml": (lambda text: f"<div>{verses('<s>{}</s>', text, TEI_TOKEN)}</div>\n", *TEI),
    "conllu": (lambda text: "# newdoc\n" + verses("{}\n", text, CONLLU_TOKEN), "", ""),
    "vrt": (lambda text: "<text>\n" + verses("<s>\n{}</s>\n", text, "{1}\tX\t{2}\n"), "", ""),
    "md": (lambda text: verses("{}\n\n", text), "", ""),
}
FORMATS = [*TEXT_FORMATS, "csv", "parquet", "html"]


def write(kind: str, chapters: list[str], number: int, folder: Path) -> None:
    """One file of `number` chapters or, for HTML, a page for each."""
    path, repeated = folder / f"text.{kind}", islice(cycle(chapters), number)
    if kind == "html":
        for page, text in enumerate(repeated):
            body = f"<nav><a href='/'>Home</a></nav><article>{verses('<p>{}</p>', text)}</article>"
            (folder / f"{page}.html").write_text(f"<html><body>{body}</body></html>", "utf-8")
    elif kind == "parquet":
        from pyarrow import parquet, table

        parquet.write_table(table({"text": list(repeated)}), path, 1000, use_dictionary=False)
    else:
        with path.open("w", encoding="utf-8", newline="") as stream:
            if kind == "csv":
                csv.writer(stream).writerows([("id", "text"), *enumerate(repeated)])
            else:
                chapter, start, end = TEXT_FORMATS[kind]
                stream.writelines([start, *islice(cycle(map(chapter, chapters)), number), end])


def tokenize(corpus: Path, language: str, folder: Path, threads: int, counts: bool = False) -> None:
    tokenizer = choose_tokenizer(language)
    tokenize_files(find_files(str(corpus)), folder / "part", tokenizer, threads=threads)
    if counts:
        build_stream([folder / "part"], folder / "stream", min_count=5)
        count_cooccurrences(folder / "stream", folder / "counts", window=15, threads=threads)


def time_threads(work: str, *arguments, **options) -> None:
    one, two = (call(tokenize, *arguments, threads, **options) for threads in (1, 2))
    show(work, "API, one thread", one)
    show(work, "API, two threads", two, f"{one.seconds / two.seconds:.2f}x one")


def time_examples(work: str, language: str, word: str, folder: Path) -> None:
    found = run([*SEMKIN, "examples", word, "--language", language], folder, keep=True)
    show(work, "semkin examples", found, f"{len(found.result.splitlines()) - 1} lines")


def time_format(kind: str, chapters: list[str], words: float) -> None:
    with TemporaryDirectory() as name:
        (text := (folder := Path(name)) / "text").mkdir()
        write(kind, chapters, int(words / CHAPTER_WORDS), text)
        size = sum(file.stat().st_size for file in text.iterdir())
        work = f"{kind}, {words / 1e6:g} million words, {size / 1e6:.0f} MB"
        time_threads(work, text, "en", folder)
        index = folder / "results/languages/en/positions.bin"
        build_stream([folder / "part"], folder / "stream", min_count=5, positions=index)
        time_examples(work, "en", "water", folder)


def train_gensim(corpus: Path, output: Path) -> None:
    from gensim.models import Word2Vec
    from gensim.utils import simple_preprocess

    files = (Path(file).read_text("utf-8") for file in find_files(str(corpus)))
    texts = [simple_preprocess(paragraph) for text in files for paragraph in text.split("\n\n")]
    Word2Vec(texts, vector_size=300, sg=1, workers=2).wv.save_word2vec_format(output)


def time_corpus(corpus: Path, language: str, word: str, ratings: Path | None, folder: Path) -> None:
    time_threads("reading and tokenising", corpus, language, folder)
    time_threads("text to counts", corpus, language, folder, counts=True)
    command = [*SEMKIN, "train", corpus, "--language", language, "--method", "svd", "--threads", 2]
    ours = run([*command, "--output", "svd.vec"], folder)
    show("text to SVD vectors", "semkin train", ours)
    if ratings:
        theirs = call(train_gensim, corpus, folder / "gensim.vec")
        show("text to skip-gram vectors", "gensim", theirs, f"{theirs.seconds / ours.seconds:.1f}x")
        for name in ("svd.vec", "gensim.vec"):
            scoring = [*SEMKIN, "evaluate", f"{language}={name}", "--ratings", ratings]
            print(name, run(scoring, folder, keep=True).result, sep="\n")
    given = {"source": "files", "path": {language: str(corpus)}, "lemmas": False}
    config = {"languages": [language], "method": "svd", "corpus": given}
    for work in ("text to SVD vectors", "the same, with nothing to do"):
        show(work, "workflow", workflow(folder, config, "vectors"))
    time_examples(f"lines with {word}", language, word, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    parser.add_argument("--words", nargs="+", type=float, default=[1e6, 10e6])
    parser.add_argument("--corpus", type=lambda text: Path(text).absolute())
    parser.add_argument("--ratings", type=lambda text: Path(text).absolute())
    parser.add_argument("--language", default="en")
    parser.add_argument("--word", default="water")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        if options.corpus:
            time_corpus(options.corpus, options.language, options.word, options.ratings, Path(name))
            return
        write_sample("en", sample := Path(name, "sample.jsonl"))
        chapters = [json.loads(line)["text"] for line in sample.read_bytes().splitlines()]
    for kind in options.formats:
        for words in options.words:
            time_format(kind, chapters, words / SLOW.get(kind, 1))


if __name__ == "__main__":
    main()
