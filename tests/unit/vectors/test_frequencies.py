"""What is known of the frequencies of ready-made vectors' words."""

from types import SimpleNamespace

import numpy as np
import pytest

import pipeline
import synthetic
from project import ROOT
from semkin.glove.recipe import Recipe
from semkin.glove.vectors import Glove
from semkin.io.errors import UserError
from semkin.vectors import order
from semkin.vectors.counts import WordCounts, check_counts
from semkin.vectors.ready_made import take_vectors
from semkin.vectors.svd import Svd
from semkin.vectors.word_vectors import Vectors

WORDS = [synthetic.word("en", number) for number in range(120)]
COUNTS = 60_000 // np.arange(1, 121)
NOISE = np.random.default_rng(1).normal(size=(120, 8)).astype(np.float32)


@pytest.fixture(scope="module", params=["glove", "svd"])
def trained(request, tmp_path_factory):
    """Of text with topics and Zipf's law. Most words are rare, and so sorted by their spelling."""
    folder, random = tmp_path_factory.mktemp("text"), np.random.default_rng(1)
    words = [synthetic.word("en", n % 500) + "aeiou"[n // 500] for n in random.permutation(1000)]
    weights = [np.where(np.arange(1000) % 10 == t, 30, 1) / np.arange(3, 1003) for t in range(10)]
    texts = [" ".join(random.choice(words, 50, p=p / p.sum())) for p in weights * 50]
    vocabulary, _ = pipeline.build(folder, texts)
    tiles = pipeline.count(folder)
    if request.param == "svd":
        return Svd(tiles, vocabulary, 30, 1).vectors(), words
    return Glove([folder / "0.counts"], vocabulary, Recipe(30, 25, 10, 0.05, 1)).vectors(), words


def test_our_own_sorted_output_is_in_order_of_frequency(trained, tmp_path, caplog):
    vectors, _ = trained
    vectors.save_text(tmp_path / "en.vec")
    found = take_vectors("en", tmp_path / "en.vec", vectors.words[:30])
    assert (found.counts, found.frequency, caplog.text) == (None, "rank", "")
    np.testing.assert_array_equal(found.frequencies, 1 / np.arange(1, len(vectors.words) + 1))


@pytest.mark.parametrize(
    "kind",
    ["alphabetical", "random", "topic", "reversed", "list first", "column", "length", "neighbours"],
)
def test_other_orders_give_no_frequencies(trained, kind, caplog):
    vectors, by_rank = trained
    if kind == "reversed" and "method" in vectors.facts:
        pytest.skip("on so little text, SVD shows the rank of rare words best")
    shuffled = np.random.default_rng(2).permutation(vectors.words).tolist()
    words = {
        "alphabetical": sorted(shuffled),
        "random": shuffled,
        "topic": sorted(shuffled, key=lambda word: by_rank.index(word) % 10),
        "reversed": vectors.words[::-1],
        "list first": list(dict.fromkeys(shuffled[:250] + vectors.words)),
        "column": sorted(shuffled, key=lambda word: vectors.values[vectors.rows[word], 4]),
        "length": sorted(shuffled, key=lambda w: -np.linalg.norm(vectors.values[vectors.rows[w]])),
        "neighbours": [shuffled[0], *(near.word for near in vectors.nearest(shuffled[0], 1000))],
    }[kind]
    given = words, vectors.values[[vectors.rows[word] for word in words]]
    found = take_vectors("en", given, words[:50])
    assert (found.frequency, found.counts, found.frequencies) == ("unknown", None, None)
    assert [line.count("`adjusted`") for line in caplog.messages] == [1]
    assert take_vectors("en", given, words[:50], counts="order").frequency == "rank"


def test_real_counts_win(tmp_path):
    path = synthetic.write_vectors(tmp_path / "en.vec", WORDS, NOISE)
    rows = [[word, str(count)] for word, count in zip(WORDS, COUNTS, strict=True)]
    listed = synthetic.write_rows(tmp_path / "counts", rows[::-1], " ")
    keyed = SimpleNamespace(index_to_key=WORDS, vectors=NOISE, expandos={"count": COUNTS})
    for given, counts in [
        ((WORDS, NOISE, COUNTS), None),
        ((WORDS, NOISE, list(COUNTS)), "order"),
        (Vectors(WORDS, COUNTS, NOISE), "order"),
        (keyed, None),
        (path, listed),
        ((WORDS, NOISE), str(listed)),
    ]:
        found = take_vectors("en", given, WORDS[:30], counts=counts)
        found.save(tmp_path / "saved")
        for loaded in (found, Vectors.load(tmp_path / "saved")):
            assert (loaded.frequency, loaded.counts.tolist()) == ("count", COUNTS.tolist())


def test_the_counts_that_gensim_makes_up_are_not_taken(tmp_path):
    models = pytest.importorskip("gensim.models")
    path = synthetic.write_vectors(tmp_path / "en.vec", WORDS, NOISE)
    assert take_vectors("en", models.KeyedVectors.load_word2vec_format(path), WORDS).counts is None


def test_words_without_a_count_are_left_out_and_other_cases_add_up(tmp_path, caplog):
    (tmp_path / "counts").write_text("a 9\nB 4\nc 3\nD 2\nd 1\ne 0\nab 2\nAB 3\n")
    words = ["a", "b", "d", "e", "Ab", "z"]
    found = take_vectors("en", (words, NOISE[:6]), words[:5], counts=tmp_path / "counts")
    assert (found.words, found.counts.tolist()) == (["a", "b", "d", "Ab"], [9, 4, 1, 5])
    np.testing.assert_array_equal(found.values, NOISE[[0, 1, 2, 4]])
    assert "no count for 1 of the words that are needed, such as 'e'" in caplog.text
    with pytest.raises(UserError, match="no count for 2 of the 3 words"):
        take_vectors("en", (words, NOISE[:6]), ["a", "e", "z"], counts=tmp_path / "counts")


@pytest.mark.parametrize(
    "text",
    [
        'the 1234567\n" 99999\n, 88888\n# 7777\n2024 6666\ncat 1200\n',
        "word\tcount\nthe\t1234567\ncat\t1200\n",
        "1234567 the\n   1200 cat\n",
        "1\tthe\t1234567\n2\tdog\t5000\n3\tcat\t1200\n",
        '"","Word","Freq"\n"1","the",1234567\n"2","cat",1200\n',
        'Counts of my corpus,\n,\nWord,Frequency\nthe,"1,234,567"\n\ncat,"1,200"\nodd,\n',
        "\ufeffWort;Anzahl\r\nthe;1.234.567\r\ncat;1.200\r\n",
        "the 1,234,567\ncat 1,200\n",
        "Counts 2024\nword count\nthe 1234567\ncat 1200\n",
        "pos,word,count,share\nD,the,1234567,0.5\nN,cat,1000,0.1\nV,cat,200,0.1\n",
    ],
)
def test_counts_as_tools_and_people_save_them(tmp_path, text):
    (tmp_path / "counts").write_bytes(text.encode())
    counts = WordCounts.read(tmp_path / "counts").counts
    assert (counts["the"], counts["cat"]) == (1234567, 1200)


def test_grouped_thousands_rates_and_a_total(tmp_path):
    def read(text):
        (tmp_path / "counts").write_text(text)
        return WordCounts.read(tmp_path / "counts").counts

    assert read("the\t7.103\ncat\t12\n") == {"the": 7103, "cat": 12}
    assert read("the\t7.103\ncat\t0.012\n") == {"the": 7.103, "cat": 0.012}
    listed = dict(zip(WORDS, COUNTS.tolist(), strict=True))
    assert read("".join(f"{w};{n}\n" for w, n in (listed | {"Sum": sum(COUNTS)}).items())) == listed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("the\ncat\n", "a word and its count"),
        ("the 0.1 0.5 0.2\ncat 0.3 0.9 0.1\n", "3 columns of numbers"),
        ("word,rank\nthe,1\ncat,2\n", "ranks or ids, but no counts"),
        ("the\t9\ncat\tmany\ndog\t3\nowl\t2\n", "line 2: 'many' is not a number"),
        ("the -2.5\ncat -7.5\n", "line 1.*below zero"),
        ("word,count\nthe,1,234\ncat,12\ndog,11\n", "line 2 has more cells"),
    ],
)
def test_mistakes_in_counts(tmp_path, text, message):
    (tmp_path / "counts").write_text(text)
    with pytest.raises(UserError, match=message):
        WordCounts.read(tmp_path / "counts")


