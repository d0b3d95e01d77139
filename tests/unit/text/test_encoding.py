from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semkin.text.encoding import MAX_CHUNK_CHARACTERS, Encoder, is_unbroken
from semkin.text.hashing import HashNumbering
from semkin.text.numbering import DictNumbering
from semkin.text.tokenizer import Tokenizer

# Long strings that differ in one byte anywhere, beside ones that start or end as others do.
NEAR_TWINS = st.builds(
    lambda a, b, c: b"a" * a + b + b"a" * c,
    *[st.integers(0, 20), st.sampled_from([b"", b"b", b"\0", b"\xff"]), st.integers(0, 20)],
)
LINES = st.lists(
    st.lists(NEAR_TWINS | st.binary(max_size=4), max_size=12).map(b" ".join), max_size=4
)


@pytest.mark.parametrize("kind", [DictNumbering, HashNumbering])
@given(
    calls=st.lists(LINES.map(lambda lines: b"".join(line + b"\n" for line in lines)), max_size=6)
)
def test_strings_are_numbered_by_their_first_use(kind, calls):
    numbering, known = kind(), []
    for text in calls:
        numbers, ends, new = numbering.number(text)
        fresh = [string for string in dict.fromkeys(text.split()) if string not in known]
        known += fresh
        assert new == b"".join(string + b"\n" for string in fresh)
        assert numbers.tolist() == list(map(known.index, text.split()))
        assert ends.tolist() == list(accumulate(len(s.split()) for s in text.split(b"\n")[:-1]))


@pytest.mark.parametrize("large", [False, True])
@given(batches=st.lists(st.lists(st.text("ab- \n\0\x1c\xa0é語𝒜\ud800"), max_size=4), max_size=4))
def test_texts_get_the_ids_of_their_words_and_no_chunk_is_split_twice(large, batches):
    def words(text):
        return text.replace("-", " ").split()

    def split(chunks):
        asked.extend(chunks)
        return [" ".join(words(chunk)) for chunk in chunks]

    encoder, asked = Encoder(lambda words: [word == "a" for word in words], large), []
    for texts in batches:
        ids, ends = encoder.encode(encoder.number(texts, split))
        found = [[encoder.words[n] for n in ids[a:b]] for a, b in pairwise([0, *ends])]
        assert found == [[word for word in words(text) if word != "a"] for text in texts]
    assert len(set(asked)) == len(asked)
    assert len(set(encoder.words)) == len(encoder.words)


@pytest.mark.parametrize("before", [0, 1, 49_998, 49_999, 50_000, 99_999])
def test_the_longest_chunk_is_allowed_wherever_it_stands(before):
    text = " " * before + "x" * MAX_CHUNK_CHARACTERS
    assert not is_unbroken(f"{text} y")
    assert is_unbroken(f"{text}x y")
    assert not is_unbroken(f"{text}x".replace("x", "語"))


@given(
    tokenizer=st.builds(Tokenizer, st.sampled_from(["en", "uk", "zh"]), st.booleans()),
    chunks=st.lists(st.text("aIiЖї1'(.\u0301\u212b\xa0語", max_size=4)),
)
def test_the_quick_way_to_a_chunks_forms_gives_the_same(tokenizer, chunks):
    assert [forms.split() for forms in tokenizer.spaced_forms(chunks)] == [
        *map(tokenizer.forms, chunks)
    ]


@pytest.mark.parametrize("after", ["", "…"])
def test_a_latin_capital_in_a_ukrainian_word_is_repaired_beside_any_mark(after):
    assert Tokenizer("uk").words(f"ЛЬВ\N{LATIN CAPITAL LETTER I}В{after}") == ["львів"]
