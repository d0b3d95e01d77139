"""Whether the tree and the list of words show what they claim to, and not the vectors' quality.

`families` spoils one Romance or Slavic language of the preset `atlas` at a time, by noise or by
keeping a third of its text, and counts how often its family is still a branch of the tree.

`words EARLY LATE` ranks the words of two English corpora by how they differ, and again with their
texts dealt at random. It then gives some words of the random deal the uses of others.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import yaml
from scipy.stats import spearmanr
from texts import read_collection, set_texts, train_set

from semkin.analyses.atlas.tree import grow_tree
from semkin.analyses.similarity.words import relative_scores
from semkin.api import compare, train
from semkin.home import PRESETS
from semkin.readers.sample import write_sample
from semkin.rsa.panel import Design, Panel
from semkin.rsa.refits import refits_path
from semkin.rsa.scores import score_pairs
from semkin.rsa.space import Space
from semkin.study import Study
from semkin.text.lookup import Trained
from semkin.vectors.word_vectors import Vectors

FAMILIES = ["fr", "it", "es", "pt", "ro"], ["ru", "uk", "pl"]
CHANGED = 20


def families(folder: Path) -> None:
    def trained(code: str, step: int) -> Vectors:
        write_sample(code, text := folder / f"{code}.jsonl")
        text.write_text("\n".join(text.read_text().split("\n")[::step]))
        return train(text, code, lemmas=True)

    def branches(vectors: dict[str, Vectors]) -> dict[frozenset[str], float]:
        clades = grow_tree(compare(vectors, concepts="pairwise")._scores)
        return {frozenset(f"{c.left} {c.right}".split()): c.support for c in clades}

    codes = yaml.safe_load((PRESETS / "atlas.yaml").read_text())["languages"]
    vectors, random = {code: trained(code, 1) for code in codes}, np.random.default_rng(1)
    print("unspoilt:", *map(branches(vectors).get, map(frozenset, FAMILIES)))
    for family in FAMILIES:
        for code in family:
            values = vectors[code].values
            noise = values.std(axis=1, keepdims=True) * random.normal(size=values.shape)
            noisy = replace(vectors[code], values=values + np.float32(noise))
            for name, spoilt in (("noise", noisy), ("a third", trained(code, 3))):
                support = branches(vectors | {code: spoilt}).get(frozenset(family))
                print(f"{code}, {name}: whole {support is not None}, support {support}", flush=True)


def words(folder: Path, early: str, late: str, method: str) -> None:
    study, random = Study({"languages": ["en"]}), np.random.default_rng(1)
    periods, vocabulary = [], None
    for name, path in (("early", early), ("late", late)):
        (folder / name).mkdir()
        vocabulary = read_collection(study, "en", path, folder / name)
        periods.append(list(set_texts(folder / name / "en.stream", list(vocabulary), 1)))
    first, second = ([texts[0] for texts in period] for period in periods)
    pool = random.permutation(np.array(first + second, object)).tolist()
    corpora = {"early": first, "late": second, "one": pool[: len(first)], "two": pool[len(first) :]}

    def trained(name: str) -> Vectors:
        train_set(corpora[name], "en", method, study, folder / f"{name}.bin")
        return Vectors.load(folder / f"{name}.bin")

    known = [trained(name) for name in list(corpora)]
    entries = study.select_concepts({"en": Trained(vocabulary)}).words("en").values()
    kept = [word for word in entries if all(word in vectors.rows for vectors in known)]
    common = [word for word in kept if known[3].counts[known[3].rows[word]] >= 50]
    changed = random.choice(common, CHANGED, replace=False).tolist()
    swaps = dict(zip(changed, np.roll(changed, 1).tolist(), strict=True))
    corpora["changed"] = [" ".join(swaps.get(w, w) for w in t.split(" ")) for t in corpora["two"]]
    trained("changed")

    for over_texts in (False, True):

        def ranking(*names: str, over_texts: bool = over_texts) -> np.ndarray:
            paths, listed = [folder / f"{name}.bin" for name in names], {w: w for w in kept}
            spaces = [
                Space.of_files(p.stem, listed, p, over_texts and refits_path(p)) for p in paths
            ]
            return relative_scores(score_pairs(Panel(spaces, Design(**study.design))))[0]

        agreement = spearmanr(ranking("early", "late"), ranking("one", "two"), nan_policy="omit")[0]
        top = {kept[row] for row in ranking("one", "changed").argsort()[:CHANGED]}
        print(
            f"{method}, {len(kept)} words, {'with' if over_texts else 'without'} halves: the lists "
            f"correlate {agreement:.3f}; {len(top & {*changed})} of {CHANGED} changed words lead"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("claim", choices=["families", "words"])
    parser.add_argument("corpora", nargs="*", metavar="PATH")
    parser.add_argument("--method", choices=["glove", "svd"], default="svd")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if options.claim == "families":
            families(Path(name))
        else:
            words(Path(name), *options.corpora, options.method)
