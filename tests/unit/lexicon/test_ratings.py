"""Tables in the layouts of the published sets, with made-up scores, and as users save them."""

import pytest

from semkin.io.errors import UserError
from semkin.lexicon.ratings import assign_files, read_ratings
from semkin.lexicon.reading import Concept
from spreadsheets import workbook

PAIRS, SCORES = [("old", "new"), ("cat", "dog"), ("sun", "moon")], [1.5, 7.25, 4.0]
LEXICON = [
    Concept(label, "", "", {"en": english, "en-US": english, "fr": french})
    for label, english, french in [
        ("old (of things)", "old", "vieux"),
        ("new", "new", "neuf"),
        ("cat", "cat", "chat"),
        ("dog", "dog", "chien"),
        ("sun", "sun", ""),
        ("moon", "moon", "lune"),
    ]
]


def read(setting, languages=("en",)):
    return read_ratings(assign_files(setting, languages), lambda: LEXICON)


def table(header, row, pairs=PAIRS):
    rows = zip(range(len(pairs)), pairs, SCORES, strict=False)
    lines = [row.format(n=n, a=a, b=b, s=s, low=s - 1, high=s + 1) for n, (a, b), s in rows]
    return "\n".join([header, *lines, ""]).lstrip("\n")


LAYOUTS = {
    "SimLex-999": table(
        "word1\tword2\tPOS\tSimLex999\tconc(w1)\tconc(w2)\tconcQ\tAssoc(USF)\tSimAssoc333\tSD(SimLex)",
        "{a}\t{b}\tA\t{s}\t2.72\t2.81\t2\t7.25\t1\t0.41",
    ),
    "WordSim-353": table("Word 1,Word 2,Human (mean)", "{a},{b},{s}"),
    "WordSim-353's sets": table("Word 1\tWord 2\tHuman (mean)\t1\t2", "{a}\t{b}\t{s}\t9\t6.5"),
    "WordSim-353's split": table("# i: identical\n# s: synonyms", "s\t{a}\t{b}\t{s}"),
    "gensim's copies": table("# A test (see, 1)\n# Word 1\tWord 2\tHuman (mean)", "{a}\t{b}\t{s}"),
    "translations": table("#id;word1;word2;score;", "{n};{a};{b};{s};"),
    "single raters too": table("Word1,Word2,1,2,Average score", "{a},{b},3,8,{s}"),
    "Multi-SimLex": table(
        "ID,Word 1,Word 2,PoS,Annotator 1,Annotator 2", "{n}7,{a},{b},nouns,{low},{high}"
    ),
    "spaces": table("", "{a} {b} {s}"),
    "MEN's lemmas": table("", "{a}-n {b}-j {s}"),
    "three decimals": table("", "{a}\t{b}\t{s:.3f}"),
    "three decimals after commas": table("", "{a};{b};{s:.3f}")
    .replace(".", ",")
    .replace(",000", ""),
    "score first": table("", "{s}\t{a}\t{b}"),
    "pandas": table(",left,right,value", "{n},{a},{b},{s}"),
    "decimal commas": table("Wort 1;Wort 2;Wert", "{a};{b};{s}").replace(".", ","),
    "title and gaps": table("\ufeffMy study,,\n,,\nw1,w2,rating", "{a}, {b}, {s}\r\n")
    + "x,y,NA\nAll,,9",
    "by language": table("language,a,b,score", "English,{a},{b},{s}\nfr,un,deux,1"),
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(tmp_path, text):
    (tmp_path / "pairs").write_bytes(text.encode())
    (found,) = read({"en": tmp_path / "pairs"})
    assert (found.name, found.entries, found.scores) == ("pairs", {"en": PAIRS}, SCORES)


def test_a_workbook(tmp_path):
    rows = [["first", "second", "score"], *([*p, s] for p, s in zip(PAIRS, SCORES, strict=True))]
    (found,) = read(workbook(tmp_path / "pairs.xlsx", pairs=[["My study"], [], *rows]))
    assert (found.entries, found.scores) == ({"en": PAIRS}, SCORES)


@pytest.mark.parametrize("named", [["translation.csv"], ["scores.csv", "translation.csv"]])
def test_multi_simlex_has_its_words_in_one_file_and_its_scores_in_another(tmp_path, named, caplog):
    (tmp_path / "translation.csv").write_text(
        "ID,ENG 1,ENG 2,PoS,CMN 1,CMN 2\n1,car,road,nouns,汽车 (车),路\n"
        "2,to eat,drink,verbs,吃,喝\n",
        "utf-8",
    )
    (tmp_path / "scores.csv").write_text("ID,CMN,ENG\n2,2.5,3.5\n1,0.5,1.5\n")
    english, chinese = read([tmp_path / name for name in named], ["en", "en-US", "zh", "de"])
    assert english.entries == {c: [("eat", "drink"), ("car", "road")] for c in ("en", "en-US")}
    assert chinese.entries == {"zh": [("吃", "喝"), ("汽车", "路")]}
    assert (english.scores, chinese.scores) == ([3.5, 1.5], [2.5, 0.5])
    assert "no words for de" in caplog.text
    (tmp_path / "scores.csv").unlink()
    with pytest.raises(UserError, match="no scores for en"):
        read(tmp_path / "translation.csv")


@pytest.mark.parametrize("header", ["concept 1,concept 2,families", "a,b,count"])
def test_pairs_of_concepts_serve_every_language(tmp_path, header):
    pairs = [("OLD (of things)", "NEW"), ("cat", "dog"), ("sun", "moon")]
    (tmp_path / "pairs").write_text(table(header, "{a},{b},{s}", pairs))
    (found,) = read(tmp_path / "pairs", ["en", "fr"])
    assert found.entries == {
        "en": PAIRS,
        "fr": [("vieux", "neuf"), ("chat", "chien"), ("", "lune")],
    }
    assert found.of_concepts


def test_words_for_several_languages_must_say_whose_they_are(tmp_path):
    (tmp_path / "en.csv").write_text(LAYOUTS["WordSim-353"])
    with pytest.raises(UserError, match="Say which language"):
        read(tmp_path / "en.csv", ["en", "fr"])
    assert not read(tmp_path / "en.csv", ["en", "en-US"])[0].of_concepts


def test_files_by_language(tmp_path, caplog):
    (tmp_path / "en.csv").write_text(LAYOUTS["WordSim-353"])
    for setting in (f"{tmp_path}/{{language}}.csv", {"EN": [tmp_path / "en.csv"], "fr": None}):
        (found,) = read(setting, ["en-old", "fr", "en-new"])
        assert list(found.entries) == ["en-old", "en-new"]
    assert "fr has no ratings" in caplog.text
    with pytest.raises(UserError, match=r"fr\.csv cannot be read"):
        read(f"{tmp_path}/{{language}}.csv", ["fr"])
    with pytest.raises(UserError, match="names no table for any of fr"):
        read({"en": tmp_path / "en.csv"}, ["fr"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "two words and their score"),
        ("cat,dog\nsun,moon\n", "two words and their score"),
        (table("a,b,x,y", "{a},{b},{s},{low}"), "2 columns of numbers that could be the scores"),
        (table("a,b,score", "{a},{b},{s}") + "owl,bat,high\n", "line 5: 'high' is not a number"),
        (table("a,b,score", "{a},{b},{s}") + "owl,bat,3,5\n", "line 5 has more cells"),
        ("owl,bat,#DIV/0!\n" + table("", "{a},{b},{s}"), "line 1: '#DIV/0!' is not a number"),
        (table("a,b,c,score", "{a},{b},{b}s,{s}"), "which columns hold words"),
        (table("language,a,b,score", "fr,{a},{b},{s}"), "no pairs for any of en"),
    ],
)
def test_mistakes(tmp_path, text, message):
    (tmp_path / "pairs").write_text(text)
    with pytest.raises(UserError, match=message):
        read(tmp_path / "pairs")


