"""Accuracy and speed of `semkin align`, beside a sentence encoder with margin scoring.

python benchmarks/pairing.py accuracy [--crawls FOLDER] [--news FOLDER] [--encoder NAME]
python benchmarks/pairing.py promise DATA [--languages en-fr en-de] [--trials 10] [--only NAME]
python benchmarks/pairing.py scale [--documents 100000]

--crawls is the folder of document sets in github.com/kdissa/comparable-corpus. --news holds a
<language>.jsonl.xz of NTREX-128's documents for each language, with `topic` and `text`. DATA
holds such a folder named news, and one named wikipedia whose articles have a `topic` or none.
"""

import argparse
import json
import re
from functools import cache, partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from documents import generate
from measuring import SEMKIN, run, show, timed

from semkin.api import align
from semkin.documents.encoder import SentenceEncoder
from semkin.documents.pairing.pairs import find_pairs
from semkin.documents.pairing.ranking import rank_pairs
from semkin.documents.reading import Document, read_documents
from semkin.readers.sample import write_sample

CRAWLED = {"si": "sinhala", "ta": "tamil"}

# The trials of `promise`: their data, the documents in a collection, and the words kept of each.
TRIALS = {
    "sentences": ("sentences", 950, None),
    "few sentences": ("sentences", 200, None),
    "news": ("news", 60, None),
    "wikipedia": ("wikipedia", 110, None),
    "excerpts": ("wikipedia", 120, 200),
    "short excerpts": ("wikipedia", 120, 60),
}
COUNTERPARTS = (0, 0.1, 0.5, 0.8)
FALSE_SHARES = (None, 0.02, 0.05, 0.1, 0.2)


def crawl(folder: Path, code: str):
    def read(language: str) -> dict[str, str]:
        files = sorted((folder / language).glob("*.json"))
        pages = {file.name: json.loads(file.read_bytes()) for file in files}
        return {name: f"{page['Header']}\n{page['Content']}" for name, page in pages.items()}

    lines = next(folder.glob(f"*_english_{CRAWLED[code]}.txt")).read_text("utf-8").split("\n")
    answers = {tuple(re.findall(r"\d+\.json", line)[:2]) for line in lines if line}
    return read("english"), read(CRAWLED[code]), answers


def translations(english: Path, other: Path, code: str):
    """Each side loses a different fifth of the documents."""
    first, second = (
        {document.topic: document.text for document in read_documents([path], language)}
        for path, language in ((english, "en"), (other, code))
    )
    topics = np.random.default_rng(1).permutation(sorted(first)).tolist()
    fifth = len(topics) // 5
    for one, two in zip(topics[:fifth], topics[fifth:], strict=False):
        del first[one], second[two]
    return first, second, {(topic, topic) for topic in topics[2 * fifth :]}


def chapters(code: str):
    with TemporaryDirectory() as folder:
        for language in ("en", code):
            write_sample(language, Path(folder, language))
        return translations(Path(folder, "en"), Path(folder, code), code)


def sets(crawls: Path | None, news: Path | None):
    for site in ("Army", "Hiru") if crawls else ():
        for code in CRAWLED:
            yield f"{site.lower()}-{code}", partial(crawl, crawls / site, code)
    for code in ("de", "ru", "tr", "ja") if news else ():
        paths = news / "en.jsonl.xz", news / f"{code}.jsonl.xz"
        yield f"news-{code}", partial(translations, *paths, code)
    for code in ("fr", "ru", "ar", "hi", "ja", "ko", "zh"):
        yield f"sample-{code}", partial(chapters, code)


def f1_of_each_cut(pairs: list, answers: set) -> np.ndarray:
    right = np.cumsum([0, *(tuple(pair[:2]) in answers for pair in pairs)])
    return 2 * right / (np.arange(len(right)) + len(answers))


