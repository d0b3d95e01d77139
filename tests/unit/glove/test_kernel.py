import os
import subprocess
import sys

import numpy as np
import pytest
from llvmlite.binding import get_host_cpu_features

from semkin.glove.kernel import train_tile
from semkin.glove.parameters import Parameters
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import CELL, BlockLayout
from stanford import Stanford


@pytest.mark.parametrize("dimensions", [3, 16, 300])
@pytest.mark.parametrize(
    "cells",
    [
        [(1, 2, 7.5)],
        [(1, 2, 5000)],
        [(0, 1, 40), (0, 2, 0.1), (1, 2, 150), (1, 2, 9), (2, 0, 1), (0, 1, 60)] * 3,
    ],
    ids=["one", "full weight", "shared rows"],
)
def test_updates_equal_stanfords_with_one_sum_for_each_vector(dimensions, cells):
    random, recipe = np.random.default_rng(1), Recipe(dimensions, 1, 100, 0.05, 1)
    model = Parameters(BlockLayout(3, 1), dimensions, seed=1)
    for block in model.blocks():
        block.vectors[:, :dimensions] = random.normal(0, dimensions**-0.3, (3, dimensions))
        for name in ("bias", "bias_sum", "vector_sum"):
            block.scalars[name] = random.uniform(1, 2, 3)
        block.measure_lengths()
    reference, cost = Stanford(model), 0
    for cell in cells:
        cost += reference.update([cell], recipe)
        reference.share_sums()
    untrained = sum(min(1, count / 100) ** 0.75 * np.log(count) ** 2 / 2 for *_, count in cells)

    found = train_tile(np.array(cells, CELL), *model.blocks(), recipe)

    assert found == pytest.approx((cost, untrained), rel=1e-5)
    reference.assert_equals(model, 2e-6)
    assert not any(block.vectors[:, dimensions:].any() for block in model.blocks())


@pytest.mark.slow
@pytest.mark.parametrize("features", ["", "+avx,+avx2,+fma"], ids=["generic", "AVX2"])
def test_the_kernel_is_right_on_older_processors(tmp_path, features):
    if features and not get_host_cpu_features().get("avx2"):
        pytest.skip("this processor has no AVX2")
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": features}
    generic["NUMBA_CACHE_DIR"] = tmp_path
    test = f"{__file__}::test_updates_equal_stanfords_with_one_sum_for_each_vector"
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", test], env=os.environ | generic, check=True
    )


def test_starting_values_are_stanfords():
    model = Parameters(BlockLayout(2000, 4), 10, seed=1)
    for side in (model.words, model.contexts):
        for values in (model.vectors(side), model.biases(side)):
            assert 0.049 < -values.min() <= 0.05001
            assert 0.049 < values.max() <= 0.05001
        assert (side.scalars["vector_sum"] == 1).all()
        assert (side.scalars["bias_sum"] == 1).all()
