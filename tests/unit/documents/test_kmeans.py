"""k-means against scikit-learn's, from the same seed."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from semkin.documents.paper import kmeans


def reference(rows, clusters, seed, init="k-means++"):
    with threadpool_limits(1):
        return KMeans(clusters, init=init, n_init=1, random_state=seed).fit_predict(rows).tolist()


@pytest.mark.parametrize("seed", range(4))
def test_the_clusters_are_scikit_learns(monkeypatch, seed):
    monkeypatch.setattr(kmeans, "_BATCH", 128)
    random = np.random.default_rng(seed)
    kept = random.random((600, 20)) < random.random((600, 1)) ** 2
    rows = csr_array(random.random(kept.shape, np.float32) * kept)
    ours = kmeans.KMeans(rows)
    for clusters in (3, 30, 1):
        assert ours.cluster(clusters, seed).tolist() == reference(rows, clusters, seed)


def test_an_empty_cluster_takes_the_furthest_row(monkeypatch):
    rows = np.random.default_rng(1).random((50, 4), np.float32)
    monkeypatch.setattr(kmeans.KMeans, "_first_centres", lambda *_: [0, 1, 1])
    expected = reference(csr_array(rows), 3, 1, rows[[0, 1, 1]])
    assert kmeans.KMeans(csr_array(rows)).cluster(3, 1).tolist() == expected
    assert set(expected) == {0, 1, 2}


def test_equal_rows_share_a_cluster_when_too_few_are_distinct():
    rows = csr_array(np.eye(3, dtype=np.float32)[[0, 1, 2] * 3] / 3)
    labels = kmeans.KMeans(rows).cluster(7, 1).tolist()
    assert labels == labels[:3] * 3
    assert len(set(labels)) == 3