def by_encoder(name: str, code: str, first: dict, second: dict) -> list:
    """One-to-one pairs by the margin of whole documents' mean vectors, the surest first."""
    one = SentenceEncoder(name).encode(list(first.values()), "en", 1).means
    two = SentenceEncoder(name).encode(list(second.values()), code, 1).means
    cosines = (one @ two.T).astype(np.float64)
    cells = rank_pairs(np.arange(cosines.size), cosines.ravel(), cosines.shape).cells
    names = np.array(list(first))[cells // len(second)], np.array(list(second))[cells % len(second)]
    return list(zip(*names, strict=True))


def accuracy(crawls: Path | None, news: Path | None, encoder: str | None, only: list[str]) -> None:
    """On one thread, with the code and the encoder loaded. The encoder gets its best cut."""
    align({"en": ["one 1", "two 2"], "de": ["eins 1", "zwei 2"]})
    if encoder:
        SentenceEncoder(encoder).pinned()
    results = {"semkin": [], "encoder": []}
    for name, load in sets(crawls, news):
        if only and not name.startswith(tuple(only)):
            continue
        (first, second, answers), code = load(), name.partition("-")[2]
        ours = timed(align, {"en": first, code: second}, threads=1)
        right = len(answers & {pair[:2] for pair in ours.result})
        f1 = f1_of_each_cut(ours.result, answers)[-1]
        note = (
            f"precision {right / max(len(ours.result), 1):.3f}, recall {right / len(answers):.3f}"
        )
        work = f"{name}, {len(first):,} by {len(second):,}"
        show(work, "semkin", ours, f"F1 {f1:.3f}, {note}")
        results["semkin"].append([f1, ours.seconds])
        if encoder:
            theirs = timed(by_encoder, encoder, code, first, second)
            f1 = f1_of_each_cut(theirs.result, answers).max()
            show(
                work,
                "encoder",
                theirs,
                f"F1 {f1:.3f}, {theirs.seconds / ours.seconds:.0f}x the time",
            )
            results["encoder"].append([f1, theirs.seconds])
    for tool, rows in results.items():
        if rows:
            print("{}: mean F1 {:.3f}, mean time {:.2f} s".format(tool, *np.mean(rows, axis=0)))


@cache
def labelled(data: Path, source: str, code: str) -> dict[str, str]:
    """Texts by a label that their counterparts share. Articles with no topic are left out."""
    if source == "sentences":
        return {
            f"{topic}:{number}": sentence
            for topic, text in labelled(data, "news", code).items()
            for number, sentence in enumerate(text.strip().split("\n"))
        }
    documents = read_documents([data / source / f"{code}.jsonl.xz"], code)
    return {document.topic: document.text for document in documents if document.topic}


def trial(data: Path, name: str, codes: list[str], counterparts: float, seed: int):
    """Two random collections, in which that share of the documents have a counterpart."""
    source, size, words = TRIALS[name]
    texts = [labelled(data, source, code) for code in codes]
    random = np.random.default_rng([seed, round(100 * counterparts), *"".join(codes).encode()])
    both = random.permutation(sorted(texts[0].keys() & texts[1].keys())).tolist()
    shared, collections = round(size * counterparts), []
    for side, (code, known) in enumerate(zip(codes, texts, strict=True)):
        lone = sorted(known.keys() - {*both}) + both[shared + side :: 2]
        labels = random.permutation([*both[:shared], *random.permutation(lone)[: size - shared]])
        cut = (" ".join(known[label].split()[:words]) for label in labels)
        collections.append((code, list(map(Document, labels, labels, cut, labels))))
    return find_pairs(collections), shared


def promise(data: Path, languages: list[str], trials: int, only: list[str] | None) -> None:
    """Means over seeded trials. A trial that gives no pairs has a share of 0 false ones."""
    print("data", "counterparts", "asked", "pairs", "false", "estimated", "recall", sep="\t")
    for name, counterparts in product(only or TRIALS, COUNTERPARTS):
        rows = {share: [] for share in FALSE_SHARES}
        for codes, seed in product(languages, range(trials)):
            pairing, true = trial(data, name, codes.split("-"), counterparts, seed)
            for share, results in rows.items():
                found = [pair.first == pair.second for pair in pairing.pairs(share)]
                false, estimated = (
                    found.count(False) / max(len(found), 1),
                    pairing.summary(share).false_share,
                )
                results.append([len(found), false, estimated, sum(found) / max(true, 1)])
        for share, results in rows.items():
            means = (f"{mean:.3f}" for mean in np.mean(results, axis=0))
            print(name, counterparts, share or "default", *means, sep="\t", flush=True)


def scale(documents: int) -> None:
    """The whole command on two threads. Each side has a fifth that the other lacks."""
    with TemporaryDirectory() as name:
        folder, lone = Path(name), documents // 5
        generate(folder, documents + lone, ("en", "fr"))
        for code, start in (("en", 0), ("fr", lone)):
            path = folder / f"{code}.jsonl"
            lines = path.read_text().replace('"topic"', '"id"').splitlines(keepends=True)
            path.write_text("".join(lines[start : start + documents]))
        command = [*SEMKIN, "align", "en=en.jsonl", "fr=fr.jsonl", "--threads", 2]
        done = run([*command, "--no-check-languages"], folder, keep=True)
    pairs = [line.split("\t") for line in done.result.splitlines()[1:]]
    f1 = f1_of_each_cut(pairs, {(str(n), str(n)) for n in range(lone, documents)})[-1]
    show(f"{documents:,} documents of 200 words a side", "semkin align", done, f"F1 {f1:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("accuracy")
    command.set_defaults(function=accuracy)
    command.add_argument("--crawls", type=Path)
    command.add_argument("--news", type=Path)
    command.add_argument("--encoder")
    command.add_argument("--only", nargs="+", help="the beginnings of the sets' names")
    command = commands.add_parser("promise")
    command.set_defaults(function=promise)
    command.add_argument("data", type=Path)
    command.add_argument("--languages", nargs="+", default=["en-fr", "en-de"])
    command.add_argument("--trials", type=int, default=10, help="for each two languages")
    command.add_argument("--only", nargs="+", choices=TRIALS)
    command = commands.add_parser("scale")
    command.set_defaults(function=scale)
    command.add_argument("--documents", type=int, default=100_000)
    options = vars(parser.parse_args())
    options.pop("function")(**options)
