"""The statistics on real text: the sample, with the bundled lexicon and smaller vectors."""

from dataclasses import replace

import numpy as np
import pytest

from project import TABLE, Project
from semkin.api import compare, train
from semkin.glove.parameters import Parameters
from semkin.glove.tiles import Tiles
from semkin.io.files import read_json
from semkin.planning import needs
from semkin.readers.sample import write_sample
from semkin.rsa.contrasts import differences, single_pairs
from semkin.rsa.jackknife import estimate
from semkin.rsa.panel import SCORES, Design, Panel
from semkin.rsa.permutations import permutation_tests
from semkin.rsa.scores import score_pairs
from semkin.rsa.space import Space

PAIR = "0", "1"
CONFIG = {"languages": ["fr", "es", "de"], "glove": {"dimensions": 64, "epochs": 25}}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    project = Project(
        tmp_path_factory.mktemp("empty"), CONFIG | {"statistics": {"draws": 199, "texts": False}}
    )
    project.run(TABLE, "results/corpora.tsv")
    return project


@pytest.fixture(scope="module")
def spaces(sample):
    return [Space.load(sample / f"results/languages/{c}/space.bin") for c in CONFIG["languages"]]


def test_real_text_passes_the_frequency_controls(sample):
    assert "come from the sample" in sample.output
    assert [row["documents"] for row in sample.records("results/corpora.tsv")] == ["1189"] * 3
    for record in sample.records():
        assert int(record["words"]) > 400
        assert float(record["adjusted_low"]) > 0.15
        assert float(record["p_frequency"]) == 1 / 200


def test_the_estimates_of_size_are_enough_and_not_far_too_much(sample):
    sample.run("results/languages/fr/rdm.tsv")
    facts, dimensions = read_json(sample / "results/languages/fr/corpus.json"), 64
    counts = sample / "results/work/fr/counts/0-of-1.bin"
    tiles, concepts = Tiles([counts]), int(sample.records()[0]["words"])
    model = Parameters(tiles.layout, dimensions, seed=1)
    estimated_and_real = [
        (needs.distinct_words(facts["tokens"], 5), facts["vocabulary"]),
        (needs.counts_disk_mb(facts["tokens"], 15), counts.stat().st_size / 1e6),
        (needs.model_mb(facts["vocabulary"], dimensions), 2 * model.words.vectors.nbytes / 1e6),
        (
            needs.rdm_disk_mb(concepts),
            (sample / "results/languages/fr/rdm.tsv").stat().st_size / 1e6,
        ),
    ]
    for estimated, real in estimated_and_real:
        assert real <= estimated <= 10 * real


def test_shuffled_text_passes_the_papers_tests_but_not_the_controls(sample):
    sample.run("results/controls/floor.tsv")
    floor = [
        r for r in sample.records("results/controls/floor.tsv") if r["condition"] == "shuffled"
    ]
    assert len(floor) == 3
    assert all(abs(float(record["adjusted"])) < 0.05 for record in floor)
    files = {c: sample / f"results/languages/{c}.shuffled/vectors.bin" for c in CONFIG["languages"]}
    for row in compare(files, sample / "results/concepts.tsv", draws=199).table():
        assert row.p_nht1 == 1 / 200
        assert row.p_frequency > 1 / 200


def panel_of(spaces, *rows, seed=0):
    labels = list(map(str, range(len(rows[0]))))
    taken = (
        replace(spaces[n].take(chosen), language=str(n), concepts=labels)
        for n, chosen in enumerate(rows)
    )
    return Panel(taken, Design("correlation", 39, 0.8, seed))


def test_the_intervals_cover_the_scores_of_all_real_words_from_a_few(spaces):
    random, words, found = np.random.default_rng(1), np.arange(len(spaces[0].concepts)), []
    truth = score_pairs(panel_of(spaces, words, words), [PAIR])[PAIR]
    for _ in range(600):
        rows = random.choice(words, 30, replace=False)
        found.append(score_pairs(panel_of(spaces, rows, rows), [PAIR])[PAIR])
    for score in SCORES:
        value, low, high = np.transpose([estimate(scores[score]) for scores in found])
        assert value.mean() == pytest.approx(truth[score][0], abs=0.02)
        assert 0.91 <= np.mean((low <= truth[score][0]) & (truth[score][0] <= high)) <= 0.98


def test_the_pairing_tests_hold_their_level_on_real_vectors_paired_at_random(spaces):
    random, p_values = np.random.default_rng(3), []
    for seed in range(400):
        rows = (random.choice(len(spaces[0].concepts), 60, replace=False) for _ in PAIR)
        tests = permutation_tests(panel_of(spaces, *rows, seed=seed), [PAIR])[PAIR]
        p_values.append([tests["p_nht1"][0], tests["p_frequency"][0]])
    assert np.mean(np.array(p_values) <= 0.05, axis=0) == pytest.approx([0.05, 0.05], abs=0.03)
    assert np.mean(p_values, axis=0) == pytest.approx([0.5, 0.5], abs=0.06)


def test_the_test_of_a_difference_holds_its_level_on_real_vectors(spaces):
    """Two languages swap a random half of their words, so neither is closer to the third."""
    first, second, third = spaces
    values, total = np.vstack([second.values, third.values]), len(first.concepts)
    mixed = [first, *[Space("", first.concepts * 2, None, values)] * 2]
    random, p_values = np.random.default_rng(4), []
    for _ in range(400):
        rows, swapped = random.choice(total, 80, replace=False), total * random.integers(2, size=80)
        panel = panel_of(mixed, rows, rows + swapped, rows + total - swapped)
        pairs = panel.pairs[:2]
        (test,) = differences(score_pairs(panel, pairs), single_pairs(pairs))
        p_values.append(test.p)
    assert 0.02 <= np.mean(np.array(p_values) <= 0.05) <= 0.085


def test_each_second_translation_is_nearest_to_its_own_language(tmp_path):
    second = {"en-KJV": "en", "fr-Ostervald": "fr", "de-Schlachter": "de"}
    vectors = {}
    for code in sorted([*second, *second.values(), "es"]):  # Each lemmatiser is loaded once.
        write_sample(code, tmp_path / f"{code}.jsonl")
        options = {"method": "svd", "lemmas": True, "dimensions": 64}
        vectors[code] = train(tmp_path / f"{code}.jsonl", code, **options)
    rows = compare(vectors, draws=2).table(tests=False)
    for code, base in second.items():
        best = max((row for row in rows if code in row[:2]), key=lambda row: row.adjusted)
        assert {best.language_a, best.language_b} == {code, base}
