import re
from itertools import permutations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import synthetic
from semkin.analyses.atlas.mantel import mantel_tests
from semkin.analyses.atlas.tree import Clade, grow_tree, lay_out_map, newick
from semkin.rsa.scores import Scores, score_pairs


def scored(sizes, **options):
    panel = synthetic.panel(synthetic.families(sizes, **options), draws=999)
    return panel, score_pairs(panel)


def members(clade):
    return frozenset(f"{clade.left} {clade.right}".split())


def test_the_tree_finds_the_families_and_doubts_the_order_within_them():
    panel, scores = scored((4, 2))
    clades = grow_tree(scores)
    support = {members(clade): clade.support for clade in clades}
    codes = list(panel.spaces)
    assert [support.pop(frozenset(clade)) for clade in (codes[:4], codes[4:], codes)] == [1, 1, 1]
    assert max(support.values()) < 0.95
    between = [scores[a, b]["adjusted"][0] for a in codes[:4] for b in codes[4:]]
    assert clades[-1].distance == pytest.approx(1 - np.mean(between))


def test_chance_clusters_seldom_get_strong_support():
    firsts = [grow_tree(scored((3,), seed=seed, concepts=60)[1])[0].support for seed in range(40)]
    assert np.mean(np.array(firsts) >= 0.95) <= 0.1


def test_newick():
    clades = [
        Clade("it", "es", 0.4, 0.874, "adjusted"),
        Clade("pt-BR", "it es", 0.6, 1, "adjusted"),
    ]
    assert re.sub(r"0+(?=[,)])", "", newick(clades)) == "(pt-BR:0.3,(it:0.2,es:0.2)87:0.1);\n"


@pytest.mark.parametrize("languages", [2, 6])
def test_the_map_keeps_distances_that_fit_in_a_plane(languages):
    panel, distances = (
        scored((languages,))[0],
        pdist(np.random.default_rng(1).random((languages, 2))),
    )
    scores = {
        p: {"adjusted": np.array([1 - d])} for p, d in zip(panel.pairs, distances, strict=True)
    }
    places = lay_out_map(Scores(panel, scores))
    assert pdist([place[1:3] for place in places]) == pytest.approx(distances)
    assert places[0].explained == pytest.approx(1)


def test_mantel_against_every_permutation_and_relatedness_that_explains_it_all():
    panel, scores = scored((3, 3))
    codes, family = list(panel.spaces), np.repeat([0, 1], 3)
    geography = squareform(pdist((4 * family + np.random.default_rng(2).random(6))[:, None]))
    ours = [1 - scores[pair]["adjusted"][0] for pair in panel.pairs]
    for groups, allowed in (
        ({}, 720),
        ({"a": codes[:3], "b": codes[3:]}, 36),
        ({"a": codes[:3]}, 6),
    ):
        orders = [list(o) for o in permutations(range(6))]
        orders = [
            o
            for o in orders
            if not groups or (max(o[:3]) < 3 and (len(groups) > 1 or o[3:] == [3, 4, 5]))
        ]
        null = np.array([np.corrcoef(ours, squareform(geography[o][:, o]))[0, 1] for o in orders])
        _, test = mantel_tests(scores, {"km": geography}, groups)
        assert len(orders) == allowed
        assert test.r == pytest.approx(null[0])
        assert test.p == pytest.approx(np.mean(null >= null[0]))
        assert test.lowest_p == 1 / allowed
        assert ("ignores relatedness" in test.permuted) == (not groups)


@pytest.mark.parametrize("draws", [5, 22, 23, 999])
def test_mantels_p_is_never_below_the_lowest_that_it_states(draws):
    panel = synthetic.panel(synthetic.families((2, 1, 1)), draws=draws)
    scores = score_pairs(panel)
    same = squareform([1 - scores[pair]["adjusted"][0] for pair in panel.pairs])
    codes = list(panel.spaces)
    for groups, orders in (({}, 24), ({"a": codes[::2], "b": codes[1::2]}, 4)):
        _, test = mantel_tests(scores, {"same": same}, groups)
        assert test.p >= test.lowest_p == 1 / min(orders, 1 + draws)
        assert test.p == test.lowest_p or draws < orders - 1


def test_without_frequencies_the_atlas_rests_on_the_plain_score():
    panel = synthetic.panel(synthetic.families((2, 2)), counts={"qab": None})
    scores = score_pairs(panel)
    first = grow_tree(scores)[0]
    assert first.score == "similarity"
    assert first.distance == min(
        1 - pair_scores["similarity"][0] for pair_scores in scores.by_pair.values()
    )
    assert [test.score for test in mantel_tests(scores, {"km": np.eye(4)}, {})] == ["similarity"]


def test_mantel_leaves_out_a_language_that_has_no_distances():
    panel, scores = scored((3, 2))
    geography = squareform(pdist(np.random.default_rng(2).random((5, 2))))
    geography[1], geography[:, 1] = np.nan, np.nan
    ours = np.array([1 - scores[pair]["adjusted"][0] for pair in panel.pairs])
    theirs = geography[np.triu_indices(5, 1)]
    _, test = mantel_tests(scores, {"km": geography}, {})
    assert (test.languages, test.lowest_p) == (4, 1 / 24)
    assert test.r == pytest.approx(np.corrcoef(ours[theirs > 0], theirs[theirs > 0])[0, 1])
