from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from semkin.analyses.differences.columns import difference_table
from semkin.analyses.similarity import SIMILARITY
from semkin.analyses.similarity.cautions import cautions, is_parallel
from semkin.analyses.similarity.findings import findings
from semkin.analyses.similarity.overview import overview
from semkin.presentation.naming import ADJUSTED, Look
from semkin.report.latex import latex
from semkin.report.provenance import shareable
from semkin.text.tokenizer import AS_WRITTEN

LOOK = Look(["en", "fr", "de"], groups={"A": ["de"], "B": ["en", "fr"]})


def pair(a, b, adjusted, similarity=0.5):
    numbers = {
        "adjusted": adjusted,
        "adjusted_low": adjusted - 0.05,
        "adjusted_high": adjusted + 0.05,
    }
    numbers |= {"similarity": similarity, "ci_low": 0, "ci_high": 1, "words": 300}
    return {"language_a": a, "language_b": b} | {key: str(value) for key, value in numbers.items()}


def difference(first, second, gap, p, score="adjusted"):
    return {"score": score, "first": first, "second": second, "difference": gap, "p_holm": p}


def corpus(language, tokens=1000, documents=100, **others):
    sizes = {"tokens": str(tokens), "documents": str(documents), "stop_words": "9"}
    return {"language": language, "source": "files", **sizes, **others}


def origin(language, origin="trained", frequency="count"):
    made = {"origin": origin, "frequency": frequency, "dimensions": "9", "refitted": "texts"}
    return {"language": language, **made}


def sketches(noise):
    random = np.random.default_rng(1)
    lengths = random.lognormal(5, 1, 100)
    return {c: dict(enumerate(lengths * random.lognormal(0, noise, 100))) for c in LOOK.order}


def tree(a, b, c, support="0.99"):
    joins = (a, b, support), (f"{a} {b}", c, "1")
    return [dict(zip(("left", "right", "support"), own, strict=True)) for own in joins]


@pytest.fixture
def tables():
    return {
        "similarity": [
            pair("en", "fr", 0.4, 0.1),
            pair("en", "de", 0.38, 0.9),
            pair("fr", "de", 0.01),
        ],
        "tree": tree("en", "fr", "de"),
        "differences": [
            difference("en fr", "en de", "0.02", "0.4"),
            difference("en fr", "fr de", "0.39", "0.01"),
            difference("en de", "fr de", "0.37", "0.01"),
        ],
        "group_differences": [difference("between A and B", "within B", "-0.2", "0.01")],
        "corpora": list(map(corpus, LOOK.order)),
        "vectors": list(map(origin, LOOK.order)),
    }


def found(tables, noise=1.5):
    return " ".join(findings(tables, sketches(noise), LOOK.of_run(tables)))


def test_periods_lead_with_whether_they_differ_and_are_not_called_alike():
    codes, look = ("en-a", "en-b"), Look(["en-a", "en-b"])
    tables = {"similarity": [pair(*codes, 0.4)], "corpora": list(map(corpus, codes))}
    tables["vectors"] = list(map(origin, codes))
    assert "`change` tests whether" in next(findings(tables, {}, look))
    test = {"p": "0.3", "p_holm": "0.3", "least_p": "0.0001", "words": "900"}
    first, *rest = findings(tables | {"change_periods": [pair(*codes, 0) | test]}, {}, look)
    assert first == "en-a and en-b cannot be told apart (p = 0.3)."
    assert "above chance" not in " ".join(rest)


def test_findings_rest_on_the_adjusted_score_and_on_tests(tables):
    text = found(tables)
    assert "2 of the 3 pairs" in text
    assert (
        "en–fr scores highest, at 0.400 (0.350 to 0.450), though it cannot be told from en–de"
        in text
    )
    assert "fr–de scores lowest, at 0.010 (-0.040 to 0.060), and differs from every other" in text
    assert "The mean within B is 0.200 above the mean between A and B." in text
    assert "would recur: en and fr (99%)." in text
    assert "No cluster" in found(tables | {"tree": tree("en", "fr", "de", "0.6")})
    del tables["tree"], tables["differences"]
    assert "that rank is untested" in found(tables)
    assert "highest" not in found(
        tables | {"similarity": [pair("en", c, 0.01) for c in ("fr", "de")]}
    )


@pytest.mark.parametrize(
    ("adjusted", "p", "verdict"),
    [
        (0.2, "0.001", "clearly above chance"),
        (0.2, "", "clearly above chance"),
        (0.2, "0.39", "tests disagree"),
        (0.04, "0.001", "tests disagree"),
        (0.04, "0.39", "cannot be told from chance"),
    ],
)
def test_a_pair_is_called_alike_or_not_only_if_its_test_agrees(tables, adjusted, p, verdict):
    tests = {"p_nht1": p and "0.001", "p_frequency": p}
    assert verdict in found(tables | {"similarity": [pair("en", "fr", adjusted) | tests]})
    text = found(tables | {"similarity": [pair("en", c, adjusted) | tests for c in ("fr", "de")]})
    assert ("all 2 pairs arrange their words alike" in text) == ("clearly" in verdict)
    assert ("For en–fr and en–de the interval and the tests" in text) == ("disagree" in verdict)


