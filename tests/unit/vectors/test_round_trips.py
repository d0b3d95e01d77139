"""Whatever is written is read back, wherever the blocks of reading happen to end."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semkin.io.errors import UserError
from semkin.readers.vectors import limits
from vector_files import binary_file, fasttext_file, random_values, text_file

LETTERS = st.characters(codec="utf-8", min_codepoint=33, exclude_characters="\ufeff")
WORD = st.one_of(
    st.text(LETTERS, min_size=1, max_size=8),
    st.from_regex(r"[a-zé]{1,5}( [a-zé.]{1,9}| [0-9]{1,2}){1,2}", fullmatch=True),
    st.sampled_from(["the", "1990", "3.14", "nan", "</s>", ".\xa0.", "\x85", "\u2028"]),
    st.sampled_from([b"caf\xe9", b"\xd0"]),
)
BLOCKS = st.sampled_from([1, 7, 64, 333, limits.BLOCK_BYTES])


@st.composite
def cases(draw):
    words = draw(st.lists(WORD, min_size=1, max_size=12))
    values = random_values(len(words), draw(st.integers(8, 20)), draw(st.integers(0, 1000)))
    wanted = [word for word in draw(st.lists(st.sampled_from(words))) if isinstance(word, str)]
    return words, values, [*wanted, "not there"], draw(st.integers(0, 13))


def expected_rows(words, wanted, top):
    return [
        row
        for row, word in enumerate(words)
        if isinstance(word, str) and words.index(word) == row and (row < top or word in wanted)
    ]


def check(read, data, case, block, tolerance=0):
    words, values, wanted, top = case
    with patch.object(limits, "BLOCK_BYTES", block):
        excerpt = read(data, wanted, top)
    rows = expected_rows(words, wanted, top)
    assert excerpt.words == [words[row] for row in rows]
    assert (excerpt.ranks - 1).tolist() == rows
    np.testing.assert_allclose(excerpt.values, values[rows], rtol=0, atol=tolerance, strict=True)
    assert excerpt.rows == len(words)
    assert excerpt.skipped == sum(isinstance(word, bytes) for word in words[:top])


@given(
    cases(),
    BLOCKS,
    st.fixed_dictionaries(
        {
            "header": st.booleans(),
            "separator": st.sampled_from([" ", "\t", "  "]),
            "end": st.sampled_from(["\n", " \n", "\r\n", " \r\n", "\n\n", "\r\n \r\n"]),
            "number": st.sampled_from(["%.9g", "%+.9E"]),
        }
    ),
    st.sampled_from([b"", b"\xef\xbb\xbf", b"\n"]),
    st.booleans(),
)
def test_text(read, case, block, style, opening, last_line_feed):
    words, values, *rest = case
    # Alone, a headerless "flight 93" cannot be told from "flight" with one more dimension.
    words, values = [*words, "plain"], np.vstack([values, values[:1]])
    data = opening + text_file(words, values, **style)
    check(read, data if last_line_feed else data.rstrip(), (words, values, *rest), block)


@given(cases(), BLOCKS, st.sampled_from([b"", b"\n"]))
def test_word2vec_binary(read, case, block, end):
    check(read, binary_file(*case[:2], end), case, block)


def fasttext_vector(word, row, matrix, words, shortest, longest):
    rows, marked = [row], f"<{word}>"
    for length in range(shortest, longest + 1) if word != "</s>" else ():
        for start in range(len(marked) - length + 1):
            if length > 1 or 0 < start < len(marked) - 1:
                code = 2166136261
                for byte in marked[start : start + length].encode():
                    code = (code ^ (byte if byte < 128 else byte | 0xFFFFFF00)) * 16777619 % 2**32
                rows.append(words + code % (len(matrix) - words))
    return matrix[rows].mean(axis=0)


@given(cases(), BLOCKS, st.integers(1, 40), st.integers(1, 4), st.integers(0, 6), st.booleans())
def test_fasttext(read, case, block, buckets, shortest, longest, supervised):
    words, values, *rest = case
    matrix = np.vstack([values, random_values(buckets, values.shape[1], seed=1)])
    data = fasttext_file(words, matrix, (shortest, longest), ["__label__a"] * supervised)
    means = [
        fasttext_vector(word, row, matrix, len(words), shortest, longest)
        for row, word in enumerate(words)
    ]
    check(read, data, (words, np.array(means), *rest), block, tolerance=1e-6)


@pytest.mark.parametrize(
    ("write", "spare"),
    [
        (lambda words, values: binary_file(words, values, b""), 0),
        (binary_file, 1),  # The last line feed.
        (lambda words, values: fasttext_file(words[:2], values), 0),
        (lambda words, values: text_file(words, values, number="%+.3f"), 5),  # "+0" is a number.
    ],
)
def test_a_file_cut_anywhere_is_refused(read, write, spare):
    data = write(["one", "two", "three"], random_values(3, 4))
    for size in range(len(data) - spare):
        with pytest.raises(UserError):
            read(data[:size])
    assert read(data[: len(data) - spare]).words[:2] == ["one", "two"]
