import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semkin.io.decimals import format_rows


def check(values, separator, places):
    rows = values.tolist()
    lines = ["".join(f"{separator}{value:.{places}f}" for value in row) + "\n" for row in rows]
    assert list(format_rows(values, separator, places)) == lines


@pytest.mark.parametrize("kind", [np.float32, np.float64])
@pytest.mark.parametrize(("separator", "places"), [(" ", 6), ("\t", 8), (",", 1)])
def test_numbers_are_printed_as_python_prints_them(kind, separator, places):
    random = np.random.default_rng(1)
    values = random.standard_normal((500, 7)) * 10 ** random.uniform(-10, 1.3, (500, 1))
    check(values.astype(kind), separator, places)
    halves = (random.integers(-(10 ** (places + 1)), 10 ** (places + 1), 500) + 0.5) / 10**places
    edges = np.array([*halves, 10 - 0.5 / 10**places, 10, 0.0, -0.0, 1 / 128], kind)[:, None]
    for near in (edges, np.nextafter(edges, kind(20)), np.nextafter(edges, kind(-20))):
        check(near, separator, places)


@given(st.lists(st.floats() | st.floats(-11, 11), max_size=4), st.integers(1, 8))
def test_any_float_is_printed_as_python_prints_it(row, places):
    check(np.array([row]), " ", places)
