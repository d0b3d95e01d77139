import io

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import synthetic
from semkin.api import compare
from semkin.io.errors import UserError
from semkin.io.tables import print_rows
from semkin.vectors.word_vectors import Vectors
from terminal import semkin

VECTORS = dict(zip(["en", "de", "zh"], synthetic.families((2, 1)).values(), strict=True))
VECTORS["zh"] = VECTORS["zh"][:, :9]
WORDS = {code: [synthetic.word(code, n) for n in range(120)][::-1] for code in VECTORS}
WORDS = {code: [word[::-1] for word in words] for code, words in WORDS.items()}
WORDS["en"][:2] = "the", "null"
ARRAYS = {code: (WORDS[code], VECTORS[code]) for code in VECTORS}
IN_ORDER = dict.fromkeys(VECTORS, "order")
GROUPS = {"near": ["en", "de"], "far": ["zh"]}


@pytest.fixture
def files(tmp_path):
    synthetic.write_rows(
        tmp_path / "words.csv", [list(WORDS), *zip(*WORDS.values(), strict=True)], ";"
    )
    return {
        code: synthetic.write_vectors(tmp_path / code, *given) for code, given in ARRAYS.items()
    }


def test_arrays_files_and_keyed_vectors_give_one_table(files, tmp_path):
    options = {"counts": IN_ORDER, "draws": 20}
    table = compare(ARRAYS, WORDS, **options).table()
    expected = np.corrcoef([pdist(values, "correlation") for values in VECTORS.values()])
    assert [row.similarity for row in table] == pytest.approx(
        expected[np.triu_indices(3, 1)], abs=1e-6
    )
    assert table[0].words == 120  # No stop list applies.
    assert table[0].adjusted > 0.5
    assert compare(files, tmp_path / "words.csv", threads=2, **options).table() == table
    keyed = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(files["de"])
    assert compare(ARRAYS | {"de": keyed}, WORDS, **options).table() == table


def test_rank_stands_in_for_frequency_unless_counts_are_known(tmp_path, caplog):
    by_rank = compare(ARRAYS, WORDS, counts=IN_ORDER, draws=20).table(tests=False)
    assert "rank in the file stands in for word frequency in en, de, zh" in caplog.text
    zipf = 10**12 // np.arange(1, 121)
    for counts, same in ((zipf, True), (np.random.default_rng(1).permutation(zipf), False)):
        Vectors(WORDS["en"], counts, VECTORS["en"]).save(tmp_path / "vectors.bin")
        for given in (tmp_path / "vectors.bin", (*ARRAYS["en"], counts)):
            found = compare(ARRAYS | {"en": given}, WORDS, counts=IN_ORDER, draws=20)
            assert (
                found.table(tests=False)[0].adjusted == pytest.approx(by_rank[0].adjusted)
            ) == same


def test_a_language_without_frequencies_has_no_adjusted_score_in_any_table(caplog):
    found = compare(ARRAYS, WORDS, counts={"en": "order", "de": "order"}, draws=20)
    assert caplog.text.count("`adjusted` and `p_frequency` are empty") == 1
    for table in (found.table(), found.measures()[::5]):
        assert [row.adjusted is None for row in table] == [False, True, True]
    assert [row.p_frequency for row in found.table()] == [1 / 21, None, None]
    assert [row.adjusted is None for row in found.groups(GROUPS)] == [False, True]
    assert {test.score for test in found.differences()} == {"similarity"}
    means = found.words()[:120]
    assert {(row.adjusted, row.relative) for row in means} == {(None, None)}
    assert means == sorted(means, key=lambda row: row.similarity)
    assert len(found.neighbours()) == 360
    assert "(en:" in found.tree() or "(de:" in found.tree()


def test_the_tables_agree_with_each_other_and_say_what_is_dropped():
    blank = VECTORS["de"].copy()
    blank[5] = 0
    found = compare(ARRAYS | {"de": (WORDS["de"], blank)}, WORDS, counts=IN_ORDER, draws=20)
    assert [drop[1:4] for drop in found.dropped] == [("de", WORDS["de"][5], "no vector")]
    near, *far = table = found.table(tests=False)
    for row, measured in zip(table, found.measures()[::5], strict=True):
        assert measured[3:] == pytest.approx([*row[3:7], *row[13:16]])
    within, between = found.groups(GROUPS)
    assert within[2:9] == pytest.approx([*near[3:7], *near[13:16]])
    assert between.adjusted == pytest.approx(np.mean([row.adjusted for row in far]))
    assert found.differences()[3].difference == pytest.approx(near.adjusted - far[0].adjusted)
    gap = within.adjusted - between.adjusted
    assert found.differences(GROUPS)[1].difference == pytest.approx(gap)
    assert found.neighbours()[5][3:5] == (None, 7)


