import gzip
from itertools import product

import pytest

from project import ROOT
from semkin.io.errors import UserError
from semkin.wiki.links import link_topics, read_rows

ARTICLES = {
    "en": {"1": "Cat", "2": "O'Hare (airport)", "3": "Alone", "4": "Mercury"},
    "fr": {"1": "L'aéroport O'Hare", "2": "Chat", "4": "Mercure"},
    "no": {"9": "Katt"},
}
CAT = {"en": {"1": "en:Cat"}, "fr": {"2": "en:Cat"}, "no": {"9": "en:Cat"}}
BOTH = {
    "en": CAT["en"] | {"2": "en:O'Hare (airport)"},
    "fr": CAT["fr"] | {"1": "en:O'Hare (airport)"},
    "no": CAT["no"],
}


def tables(folder, name, separator, **rows):
    for code, values in rows.items():
        text = (
            f"CREATE TABLE `{name}` (\n);\nINSERT INTO `{name}` VALUES {separator.join(values)};\n"
        )
        (folder / code).write_bytes(gzip.compress(text.encode(errors="surrogateescape")))
    return {code: folder / code for code in rows}


@pytest.mark.parametrize("separator", [",", ",\n"])
def test_language_links(tmp_path, separator):
    paths = tables(
        tmp_path,
        "langlinks",
        separator,
        en=["(1,'fr','Chat domestique')", "(1,'nb','Katt')", r"(2,'fr','L\'aéroport_O\'Hare')"],
        fr=["(2,'en','Cat')", r"(7,'en','(4,\'en\',\'Alone\')')", "(4,'en','Category:Mercury')"],
        no=["(9,'de','Katze')"],
    )
    assert link_topics(ARTICLES, paths, 10, seed=1) == BOTH
    assert link_topics(ARTICLES, paths, 1, seed=1) == CAT


@pytest.mark.parametrize(("code", "linked"), list(product(["zh-yue", "yue"], repeat=2)))
def test_links_by_either_code_of_a_wiki_and_never_to_a_section(tmp_path, code, linked):
    articles = {"en": {"1": "Cat", "2": "Paw"}, code: {"5": "貓", "6": "腳"}}
    rows = {"en": [f"(1,'{linked}','貓')", f"(2,'{linked}','腳#掌')"], code: ["(5,'de','Katze')"]}
    topics = link_topics(articles, tables(tmp_path, "langlinks", ",", **rows), None, seed=1)
    assert topics == {"en": {"1": "en:Cat"}, code: {"5": "en:Cat"}}


def test_wikidata_ids_without_disambiguation_pages(tmp_path):
    def items(*pairs):
        return [f"({page},'wikibase_item','Q{item}',NULL)" for page, item in pairs]

    others = ["(4,'disambiguation','',NULL)", "(1,'templatedata','\udc8b\udcff)\\\\',1.5)"]
    paths = tables(
        tmp_path,
        "page_props",
        ",",
        en=others + items((1, 1), (2, 2), (3, 3), (4, 4)),
        fr=items((2, 1), (1, 2), (4, 4), (8, 3)),
        no=items((9, 1)),
    )
    assert link_topics(ARTICLES, paths, 10, seed=1) == BOTH


def test_another_table_is_refused(tmp_path):
    with pytest.raises(UserError, match="not an SQL dump of the table"):
        list(read_rows(tables(tmp_path, "page", ",", en=["(1,'a','b')"])["en"]))


def test_every_row_of_a_real_table_is_read():
    path = ROOT.parent / "shared/data/dumps/avwiki-20171202-langlinks.sql.gz"
    if not path.exists():
        pytest.skip("the real table is not beside this checkout")
    text = gzip.decompress(path.read_bytes())
    assert sum(1 for _ in read_rows(path)) == text.count(b"'),(") + text.count(b"');\n")