@pytest.mark.parametrize(
    ("p_values", "apart"), [(("0.01", "0.01"), True), (("0.01", "0.4"), False)]
)
def test_a_language_stands_apart_only_if_tests_set_it_apart_from_each(tables, p_values, apart):
    tables["similarity"] = [pair("en", "fr", 0.5), pair("en", "de", 0.3), pair("fr", "de", 0.2)]
    tables["differences"] = [
        difference("en fr", other, "0.2", p)
        for other, p in zip(("fr de", "en de"), p_values, strict=True)
    ]
    sentence = "de stands apart. Its pairs average 0.250, against 0.500"
    assert (sentence in found(tables)) == apart


def test_a_language_with_one_close_relative_does_not_stand_apart(tables):
    scores = {"en fr": 0.9, "en it": 0.3, "fr it": 0.3, "de it": 0.6, "en de": 0.1, "fr de": 0.1}
    tables["similarity"] = [pair(*name.split(), score) for name, score in scores.items()]
    tables["differences"] = [
        difference(a, b, str(scores[a] - scores[b]), "1" if scores[a] == scores[b] else "0.01")
        for a, b in combinations(scores, 2)
    ]
    text = " ".join(findings(tables, sketches(1.5), Look([*LOOK.order, "it"])))
    assert "en–fr scores highest" in text
    assert "stands apart" not in text


def test_no_rank_or_cluster_is_named_against_the_tests_of_differences(tables):
    tables["differences"][1]["p_holm"] = "0.06"
    assert "No pair stands out as the highest: even en–fr" in found(tables)
    assert "fr–de scores lowest" in found(tables)
    assert "no test of a difference bears out" in found(tables)
    tables["differences"][2]["p_holm"] = "0.06"
    assert "No two pairs can be told apart" in found(tables)
    assert "highest" not in found(tables)


@pytest.mark.parametrize(
    ("german", "noise", "ranked"),
    [
        (corpus("de", 1500), 1.5, True),
        (corpus("de", 1510), 1.5, False),
        (corpus("de", 500), 1.5, False),
        (corpus("de", 500), 0.1, True),  # A translation, into a language of fewer words.
        (corpus("de", 500, documents=50), 0.1, False),  # Half of one.
    ],
)
def test_corpora_of_unequal_size_are_not_ranked(tables, german, noise, ranked):
    tables["corpora"][2] = german
    text = found(tables, noise)
    assert [part in text for part in ("highest", "Clusters", "The mean")] == [ranked] * 3
    assert ("add `equal_size`" in text) != ranked


def test_unequal_corpora_are_ranked_by_the_control_of_equal_size(tables):
    tables["corpora"][2] = corpus("de", 500)
    cut = pair("en", "fr", 0.2), pair("en", "de", 0.1), pair("fr", "de", 0.35)
    rows = {"whole": tables["similarity"], "equal size": cut}
    tables["equal_size"] = [
        row | {"condition": name, "tokens": "500"} for name, own in rows.items() for row in own
    ]
    tables["equal_size_tree"] = tree("fr", "de", "en")
    tables["equal_size_differences"] = [difference("en de", "fr de", "-0.25", "0.001")]
    text = found(tables)
    assert "rests on the control `equal_size`" in text
    assert "fr–de scores highest, at 0.350" in text
    assert "would recur: fr and de (99%)." in text
    assert "The mean" not in text


def test_the_first_picture_ranks_only_what_the_findings_may(tables):
    tables["similarity"][2] = pair("fr", "de", 0.9)

    def drawn(unequal):
        picture = overview(tables, LOOK, unequal=unequal)
        return picture.basis, [bar.score for bar in picture.bars]

    assert drawn(False) == ("whole", [0.9, 0.4, 0.38])
    assert drawn(True) == ("unranked", [0.4, 0.38, 0.9])
    cut = pair("en", "fr", 0.2), pair("en", "de", -0.2), pair("fr", "de", 0.35)
    tables["equal_size"] = [row | {"condition": "equal size"} for row in cut]
    assert drawn(True) == ("equal size", [0.35, 0.2, -0.2])
    assert overview(tables, LOOK, unequal=True).bars[-1][2:] == (4, 20, 0, 8)


def test_a_cluster_of_most_languages_is_named_by_those_outside_it(tables):
    look = Look([*LOOK.order, *"abcdef"])
    tables["tree"] = tree("en fr", "a b c d e f", "de")
    del tables["differences"]
    assert "would recur: all but de (99%)." in " ".join(findings(tables, sketches(1.5), look))