def test_a_row_for_each_rater_gives_each_pairs_mean(tmp_path):
    rows = table("participant,word1,word2,rating", "p{n},{a},{b},{low}\nq{n},{a},{b},{high}")
    (tmp_path / "pairs").write_text(rows)
    (found,) = read(tmp_path / "pairs")
    assert (found.units, found.scores) == (PAIRS, SCORES)


def test_raters_count_though_they_rated_only_the_later_pairs(tmp_path):
    rows = [f"a{n},b{n},{'1,3,,' if n < 150 else ',,5,9'}" for n in range(200)]
    (tmp_path / "pairs").write_text("\n".join(["w1,w2,rater1,rater2,rater3,rater4", *rows]))
    assert read(tmp_path / "pairs")[0].scores == [2] * 150 + [7] * 50


def test_a_count_of_raters_is_not_the_score(tmp_path):
    (tmp_path / "pairs").write_text(table("word1,word2,median,count", "{a},{b},{s},1{n}{n}"))
    assert read(tmp_path / "pairs")[0].scores == SCORES


@pytest.mark.parametrize("header", ["judgement,count", "ratings,avg", "rank"])
def test_columns_that_may_not_be_scores_are_refused(tmp_path, header):
    cells = ",".join(["{s}", "{high}"][: header.count(",") + 1])
    (tmp_path / "pairs").write_text(table(f"word1,word2,{header}", "{a},{b}," + cells))
    with pytest.raises(UserError, match="`score`"):
        read(tmp_path / "pairs")


def test_thousands_among_small_counts_are_not_taken_for_fractions(tmp_path):
    (tmp_path / "pairs").write_text("old\tnew\t1,234\ncat\tdog\t2,500\nsun\tmoon\t850\n")
    with pytest.raises(UserError, match="could be a fraction or 1234"):
        read({"en": tmp_path / "pairs"})
