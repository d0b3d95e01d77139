import numpy as np
import pytest
from scipy.spatial.distance import pdist

from semkin.rsa import shuffles
from semkin.rsa.space import unit_rows


@pytest.mark.parametrize("score", [0.3, 0.6])
def test_the_estimate_spares_the_product_and_loses_no_hit(score, monkeypatch):
    """The second language's draws range from unrelated to the first's to almost the same."""
    random, products = np.random.default_rng(1), []
    first = random.normal(size=(900, 128))
    draws = [share * first + random.normal(size=first.shape) for share in np.linspace(0, 3, 16)]
    first, *draws = (unit_rows(rows, "cosine").astype(np.float32) for rows in (first, *draws))
    scores = [np.corrcoef(pdist(first, "cosine"), pdist(own, "cosine"))[0, 1] for own in draws]
    exact = shuffles._Draw.covariation
    monkeypatch.setattr(shuffles._Draw, "covariation", lambda *a: products.append(1) or exact(*a))

    streams = {"a": iter([first] * len(draws)), "b": iter(draws)}
    [hits] = shuffles.count_hits(streams, {("a", "b"): score}, len(draws))

    assert 0 < hits == sum(own >= score for own in scores) <= len(products) < len(draws)
