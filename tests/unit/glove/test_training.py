import numpy as np
import pytest

import synthetic
from pipeline import build, count, dense
from semkin.glove import checkpoints, cpu
from semkin.glove.cpu import tile_order
from semkin.glove.kernel import train_tile
from semkin.glove.parameters import Parameters
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import CELL, BlockLayout
from semkin.glove.training import train_model
from semkin.glove.vectors import Glove
from semkin.io import store
from semkin.io.errors import UserError
from semkin.vectors.word_vectors import Vectors
from stanford import ScaledCounts, Stanford, finished_cost, rdm_correlation, train_as_stanford

RECIPE = Recipe(dimensions=20, epochs=6, x_max=10, learning_rate=0.05, seed=1)


@pytest.fixture
def tiles(tmp_path):
    build(tmp_path, synthetic.documents("en"))
    return count(tmp_path)


def bits(model):
    return [array.tobytes() for block in model.blocks() for array in block], model.costs


def test_a_seed_gives_the_same_bits_on_any_number_of_threads(tiles):
    results = [bits(train_model(tiles, RECIPE, threads=threads)) for threads in (1, 2, 3, 16)]
    assert all(result == results[0] for result in results)
    assert bits(train_model(tiles, RECIPE._replace(seed=2))) != results[0]


def test_tiles_converge_as_well_as_a_full_shuffle(tiles):
    recipe, counts = RECIPE._replace(epochs=200), dense(tiles)
    cells = np.array([(*place, counts[*place]) for place in np.argwhere(counts)], CELL)
    np.random.default_rng(1).shuffle(cells)
    plain = Stanford(Parameters(BlockLayout(len(counts), 1), recipe.dimensions, recipe.seed))
    for _ in range(recipe.epochs):
        shuffled_cost = plain.update(cells, recipe) / len(cells)
    tiled = train_model(tiles, recipe)
    assert tiled.costs[-1] == pytest.approx(shuffled_cost, rel=0.03)
    cost = finished_cost(tiled, tiles, recipe.x_max)
    assert cost < tiled.costs[0] / 4


@pytest.mark.parametrize(("factor", "correlation"), [(1, 0.999), (100, 0.999), (10_000, 0.99)])
def test_training_ends_where_stanfords_update_does(tiles, tmp_path, factor, correlation):
    tiles, recipe = ScaledCounts([tmp_path / "0.counts"], factor), Recipe(300, 50, 100, 0.05, 1)
    ours, theirs = train_model(tiles, recipe), train_as_stanford(tiles, recipe)
    cost = finished_cost(theirs, tiles, recipe.x_max)
    assert finished_cost(ours, tiles, recipe.x_max) == pytest.approx(cost, rel=0.005)
    assert rdm_correlation(ours, theirs) >= correlation


def test_each_epoch_visits_every_tile_once_in_a_new_order():
    first, second = (list(tile_order(7, 1, epoch)) for epoch in (1, 2))
    assert sorted(first) == sorted(second) == list(np.ndindex(7, 7))
    assert first != second


def test_vectors_belong_to_their_words_and_survive_saving(tmp_path):
    vocabulary, _ = build(tmp_path, synthetic.documents("en"), min_count=20)
    count(tmp_path)
    trained = Glove([tmp_path / "0.counts"], vocabulary, RECIPE._replace(epochs=50)).vectors()
    trained.save(tmp_path / "vectors.bin")
    vectors = Vectors.load(tmp_path / "vectors.bin")
    assert dict(zip(vectors.words, vectors.counts, strict=True)) == vocabulary
    assert np.array_equal(vectors.values, trained.values)
    assert vectors.facts["device"] == "cpu"
    topic = {synthetic.word("en", c): c % synthetic.TOPICS for c in range(synthetic.CONCEPTS)}
    topics = np.array([topic[word] for word in vectors.words])
    nearest = (np.corrcoef(vectors.values) - np.eye(len(topics))).argmax(axis=1)
    assert np.mean(topics[nearest] == topics) > 0.95


def test_divergence_is_an_error(tiles):
    with pytest.raises(UserError, match=r"diverged in epoch 1.*learning_rate"):
        train_model(tiles, RECIPE._replace(learning_rate=50))


def test_an_unknown_device_is_an_error(tiles):
    with pytest.raises(UserError, match=r"no device 'gpu'.*cpu or cuda"):
        train_model(tiles, RECIPE, device="gpu")


def test_no_counts_is_an_error(tmp_path):
    build(tmp_path, ["one", "word", "a", "line"])
    with pytest.raises(UserError, match="No two words"):
        train_model(count(tmp_path), RECIPE)


@pytest.fixture
def interrupted(tiles, tmp_path, monkeypatch):
    """The checkpoint of a run that was stopped in the middle of its fourth epoch."""
    monkeypatch.setattr(checkpoints, "WORK_PER_SAVE", 0)
    calls = iter(range(int(3.5 * tiles.layout.blocks**2)))

    def failing(*arguments):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return train_tile(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(cpu, "train_tile", failing)
        with pytest.raises(KeyboardInterrupt):
            train_model(tiles, RECIPE, threads=2, checkpoint=tmp_path / "checkpoint")
    return tmp_path / "checkpoint"


def test_a_resumed_run_equals_an_unbroken_one(tiles, interrupted, caplog):
    with caplog.at_level("INFO", "semkin"):
        resumed = train_model(tiles, RECIPE, checkpoint=interrupted)
    assert "resuming after epoch 3" in caplog.text
    assert bits(resumed) == bits(train_model(tiles, RECIPE))


def test_a_checkpoint_of_version_1_resumes_with_the_mean_of_each_vectors_sums(tiles, tmp_path):
    random = np.random.default_rng(1)
    rows = random.uniform(1, 2, (16, 15, 64)).astype(np.float32)
    biases = random.uniform(1, 2, (2, 8, 15, 2)).astype(np.float32)
    with store.write(tmp_path / "checkpoint", store.Format("checkpoint", 1)) as saved:
        saved.append("rows", rows)
        saved.append("biases", biases)
        identity = {"corpus": tiles.source["corpus"], "window": 5, "words": 120, "blocks": 8}
        identity |= {"dimensions": 20, "epochs": 1, "x_max": 10, "learning_rate": 0.05, "seed": 1}
        saved.facts |= {"identity": identity, "costs": [0.5]}
    model = train_model(tiles, RECIPE._replace(epochs=1), checkpoint=tmp_path / "checkpoint")
    found, rows = Stanford(model), rows.reshape(2, 120, 64)
    assert model.costs == [0.5]
    np.testing.assert_array_equal(found.weights, rows[..., :20])
    np.testing.assert_allclose(found.sums[..., 0], rows[..., 32:52].mean(axis=-1), rtol=1e-6)
    np.testing.assert_array_equal(found.biases, biases.reshape(2, 120, 2))


@pytest.mark.parametrize("change", ["seed", "x_max", "window", "corpus", "damage"])
def test_a_foreign_checkpoint_is_never_used(tiles, interrupted, tmp_path, change):
    recipe = RECIPE._replace(**{change: 7}) if change in Recipe._fields else RECIPE
    if change == "corpus":
        build(tmp_path, [" ".join(sorted(text.split())) for text in synthetic.documents("en")])
    if change == "damage":
        interrupted.write_bytes(interrupted.read_bytes()[:-20])
    tiles = count(tmp_path, window=4 if change == "window" else 5)
    found = train_model(tiles, recipe, checkpoint=interrupted)
    assert bits(found) == bits(train_model(tiles, recipe))