def test_a_missing_file_of_counts_is_refused_at_once():
    check_counts("Order")
    with pytest.raises(UserError, match=r"lost\.txt cannot be read"):
        check_counts("lost.txt")


@pytest.mark.parametrize(
    ("counts", "message"), [(COUNTS[1:], "one number for each"), (COUNTS - 500, "is 0. Give")]
)
def test_mistakes_in_an_array_of_counts(counts, message):
    with pytest.raises(UserError, match=f"the vectors of en: .*{message}"):
        take_vectors("en", (WORDS, NOISE, counts), WORDS)


def test_a_large_source_keeps_one_sample_whatever_else_is_kept(tmp_path):
    words = [f"w{number}" for number in range(60_000)]
    values = np.random.default_rng(1).integers(9, size=(len(words), 3))
    path = synthetic.write_vectors(tmp_path / "en.vec", words, values)
    samples = []
    for given, wanted, top in [(path, ["w59998"], 0), (path, [], 50_000), ((words, values), [], 0)]:
        found = take_vectors("en", given, wanted, top, "order")
        assert {*wanted} <= {*found.words}
        samples.append(found.ranks[found.fit_rows([])].tolist())
        np.testing.assert_array_equal(found.values, values[found.ranks - 1])
    assert samples[0] == samples[1] == samples[2]
    assert samples[0][:20_000] == list(range(1, 20_001))
    assert len(samples[0]) == pytest.approx(20_000 + sum(3000 / np.arange(20_001, 60_001)), abs=2)
    assert len(order.later_ranks()) < 35_000

    counts = 3 * np.arange(1, 60_001)  # The frequent words come last.
    listed = synthetic.write_rows(tmp_path / "n", zip(words, map(str, counts), strict=True))
    for given, table in [(path, listed), ((words, values, counts), None)]:
        found = take_vectors("en", given, [], counts=table)
        assert {*words[-20_000:]} <= {found.words[row] for row in found.fit_rows([])}


