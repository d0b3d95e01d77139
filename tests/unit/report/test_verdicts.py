"""Which checks a finding survives, on scores whose answers are known."""

from itertools import combinations

import pytest

from semkin.analyses import all_analyses
from semkin.analyses.analysis import Run
from semkin.analyses.similarity.findings import findings
from semkin.analyses.verdicts import Check, Trial
from semkin.presentation.naming import Look

CODES = ["en", "fr", "es"]
LOOK = Look(CODES, groups={"R": ["fr", "es"], "G": ["en"]})
USUAL = [0.3, 0.32, 0.5]  # Of en–fr, en–es and fr–es.
LIKENESS, HIGHEST = "the likeness of en–fr, en–es and fr–es", "that fr–es scores highest"
APART, CLUSTER = "that en stands apart", "the cluster of fr and es"
GAPS, GROUP = (
    "the differences between pairs",
    "that the mean within R is above the mean between R and G",
)


def scores(values, codes=CODES, **others):
    return [
        {"language_a": a, "language_b": b, "tokens": "50", **others}
        | {"adjusted": f"{v}", "adjusted_low": f"{v - 0.05}", "adjusted_high": f"{v + 0.05}"}
        for (a, b), v in zip(combinations(codes, 2), values, strict=True)
    ]


def rankings(values, prefix=""):
    """A difference passes its test if it is over 0.05, and the top pair makes a cluster."""

    def tests(means):
        return [
            {"score": "adjusted", "first": a, "second": b, "difference": f"{x - y}"}
            | {"p_holm": "0.001" if abs(x - y) > 0.05 else "0.5"}
            for (a, x), (b, y) in combinations(means.items(), 2)
        ]

    pairs = dict(zip(map(" ".join, combinations(CODES, 2)), values, strict=True))
    top = max(pairs, key=pairs.get)
    clades = [top.split(), (top, *{*CODES} - {*top.split()})]
    return {
        f"{prefix}differences": tests(pairs),
        f"{prefix}group_differences": tests(
            {"within R": values[2], "between R and G": (values[0] + values[1]) / 2}
        ),
        f"{prefix}tree": [{"left": a, "right": b, "support": "1"} for a, b in clades],
    }


def verdicts(analysis, more, usual=USUAL, tokens=(100, 100, 100)):
    """By each check's id and each claim's name, the outcome with its note."""
    tables = {"similarity": scores(usual), **rankings(usual)}
    tables["vectors"] = [{"language": code, "frequency": "count"} for code in CODES]
    tables["corpora"] = [
        {"language": c, "tokens": n, "documents": n} for c, n in zip(CODES, tokens, strict=True)
    ]
    run = Run(tables | more, LOOK, corpora={code: {"sketch": {}} for code in CODES})
    claims = [s.claim for s in findings(run.tables, {}, LOOK) if getattr(s, "claim", None)]
    return {
        check.id: {
            claim.name: f"{verdict.outcome.name} {verdict.note}".strip()
            for claim in claims
            if (verdict := check.judge(claim))
        }
        for check in all_analyses()[analysis].checks(run)
    }


def by_svd(values, usual=USUAL, more=None, **options):
    tables = {"method": scores(usual, method="glove") + scores(values, method="svd")}
    tables |= rankings(values, "method_") | (more or {})
    return verdicts("method", tables, usual, **options)["second-method"]


def test_findings_that_survive_a_second_method():
    found = by_svd([0.2, 0.21, 0.4])
    assert set(found.values()) == {"SURVIVED"}
    assert {LIKENESS, HIGHEST, APART, CLUSTER, GAPS, GROUP} < found.keys()


def test_findings_that_do_not():
    found = by_svd([0.5, 0.01, 0.2])
    assert found[LIKENESS] == "PARTLY not for en–es"
    assert found[HIGHEST] == "FAILED en–fr then scores highest"
    assert found[APART] == "FAILED es then averages lowest"
    assert found[GAPS] == "PARTLY 1 of 2 hold"
    assert (found[CLUSTER], found[GROUP]) == ("FAILED", "FAILED")


def test_a_check_with_tests_asks_for_more_than_the_order():
    found = by_svd([0.3, 0.32, 0.34])
    assert found[HIGHEST] == "PARTLY it can no longer be told from en–es and en–fr"
    assert found[APART].startswith("PARTLY")
    assert (found[GAPS], found[CLUSTER], found[GROUP]) == ("FAILED",) * 3