def test_without_frequencies_findings_rest_on_the_plain_score_and_say_so(tables):
    tables["vectors"][2] = origin("de", "ready-made", "unknown")
    for record in tables["similarity"]:
        record |= {"ci_low": "0.05"} | dict.fromkeys(ADJUSTED * (record["language_b"] == "de"), "")
    text = found(tables)
    assert text.startswith("The word frequencies of de are not known, so these findings rest on")
    assert "en–de scores highest, at 0.900" in text
    assert "frequency is taken out" not in text


def test_no_finding_rests_on_a_language_that_alone_has_no_lemmas(tables):
    for record, lemmas in zip(tables["corpora"], ("simplemma", "kiwi", "unavailable"), strict=True):
        record["lemmas"] = lemmas
    assert not any(part in found(tables) for part in ("highest", "lowest", "Clusters", "The mean"))
    look = LOOK.of_run(tables)
    assert SIMILARITY.lay_out(tables["similarity"], look).rows[1][0] == "en–de*"
    assert "The words of de* were taken as written" in " ".join(cautions(tables, {}, look))
    assert not LOOK.of_run({"corpora": [corpus(own, lemmas=own) for own in AS_WRITTEN]}).marked


@pytest.mark.parametrize(
    ("noise", "german", "expected"),
    [
        (1.5, "trained", []),
        (0.2, "trained", ["en–fr, en–de and fr–de look like translations"]),
        (
            1.5,
            "ready-made",
            ["mixes trained and ready-made vectors (de)", "For de, the text behind"],
        ),
    ],
)
def test_cautions(tables, noise, german, expected):
    tables["vectors"][2] = origin("de", german)
    *sentences, last = cautions(tables, sketches(noise), LOOK)
    assert "Another kind of text" in last
    assert all(part in sentence for part, sentence in zip(expected, sentences, strict=True))


def test_latex_has_the_papers_figure_and_keeps_names_text():
    look = Look(["de", "fr", "tr"], {"fr": r"\input{x} 50% & $"})
    lines = latex(
        SIMILARITY.lay_out([pair("fr", "tr", 0.2), pair("fr", "de", 0.3)], look)
    ).splitlines()
    assert lines[0] == r"\begin{tabular}{lrrrr}"
    assert lines[4].startswith(r"de--\textbackslash{}input\{x\} 50\% \& \$ & 0.300 (")
    assert lines[4].endswith(r" & 0.562 \\")
    assert lines[5].endswith(r" &  \\")


def test_a_report_holds_no_contact_or_password():
    wikipedia = {"contact": "me@mail.example", "base_url": "https://me:secret@mirror.example/dumps"}
    settings = {"wikipedia": wikipedia, "vectors": "http://host.example/{language}.vec?key=secret"}
    assert shareable(settings | {"lexicon": "/home/me/words.tsv"}) == {
        "lexicon": "words.tsv",
        "wikipedia": {"base_url": "https://mirror.example/dumps"},
        "vectors": "http://host.example/{language}.vec",
    }


def test_a_difference_is_shown_once_with_its_direction_and_verdict():
    tests = [
        difference("en fr", "de en", gap, p, score) | {"ci_low": "-0.3", "ci_high": "-0.1"}
        for gap, p, score in (("-0.2", "0.01", "adjusted"), ("-0.15", "0.2", "similarity"))
    ]
    look = LOOK.in_full()
    assert difference_table("differences").lay_out(tests, look).rows == [
        ["English–German", "is above", "English–French", "0.200 (0.100 to 0.300)", "0.01"]
    ]
    (row,) = difference_table("differences").lay_out(tests, replace(look, score="similarity")).rows
    assert row[1] == "cannot be told from"


def test_only_the_lowest_possible_p_value_is_marked():
    tested = pair("en", "it", 0.3) | {"p_frequency": "0.000999001", "p_nht1": "0.00199800"}
    (row,) = SIMILARITY.lay_out([tested], Look(["en", "it"], lowest_p=1 / 1001)).rows
    assert (row[2], row[-1]) == ("0.001†", "0.002")


def test_languages_and_varieties_have_their_names():
    look = Look(["en-KJV", "pt-BR", "qaa-old", "de"], {"de": "Deutsch"}).in_full()
    assert [*look.names.values()] == ["English (KJV)", "Brazilian Portuguese", "qaa-old", "Deutsch"]


def test_corpora_that_are_only_both_sorted_by_length_are_no_translations():
    first, second = (dict(enumerate(sorted(own.values()))) for own in [*sketches(2).values()][:2])
    assert not is_parallel(first, second)


def test_nothing_is_ranked_if_the_highest_score_fails_its_test(tables):
    tables["similarity"][0]["p_frequency"] = "0.35"
    text = found(tables)
    assert "No pairs are ranked" in text
    assert "scores highest" not in text