@pytest.mark.parametrize(("name", "frequency"), [("", "rank"), ("-unordered", "unknown")])
def test_the_made_up_counts_of_a_released_file_are_dropped(name, frequency):
    vectors = Vectors.load(ROOT / f"tests/data/released/ready-made{name}.bin")
    assert (vectors.counts, vectors.frequency) == (None, frequency)
    assert (vectors.ranks.tolist(), vectors.values.shape) == (list(range(1, 61)), (60, 4))


def test_a_bad_vector_is_blamed_on_its_own_source(tmp_path):
    values = NOISE.copy()
    values[3, 1] = np.inf
    Vectors(WORDS, COUNTS, values).save(tmp_path / "mine.bin")
    for given, name in [
        (tmp_path / "mine.bin", "mine.bin"),
        ((WORDS, values), "of en"),
        (Vectors(WORDS, None, values), "of en"),
    ]:
        with pytest.raises(UserError, match=f"{name}: the vector of '{WORDS[3]}'.*Remove that"):
            take_vectors("en", given, WORDS)
    assert WORDS[3] not in take_vectors("en", (WORDS, values), WORDS[4:]).words


@pytest.mark.parametrize("row", ["{word}\t{n}", "{n} {word}"])
def test_a_vocabularys_ids_or_ranks_are_not_counts(tmp_path, row):
    rows = (row.format(word=word, n=n) for n, word in enumerate(WORDS, 1))
    (tmp_path / "counts").write_text("\n".join(rows))
    with pytest.raises(UserError, match="has ranks or ids, but no counts"):
        check_counts(tmp_path / "counts")


@pytest.mark.parametrize(
    ("words", "counts"), [(["stadt", "tal"], [701, 5]), (["stadt", "Tal"], [1, 5])]
)
def test_vectors_in_lower_case_take_the_counts_of_every_case(tmp_path, words, counts):
    (tmp_path / "counts").write_text("lemma,word,freq\nx,Stadt,700\nx,Tal,5\nx,stadt,1\n")
    found = take_vectors("de", (words, NOISE[:2]), words, counts=tmp_path / "counts")
    assert found.counts.tolist() == counts


def test_a_vector_takes_the_count_of_its_other_spelling_or_of_its_untagged_word(tmp_path):
    (tmp_path / "counts").write_text("Straße 700\nMaße 5\nMasse 3\nTal 2\n", "utf-8")
    words = ["strasse", "Masse", "Tal_NOUN"]
    found = take_vectors("de", (words, NOISE[:3]), words, counts=tmp_path / "counts")
    assert found.counts.tolist() == [700, 3, 2]
