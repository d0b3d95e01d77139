"""A stored model reads text as it did when it was fitted."""

from dataclasses import asdict

import pytest

from semkin.documents.features.texts import Analyser
from semkin.io.errors import UserError
from semkin.text.spelling import VERSION


def first(language, tokenized=False, stop_words=()):
    facts = {"language": language, "tokenized": tokenized, "stop_words": list(stop_words)}
    return Analyser.stored(facts | {"stemmer": None})


def test_a_model_that_names_no_tokeniser_has_the_first():
    assert first("fr").encode(["Cœur ﬁn"])[0] == ["cœur", "ﬁn"]
    assert first("ru", stop_words=["еще"]).encode(["ещё еще"])[0] == ["ещё"]
    assert first("el", stop_words=["απο"]).encode(["από"])[0] == ["από"]
    assert first("ja", True).encode(["猫 。"])[0] == ["猫", "。"]
    now = Analyser("fr", False, [], None)
    assert Analyser.stored(asdict(now)).encode(["Cœur ﬁn"])[0] == ["coeur", "fin"]
    with pytest.raises(UserError, match="Upgrade"):
        Analyser.stored(asdict(now) | {"tokenizer": VERSION + 1})


def test_an_unsegmented_query_is_segmented_or_refused():
    query = ["昨日は東京で大きな地震がありました。"]
    assert {"東京", "地震"} <= set(Analyser("ja", False, [], None).encode(query)[0])
    for analyser in (first("en"), first("ja", True), Analyser("ja", True, [], None)):
        with pytest.raises(UserError, match="no spaces between its words"):
            analyser.encode(query)
        assert "地震" in analyser.encode(["東京 で 地震 インターナショナル"])[0]


def test_any_language_can_be_stemmed_by_its_first_letters():
    texts = Analyser("uk", False, [], "prefix").analyse(["президентом президента 1991"])
    assert texts.stem_names == ["прези", "прези", ""]