def test_pairwise_concepts_keep_those_that_a_third_language_lacks():
    lexicon = WORDS | {"zh": WORDS["zh"][:70] + [""] * 50}
    found = compare(ARRAYS, lexicon, counts=IN_ORDER, concepts="pairwise", draws=20)
    near, far, _ = found.table()
    assert (near.words, far.words) == (120, 70)
    plain, *_, adjusted, _, _ = found.differences()
    assert plain.difference == pytest.approx(near.fitted - far.fitted)
    assert adjusted.difference == pytest.approx(near.adjusted - far.adjusted)
    assert adjusted.p_holm < 0.001
    assert [row.words for row in found.groups(GROUPS)] == [120, 70]


def test_one_setting_gives_the_counts_of_every_language(tmp_path):
    counts = np.random.default_rng(3).permutation(synthetic.zipf(120))
    for code, words in WORDS.items():
        synthetic.write_rows(tmp_path / code, zip(words, map(str, counts), strict=True))

    def table(vectors, counts):
        return compare(vectors, WORDS, counts=counts, draws=20).table(tests=False)

    counted = {code: (*given, counts) for code, given in ARRAYS.items()}
    assert table(ARRAYS, tmp_path / "{language}") == table(counted, None)
    assert table(ARRAYS, "order") == table(ARRAYS, IN_ORDER) != table(counted, None)


def test_lists_give_the_bare_words_of_cited_forms():
    cited = {"en": [f"to {w}" for w in WORDS["en"]], "zh": [f"{w} (车)" for w in WORDS["zh"]]}
    found = compare(ARRAYS, WORDS | cited, draws=20)
    assert [[c.entries[code] for c in found.concepts] for code in WORDS] == list(WORDS.values())
    with pytest.raises(UserError, match="one string for de"):
        compare(ARRAYS, WORDS | {"de": "Wasser"})


def test_a_variety_takes_the_list_of_its_nearest_base():
    vectors = {
        "en": ARRAYS["en"],
        "en-L8": (WORDS["en"], VECTORS["de"]),
        "en-GB-1900": ARRAYS["zh"],
    }
    found = compare(vectors, {"EN": WORDS["en"], "en_GB": WORDS["zh"]}, draws=20)
    assert list(found.concepts[3].entries.values()) == [WORDS[c][3] for c in ("en", "en", "zh")]


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"de": (WORDS["de"][1:], VECTORS["de"])}, {}, "119 words, and an array"),
        ({"de": (WORDS["de"], VECTORS["de"] * np.nan)}, {}, "is not finite"),
        ({"de": VECTORS["de"]}, {}, "give a path"),
        ({"de": "nowhere.vec"}, {}, "nowhere.vec"),
        ({"fr": ARRAYS["de"]}, {}, "no list for fr"),
        ({}, {"counts": {"fr": "order"}}, "counts for fr"),
        ({}, {"counts": {"de": "lost.tsv"}}, "lost.tsv"),
        ({"de": ARRAYS["zh"]}, {}, "de: 120 for 'no vector'"),
        ({}, {"counts": "counts.tsv"}, "every language the same file"),
        ({}, {"counts": {"de": np.ones(120)}}, r"as \(words, array, counts\)"),
        ({}, {"threads": 0}, "threads is 0"),
        ({}, {"draw": 5}, "Did you mean statistics.draws"),
    ],
)
def test_mistakes(change, options, message):
    with pytest.raises(UserError, match=message):
        compare(ARRAYS | change, WORDS, **options)


def test_the_command(files, tmp_path):
    arguments = ["compare", *(f"{code}={path}" for code, path in files.items())]
    arguments += ["--lexicon", tmp_path / "words.csv", "--draws", "20"]
    counts = np.random.default_rng(2).permutation(synthetic.zipf(120))
    synthetic.write_rows(tmp_path / "counts", zip(WORDS["en"], map(str, counts), strict=True))
    for source in (f"en={tmp_path / 'counts'}", "de=order", "zh=order"):
        arguments += ["--counts", source]
    given = ARRAYS | {"en": (*ARRAYS["en"], counts)}
    table = compare(given, WORDS, counts=IN_ORDER, draws=20).table()
    print_rows([table[0]._fields, *table], expected := io.StringIO())
    full, paper = semkin(*arguments), semkin(*arguments, "--paper-only")
    assert full.stdout == expected.getvalue()
    assert "stands in for word frequency" in full.stderr
    for whole, part in zip(
        full.stdout.splitlines()[1:], paper.stdout.splitlines()[1:], strict=True
    ):
        assert part.split("\t") == whole.split("\t")[:13] + [""] * 7
    in_order = semkin(*arguments[:8], "--counts", "order").stdout
    print_rows(compare(ARRAYS, WORDS, counts=IN_ORDER, draws=20).table(), expected := io.StringIO())
    assert in_order.partition("\n")[2] == expected.getvalue()
    for wrong, message in (
        ([*arguments, "--counts", "order"], "two sources"),
        (arguments[:2], "two languages"),
        (arguments[:2] + arguments[1:], "twice"),
        ([*arguments, "--counts", "en=order"], "two sources"),
    ):
        done = semkin(*wrong)
        assert (done.returncode, done.stdout, message in done.stderr) == (1, "", True)
