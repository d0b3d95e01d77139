import numpy as np
import pytest

from semkin.planning.provenance import shareable
from semkin.report.findings import cautions, findings
from semkin.report.latex import latex
from semkin.report.layout import lay_out
from semkin.report.naming import Look

LOOK = Look(["en", "fr", "de"])


def pair(a, b, adjusted, similarity=0.5):
    numbers = {
        "adjusted": adjusted,
        "adjusted_low": adjusted - 0.05,
        "adjusted_high": adjusted + 0.05,
    }
    numbers |= {"similarity": similarity, "ci_low": 0, "ci_high": 1, "words": 300}
    return {"language_a": a, "language_b": b} | {key: str(value) for key, value in numbers.items()}


def chance(level, *others):
    return [{"language_a": "en", "language_b": b, "adjusted_by_chance": str(level)} for b in others]


def test_findings_rest_on_the_adjusted_score_and_on_tests():
    tables = {
        "similarity": [
            pair("en", "fr", 0.4, 0.1),
            pair("en", "de", 0.38, 0.9),
            pair("fr", "de", 0.01),
        ],
        "chance": [
            *chance(0, "fr", "de"),
            {"language_a": "fr", "language_b": "de", "adjusted_by_chance": "0"},
        ],
        "tree": [{"left": "en", "right": "fr", "support": "0.6"}, {}],
        "differences": [
            {"score": "adjusted", "first": first, "second": second, "p_holm": p}
            for first, second, p in (
                ("en fr", "en de", "0.4"),
                ("en fr", "fr de", "0.01"),
                ("en de", "fr de", "0.01"),
            )
        ],
        "group_differences": [
            {
                "score": "adjusted",
                "first": "between A and B",
                "second": "within B",
                "difference": "-0.2",
                "p_holm": "0.01",
            }
        ],
    }
    text = " ".join(findings(tables, LOOK))
    assert "2 of the 3 pairs" in text
    assert (
        "en–fr scores highest, at 0.400 (0.350 to 0.450), though it cannot be told from 1 of"
        in text
    )
    assert "fr–de scores lowest, at 0.010 (-0.040 to 0.060), and differs from every other" in text
    assert "The mean within B is 0.200 above the mean between A and B." in text
    assert "No cluster" in text
    assert "for these corpora and vectors" in text
    tables["similarity"] = [pair("en", "fr", 0.01, 0.5), pair("en", "de", 0.0, 0.6)]
    assert "highest" not in " ".join(findings(tables, LOOK))
    tables = {"similarity": [pair("en", "fr", 0.2)], "chance": chance(0.19, "fr")}
    assert "cannot be told from chance" in next(findings(tables, LOOK))


@pytest.mark.parametrize(
    ("tokens", "noise", "origin", "expected"),
    [
        (2000, 1.5, "trained", []),
        (2100, 1.5, "trained", ["fr has 2.1 times the words of en"]),
        (2000, 0.2, "trained", ["en–fr look like parallel text"]),
        (2000, 1.5, "ready-made", ["mixes trained and ready-made vectors (de)"]),
    ],
)
def test_cautions(tokens, noise, origin, expected):
    random = np.random.default_rng(1)
    lengths = random.lognormal(5, 1, 100)
    sketches = {
        "en": dict(enumerate(lengths)),
        "fr": dict(enumerate(lengths * random.lognormal(0, noise, 100))),
    }
    tables = {
        "similarity": [pair("en", "fr", 0.4)],
        "chance": chance(0, "fr"),
        "corpora": [
            {"language": c, "source": "files", "tokens": n, "stop_words": "9"}
            for c, n in (("en", 1000), ("fr", tokens))
        ],
        "vectors": [{"language": "de", "origin": origin, "frequency": "count", "dimensions": "9"}],
    }
    found = list(cautions(tables, sketches, LOOK))
    assert all(part in sentence for part, sentence in zip(expected, found, strict=True))


def test_latex_has_the_papers_figure_and_keeps_names_text():
    look = Look(["de", "fr", "tr"], {"fr": r"\input{x} 50% & $"})
    lines = latex(
        lay_out("similarity", [pair("fr", "tr", 0.2), pair("fr", "de", 0.3)], look)
    ).splitlines()
    assert lines[0] == r"\begin{tabular}{lrrrr}"
    assert lines[4].startswith(r"de--\textbackslash{}input\{x\} 50\% \& \$ & 300 & 0.300 (")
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
