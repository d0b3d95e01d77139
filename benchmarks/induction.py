"""The induced lexicon: how right it is, what it does to scores, and runs of many languages.

python benchmarks/induction.py sample   (with the extra korean)
python benchmarks/induction.py circularity
python benchmarks/induction.py families RESULTS GLOTTOLOG   (after a run of the preset bibles)
python benchmarks/induction.py scale [FOLDER] [--languages 75 150 300]
"""

import argparse
import json
from itertools import islice, product
from pathlib import Path
from statistics import fmean
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import numpy as np
from measuring import Measured, show, workflow
from scipy.stats import mannwhitneyu

from semkin.api import compare, induce_lexicon, train
from semkin.io.tables import read_records
from semkin.lexicon.induction.inducing import induce
from semkin.lexicon.induction.translations import read_translation
from semkin.lexicon.reading import BUNDLED, read_lexicon
from semkin.readers import sample
from semkin.readers.corpora.corpus import Corpus
from semkin.readers.glottolog import families, read_glottolog
from semkin.text.choosing import choose_tokenizer

KNOWN = ["en", "fr", "de", "it", "es"]
TUNED_ON = ["pt", "ru", "pl", "id", "ja", "ar", "hi", "vi", "tl"]
HELD_OUT = ["ro", "uk", "tr", "zh", "ko", "fa", "bn", "sw"]
# The close relatives among the New Testaments, as they were listed before any run.
FAMILIES = ["cak jac quc mam usp", "acu agr jiv", "amu chq", "sw zul", "kab shi", "lv uk", "gu rmn"]

VERSES, VERSE_WORDS, BOOKS, CONCEPTS, THEMES = 8000, 14, 27, 1000, 40


def check_sample(folder: Path) -> None:
    """Each language is induced from the five known ones alone."""

    def read(code: str):
        sample.write_sample(code, path := folder / f"{code}.jsonl")
        tokenizer = choose_tokenizer(code, lemmas=True)
        return read_translation(Corpus([path], code), tokenizer, folder, min_count=5)

    known = list(map(read, KNOWN))
    for name, codes in (("tuned on", TUNED_ON), ("held out", HELD_OUT)):
        rows = [induce([*known, read(code)]).summary[-1] for code in codes]
        for row in rows:
            print(f"{row.language}: {row.concepts} concepts; {row.agreement:.1%} of {row.checked}")
        concepts, agreement = fmean(r.concepts for r in rows), fmean(r.agreement for r in rows)
        print(f"{name}: {concepts:.0f} concepts, {agreement:.1%} agree", flush=True)


def check_circularity(folder: Path) -> None:
    """Score vectors from half of the books, on words from that half and from the other."""
    codes, halves = [*KNOWN, "pt", "ro", "id"], [{}, {}]
    for code in codes:
        sample.write_sample(code, whole := folder / code)
        lines = whole.read_text("utf-8").splitlines(keepends=True)
        books = [int(json.loads(line)["topic"].partition(".")[0]) for line in lines]
        for parity, half in enumerate(halves):
            half[code] = folder / f"{code}.{parity}.jsonl"
            kept = (line for line, book in zip(lines, books, strict=True) if book % 2 == parity)
            half[code].write_text("".join(kept), "utf-8")
    lexicons = list(map(induce_lexicon, halves))
    for parity, half in enumerate(halves):
        vectors = {c: train(half[c], c, method="svd", lemmas=True, dimensions=100) for c in codes}
        other, same = (
            {c.label: c.entries for c in lexicons[n].concepts} for n in (~parity, parity)
        )
        # Scores depend on the concepts, so both are also cut to those that both have.
        alike = [
            {
                c: [one[k][c] if two[k][c] else "" for k in sorted(one.keys() & two.keys())]
                for c in codes
            }
            for one, two in ((other, same), (same, other))
        ]
        names = "bundled", "other half", "same half", "other half, cut", "same half, cut"
        given = None, lexicons[~parity], lexicons[parity], *alike
        for name, lexicon in zip(names, given, strict=True):
            rows = compare(vectors, lexicon, concepts="pairwise", draws=2).table(tests=False)
            score, words = fmean(row.adjusted for row in rows), fmean(row.words for row in rows)
            print(f"half {parity}, {name}: {score:.3f} on {words:.0f} concepts", flush=True)


