from itertools import combinations

from semkin.analyses.method.findings import survivors
from semkin.presentation.naming import Look

CODES = ["en", "fr", "es"]
PAIRS = list(combinations(CODES, 2))


def scores(method, values):
    return [
        {"method": method, "language_a": a, "language_b": b}
        | {"adjusted": f"{v}", "adjusted_low": f"{v - 0.05}", "adjusted_high": f"{v + 0.05}"}
        for (a, b), v in zip(PAIRS, values, strict=True)
    ]


def differences(values):
    return [
        {"score": "adjusted", "first": " ".join(p), "second": " ".join(q)}
        | {"difference": f"{x - y}", "p_holm": "0.001" if abs(x - y) > 0.05 else "0.5"}
        for (p, x), (q, y) in combinations(zip(PAIRS, values, strict=True), 2)
    ]


def tree(values):
    a, b = PAIRS[values.index(max(values))]
    (rest,) = {*CODES} - {a, b}
    clades = [(a, b), (f"{a} {b}", rest)]
    return [{"left": left, "right": right, "support": "1"} for left, right in clades]


def found(glove, svd, tokens=("100", "100", "100")):
    tables = {
        "similarity": scores("", glove),
        "method": scores("glove", glove) + scores("svd", svd),
    }
    tables["corpora"] = [
        {"language": c, "tokens": n, "documents": n} for c, n in zip(CODES, tokens, strict=True)
    ]
    for prefix, values in (("", glove), ("method_", svd)):
        tables |= {f"{prefix}differences": differences(values), f"{prefix}tree": tree(values)}
    return " ".join(survivors(tables, {code: {} for code in CODES}, Look(CODES)))


def test_findings_that_survive():
    text = found([0.3, 0.32, 0.5], [0.2, 0.21, 0.4])
    for part in ("every pair that is above chance survives", "fr–es still scores highest"):
        assert part in text
    assert "2 of 2 survive, with none reversed. Clusters that survive: fr and es." in text


def test_findings_that_do_not():
    text = found([0.3, 0.32, 0.5], [0.5, 0.01, 0.2])
    assert "the likeness of en–es does not survive" in text
    assert "en–fr then scores highest, not fr–es." in text
    assert "1 of 2 survive, with 1 reversed. Clusters that do not survive: fr and es." in text


def test_what_the_findings_do_not_claim_is_not_checked():
    assert "highest" not in found([0.3, 0.31, 0.32], [0.2, 0.3, 0.4])
    unequal = found([0.3, 0.32, 0.5], [0.2, 0.21, 0.4], ("100", "100", "300"))
    assert "differ in size" in unequal
    assert "highest" not in unequal
