import numpy as np

from semkin.report.naming import Look
from semkin.report.scores import draw_similarity

COLUMNS = "similarity", "ci_low", "ci_high", "adjusted", "adjusted_low", "adjusted_high"


def test_bars_and_intervals_are_the_tables():
    values = {"fr": [0.5, 0.4, 0.6, 0.3, 0.2, 0.45], "de": [0.2, 0.1, 0.3, -0.1, -0.2, 0.0]}
    records = [
        {"language_a": "en", "language_b": code, "words": "9"}
        | dict(zip(COLUMNS, map(str, row), strict=True))
        for code, row in values.items()
    ]
    (axes,) = draw_similarity(records, Look(["en", "fr", "de"])).axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["en–fr", "en–de"]
    assert [bar.get_height() for bar in axes.patches] == [0.5, 0.2, 0.3, -0.1]
    ends = [segment[:, 1] for lines in axes.collections for segment in lines.get_segments()]
    np.testing.assert_allclose(ends, [[0.4, 0.6], [0.1, 0.3], [0.2, 0.45], [-0.2, 0]], atol=1e-9)
