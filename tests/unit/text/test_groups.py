import numpy as np
import pytest

import pipeline
import synthetic
from semkin.analyses.controls.cutting import Corpus
from semkin.analyses.controls.design import Cut
from semkin.text import groups
from semkin.text.groups import TextGroups
from semkin.text.stream import Stream, build_stream
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import END, tokenize_files


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(groups, "_PIECE", 41)


def tokenize(folder, texts, seed=0):
    """Each file repeats a word of its own over several lines."""
    random, names = np.random.default_rng(seed), [synthetic.word("en", n) for n in range(texts)]
    for name in names:
        (folder / f"{name}.txt").write_text(f"{name} {name}.\n" * random.integers(2, 20))
    files = [folder / f"{name}.txt" for name in random.permutation(names)]
    tokenize_files(files, folder / "tokens", Tokenizer("en"))
    return folder / "tokens"


def dealt(tokens):
    """The words of each group."""
    words = np.array(list(build_stream([tokens], stream := f"{tokens}.stream", min_count=1)[0]))
    found = TextGroups(Stream(stream), 1)
    ids, numbers = map(np.concatenate, zip(*found.pieces(), strict=True))
    return found, [set(words[ids[(numbers == n) & (ids != END)]]) for n in range(found.number)]


@pytest.mark.parametrize("texts", [3, 7, 25])
def test_whole_texts_are_dealt_evenly_and_alike_in_a_translation(tmp_path, texts):
    found, members = dealt(tokenize(tmp_path, texts))
    sizes = list(map(len, members))
    assert (len(sizes), sum(sizes), found.in_blocks) == (min(texts, 10), texts, False)
    assert max(sizes) - min(sizes) <= 1
    assert dealt(tokenize(tmp_path, texts, seed=1))[1] == members
    *refits, first, second = found.refits
    every = list(range(len(sizes)))
    assert sorted(group for kept in refits for group in {*every} - {*kept}) == every
    assert first + second == every


def test_one_long_text_is_cut_into_consecutive_blocks(tmp_path):
    words = [synthetic.word("en", n) for n in range(199)]
    ranked = list(pipeline.build(tmp_path, [" ".join(words)])[0])
    found = TextGroups(Stream(tmp_path / "stream"), 1)
    counts = found.write([1, 2], tmp_path / "part")
    assert found.in_blocks
    assert pipeline.as_documents(Stream(tmp_path / "part").ids, ranked) == [words[20:60]]
    assert {ranked[rank] for rank in np.flatnonzero(counts)} == {*words[20:60]}


def test_the_halves_of_the_ceiling_are_those_of_the_groups_and_keep_their_texts(tmp_path):
    found, members = dealt(tokens := tokenize(tmp_path, 8))
    for number, half in enumerate(found.refits[-2:], 1):
        Corpus([tokens], None, {}).write_cut(Cut(number, 2, 9999), 1, tmp_path / "cut")
        assert dealt(tmp_path / "cut")[1] == [members[group] for group in half]