def check_families(results: Path, glottolog: Path) -> None:
    """The AUC is the chance that a pair of one family scores above a pair that is not."""
    rows = list(read_records(results / "similarity.tsv"))
    pairs = [{row["language_a"], row["language_b"]} for row in rows]
    wide = families(read_glottolog(glottolog, set().union(*pairs))).values()
    print(f"{len(rows)} pairs, on {fmean(int(row['words']) for row in rows):.0f} concepts each")
    for name, groups in (("close families", map(str.split, FAMILIES)), ("Glottolog's", wide)):
        sets = list(map(set, groups))
        kin = np.array([any(pair <= members for members in sets) for pair in pairs])
        for column in ("adjusted", "excess"):
            scores = np.array([float(row[column]) for row in rows])
            auc = mannwhitneyu(scores[kin], scores[~kin]).statistic / kin.sum() / np.sum(~kin)
            print(f"{name} ({kin.sum()} pairs), {column}: AUC {auc:.3f}")


def generate(folder: Path, languages: list[str]) -> None:
    """Texts of a New Testament's size. A family of six shares some of its changes."""
    entries = dict.fromkeys(concept.entries["en"] for concept in read_lexicon(BUNDLED, ["en"]))
    english = [word for word in entries if word.isalpha() and word.islower()][:CONCEPTS]
    made_up = list(islice(map("".join, product("bdgkpz", "aiou", repeat=3)), CONCEPTS))
    random, ranks = np.random.default_rng(0), np.arange(CONCEPTS)
    themes = [np.where(ranks % THEMES == n, 30, 1) / (ranks + 100) for n in range(THEMES)]
    weights = (themes[n] / themes[n].sum() for n in random.integers(THEMES, size=VERSES // 20))
    source = np.concatenate([random.choice(CONCEPTS, (20, VERSE_WORDS), p=p) for p in weights])

    def vary(text, *seed):
        random = np.random.default_rng(seed)
        changed = random.random(text.shape) < 0.15
        return np.where(changed, random.permutation(CONCEPTS)[text], text)

    for number, code in enumerate(languages):
        words = np.array(english if code == "en" else random.permutation(made_up), object)
        text = words[vary(vary(source, 1, number // 6), 2, number)]
        records = (
            {"id": n, "book": n * BOOKS // VERSES, "text": " ".join(verse)}
            for n, verse in enumerate(text)
        )
        (folder / f"{code}.jsonl").write_text("\n".join(map(json.dumps, records)))
    rows = ["ID,Name,ISO639P3code,Level,Family_ID,Latitude,Longitude"]
    for number, code in enumerate(languages):
        place = f"{random.uniform(-60, 60)},{random.uniform(-180, 180)}"
        rows += [f"f{number // 6},Family {number // 6},,family,,,"] * (number % 6 == 0)
        rows.append(f"{code},{code},{code if number else 'eng'},language,f{number // 6},{place}")
    (folder / "languages.csv").write_text("\n".join(rows))


def check_scale(folder: Path, sizes: list[int], cores: int) -> None:
    """Each language's own jobs run only once, and their time counts towards every size."""
    private = ("q" + "".join(letters) for letters in product(ascii_lowercase[:20], ascii_lowercase))
    languages = ["en", *islice(private, max(sizes) - 1)]
    generate(folder, languages)
    config = {"lexicon": "induce", "glottolog": "languages.csv", "analyses": ["atlas"]}
    config |= {"method": "svd", "glove": {"dimensions": 100}}
    config |= {"statistics": {"concepts": "pairwise", "texts": False}}
    config["corpus"] = {"path": "{language}.jsonl", "unit": "book", "lemmas": False}
    total = Measured(0, 0, 0)
    for size in sorted(sizes):
        config["languages"] = codes = languages[:size]
        vectors = (f"results/languages/{code}/vectors.bin" for code in codes)
        more = workflow(folder, config, *vectors, cores=cores)
        seconds = total.seconds + more.seconds, total.cpu_seconds + more.cpu_seconds
        show(f"{size} languages", "their vectors", total := Measured(*seconds, more.peak_mb))
        show(f"{size} languages", "lexicon to report", workflow(folder, config, cores=cores))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["sample", "circularity", "families", "scale"])
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--languages", nargs="+", type=int, default=[75, 150, 300])
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if options.what == "families":
            check_families(*options.paths)
        elif options.what == "scale":
            check_scale([*options.paths, Path(scratch)][0], options.languages, options.cores)
        else:
            {"sample": check_sample, "circularity": check_circularity}[options.what](Path(scratch))