def test_a_place_that_is_lost_to_a_tie_partly_survives():
    assert by_svd([0.25, 0.2, 0.4])["that en–fr scores lowest"] == "PARTLY en–es then scores lowest"


def test_what_the_findings_do_not_claim_is_not_checked():
    assert [*by_svd([0.2, 0.3, 0.4], [0.3, 0.31, 0.32])] == [LIKENESS]
    untested = scores(USUAL)
    untested[2]["p_frequency"] = "0.4"  # The top pair fails its test, so nothing is ranked.
    assert [*by_svd(USUAL, more={"similarity": untested})] == ["the likeness of en–fr and en–es"]


def control(**conditions):
    return [
        row
        for name, values in conditions.items()
        for row in scores(values, condition=name.replace("_", " "))
    ]


def test_ranks_of_unequal_corpora_are_checked_only_where_sizes_are_equal():
    tables = {
        "equal_size": control(whole=USUAL, equal_size=USUAL),
        **rankings(USUAL, "equal_size_"),
    }
    tables |= {name: control(one=USUAL, two=USUAL) for name in ("seeds", "sets")}
    found = verdicts("controls", tables, tokens=(100, 100, 300))
    assert [HIGHEST in found[name] for name in ("equal_size", "seeds", "sets")] == [0, 0, 1]
    assert [*by_svd(USUAL, more=tables, tokens=(100, 100, 300))] == [LIKENESS]


def test_each_control_is_judged_by_its_own_condition():
    other = [0.6, 0.3, 0.1]
    tables = {
        "floor": control(real=USUAL, shuffled=[0.25, 0, 0]),
        "ceiling": control(same=USUAL, no_shared_topic=other, shared_topics=USUAL),
        "curve": control(quarter=other, half=USUAL, whole=other),
        "seeds": control(seed_1=other, seed_2=USUAL, seed_3=other, standard_deviation=other),
    }
    found = verdicts("controls", tables)
    assert found.pop("floor") == {LIKENESS: "PARTLY not for en–fr"}
    for claim in (CLUSTER, GROUP):
        assert [each[claim] for each in found.values()] == [
            *("FAILED", "SURVIVED", "PARTLY not by seed 3")
        ]


def test_the_top_pair_says_how_far_it_falls_without_alike_spellings():
    changes = [
        {"adjusted_change": f"{v}", "adjusted_change_low": f"{v - 0.02}"}
        | {"adjusted_change_high": f"{v + 0.02}"}
        for v in (-0.01, 0, -0.07)
    ]
    own = map(dict.__or__, scores(USUAL, concepts="pair"), changes)
    tables = {"spelling": [*own, *scores([0.3, 0.32, 0.43], concepts="common")]}
    tables["measures"] = scores(USUAL, measure="pearson") + scores([3, 2, 1], measure="cka")
    found = verdicts("measures", tables)
    assert found["spelling"][HIGHEST] == "SURVIVED it falls by 0.070"
    assert found["spelling"]["that en–fr scores lowest"] == "SURVIVED"
    assert found["other-measures"][HIGHEST] == "FAILED en–fr then scores highest"


@pytest.mark.parametrize(("kin", "outcome"), [(0.1, "SURVIVED"), (0, "FAILED")])
def test_among_many_languages_a_cluster_is_checked_by_its_excess(kin, outcome):
    """The levels of a and b then fall so far that their pair scores lowest."""
    codes = list("abcdefghij")
    pairs = list(combinations(codes, 2))
    rows = scores([0.5 + 0.2 * (pair == ("a", "b")) for pair in pairs], codes)
    tables = {"similarity": [row | {"excess": float(row["adjusted"]) - 0.5} for row in rows]}
    clades = ("a", "b"), ("a b", " ".join(codes[2:]))
    tables["tree"] = [{"left": a, "right": b, "support": "1"} for a, b in clades]
    tables |= {"levels": [{"score": "excess"}], "corpora": [], "vectors": []}
    _, cluster, *_ = findings(tables, {}, Look(codes))
    level = dict.fromkeys(codes, 0.8) | {"a": 0.3, "b": 0.3}
    again = {f"{a} {b}": level[a] * level[b] for a, b in pairs}
    again["a b"] += kin or -0.01
    assert Check("", "", {"": Trial(scores=again)}).judge(cluster.claim).outcome.name == outcome
