"""A tree and a map of languages, from one minus their scores."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage, optimal_leaf_ordering
from scipy.spatial.distance import squareform

from semkin.rsa.geometry import Matrix
from semkin.rsa.panel import Score
from semkin.rsa.randomness import random_stream
from semkin.rsa.scores import Scores

REPLICATES = 1000


class Clade(NamedTuple):
    """Two sets of languages that join at `distance`, each written with spaces between codes."""

    left: str
    right: str
    distance: float
    support: float
    score: Score


class Place(NamedTuple):
    """`explained` is the share of the squared distances that the map's two axes hold."""

    language: str
    x: float
    y: float
    explained: float


def grow_tree(scores: Scores) -> list[Clade]:
    """Average linkage (UPGMA) on the panel's score of kinship. The last clade is the root.

    A clade's support is the share of trees that have it, among those of scores that are drawn
    with the jackknife's errors over concepts and texts.
    """
    panel = scores.panel
    score, languages = panel.kinship, list(panel.spaces)
    drawn = scores.replicates(score, REPLICATES, random_stream(panel.design.seed, "trees"))
    seen = Counter(
        frozenset(left + right)
        for replicate in (1 - drawn).clip(0)
        for left, right in _joins(languages, linkage(replicate, "average"))
    )
    distances = 1 - scores.values(score)
    tree = optimal_leaf_ordering(linkage(distances.clip(0), "average"), distances.clip(0))
    return [
        Clade(" ".join(a), " ".join(b), height, seen[frozenset(a + b)] / REPLICATES, score)
        for (a, b), height in zip(_joins(languages, tree), tree[:, 2].tolist(), strict=True)
    ]


def _joins(languages: Sequence[str], tree: Matrix) -> list[tuple[list[str], list[str]]]:
    members, joins = [[language] for language in languages], []
    for left, right in tree[:, :2].astype(int).tolist():
        joins.append((members[left], members[right]))
        members.append(members[left] + members[right])
    return joins


def newick(clades: Sequence[Clade]) -> str:
    """Paths between languages add up to their clade's distance. Support is in percent."""
    built: dict[str, tuple[str, float]] = {}
    for clade in clades:
        height = clade.distance / 2
        children = (built.get(name, (name, 0.0)) for name in (clade.left, clade.right))
        text = "({})".format(",".join(f"{child}:{height - low:.6f}" for child, low in children))
        built[f"{clade.left} {clade.right}"] = f"{text}{round(100 * clade.support)}", height
    return f"{text};\n"


def lay_out_map(scores: Scores) -> list[Place]:
    """Classical scaling. Each axis points to its furthest language, which settles its sign."""
    panel, kinship = scores.panel, scores.values(scores.panel.kinship)
    # An excess has no top, as a score has in 1, so the closest pair is put a little way apart.
    top = kinship.max() + kinship.std() if panel.kinship == "excess" else 1
    squares = squareform(top - kinship) ** 2
    squares -= squares.mean(axis=0)
    values, vectors = np.linalg.eigh((squares.mean(axis=1, keepdims=True) - squares) / 2)
    values = values.clip(0)
    axes = (vectors * np.sqrt(values))[:, :-3:-1]
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])
    explained = float(values[-2:].sum() / values.sum()) if values.any() else 1.0
    return [
        Place(code, x, y, explained)
        for code, (x, y) in zip(panel.spaces, axes.tolist(), strict=True)
    ]


def clustered_scores(clades: Sequence[Clade], scores: Scores) -> list[dict[str, object]]:
    """The rows of a square matrix of the tree's scores, in its order."""
    codes = f"{clades[-1].left} {clades[-1].right}".split()
    cells = dict(
        zip(map(frozenset, scores.by_pair), scores.values(clades[-1].score).tolist(), strict=True)
    )
    return [{"language": a, **{b: cells.get(frozenset((a, b))) for b in codes}} for a in codes]
