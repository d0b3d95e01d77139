"""The paper's interval: a pair's scores on many random subsamples of the concepts."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from semkin.rsa.correlation import pearson
from semkin.rsa.geometry import Geometry
from semkin.rsa.panel import Design, LanguagePair, Panel
from semkin.rsa.randomness import random_stream
from semkin.rsa.results import Arrays, Results


def draw_subsamples(concepts: int, design: Design) -> NDArray[np.bool_]:
    """A row for each draw, which marks `fraction` of the concepts."""
    size = min(max(round(design.fraction * concepts), 4), concepts - 1)
    marks = np.tile(np.arange(concepts) < size, (design.draws, 1))
    return random_stream(design.seed, "subsets").permuted(marks, axis=1)


def subsample_pairs(panel: Panel, pairs: Sequence[LanguagePair]) -> Results:
    """Under "subsamples": their scores' mean, standard deviation, and 2.5% and 97.5% points."""
    everywhere = np.ones(len(panel.concepts), bool)
    all_masks = draw_subsamples(len(everywhere), panel.design)
    whole = cache(lambda code: Geometry(panel.rows(code, "similarity"), all_masks))

    def summarise(pair: LanguagePair) -> Arrays:
        if (keep := panel.shared(pair)).all():
            x, y = map(whole, pair)
        else:
            masks = draw_subsamples(int(keep.sum()), panel.design)
            x, y = (Geometry(panel.rows(code, "similarity")[keep], masks) for code in pair)
        scores = pearson(x.sizes * (x.sizes - 1) / 2, [*x.sums, *y.sums, x.cross_sums(y)])
        scores = np.sort(scores[np.isfinite(scores)])
        ends = (scores[math.ceil(len(scores) * share / 1000) - 1] for share in (25, 975))
        return {"subsamples": np.array([scores.mean(), scores.std(ddof=1), *ends])}

    return dict(zip(pairs, panel.map(summarise, pairs, "pairs subsampled"), strict=True))
