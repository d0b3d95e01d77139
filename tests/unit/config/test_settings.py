import re

import pytest
import yaml

from project import ROOT
from semkin.analyses import chosen_analyses
from semkin.config.settings import check_config_file, for_language, load_settings, schema
from semkin.io.errors import UserError
from semkin.study import Study


def load(text):
    return load_settings(yaml.safe_load(text))


def test_defaults_are_the_papers_and_a_file_holds_only_what_differs():
    glove = load("glove: {epochs: 7}\nstatistics:")["glove"]
    keys = "dimensions", "epochs", "window", "x_max", "min_count"
    assert [glove[key] for key in keys] == [300, 7, 15, 100, 5]


def test_the_wikipedia_preset_has_table_ii():
    settings = load((ROOT / "config/wikipedia.yaml").read_text())
    counts = [for_language(settings, "glove.min_count", c) for c in settings["languages"]]
    assert counts == [50, 17, 52, 12, 15]


def test_values_as_people_type_them():
    settings = load(
        """
        languages: [EN, no, pt_BR, pt-PT]
        corpus: {source: Wikipedia, max_tokens: 1e6, tokenized: "False"}
        wikipedia: {date: 2026-10-01}
        glove: {epochs: "3", min_count: {no: 2, pt: 3, pt-BR: 4}}
        """
    )
    assert settings["languages"] == ["en", "no", "pt-BR", "pt-PT"]
    counts = [for_language(settings, "glove.min_count", c) for c in settings["languages"]]
    assert counts == [5, 2, 4, 3]
    assert repr(settings["corpus"]["max_tokens"]) == "1000000"
    assert (settings["corpus"]["source"], settings["corpus"]["tokenized"]) == ("wikipedia", False)
    assert (settings["wikipedia"]["date"], settings["glove"]["epochs"]) == ("2026-10-01", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("langauges: [en, fr]", "Did you mean languages?"),
        ("epochs: 3", "Did you mean glove.epochs?"),
        ("vector: a.vec", "Did you mean vectors?"),
        ("group: {a: [en]}", "Did you mean groups?"),
        ("controls: {seed: 2}", "Did you mean controls.seeds?"),
        ("atlas: {distance: a.tsv}", "Did you mean atlas.distances?"),
        ("figures: {name: {en: a}}", "Did you mean figures.names?"),
        ("statistics: {Concept: common}", "Did you mean statistics.concepts?"),
        ("documents: {max-topics: 9}", "Did you mean documents.max_topics?"),
        ("glove.epochs: 3", "Did you mean glove: {epochs: …}?"),
        ("glove: {zzz: 1}", "The settings here are engine, device"),
        ("glove: 3", "Setting glove: 3 is not of type"),
        ("glove: {epochs: 0}", "Setting glove.epochs: 0 is less than"),
        ("glove: {min_count: {en: many}}", "Setting glove.min_count.en"),
        ("statistics: {fraction: 80}", "such as 0.8"),
        ("statistics: {fraction: .nan}", "Setting statistics.fraction"),
        ("languages: [en]", "two or more"),
        ("languages: [en, EN]", "non-unique"),
        ("languages: [en, ../fr]", "does not match"),
        ("languages: [en, fi]", "The sample has no text in fi"),
        (
            "{languages: [en, is], corpus: {path: {en: LICENSE, is: Makefile}},"
            " check_languages: false}",
            "no column for is",
        ),
        ("corpus: {source: sample, path: a}", "would ignore it"),
        ("corpus: {source: files}", "names no text for en"),
        ("corpus: {path: text.txt}", "every language the same file"),
        ("corpus: {stop_words: missing.txt}", "missing.txt cannot be read"),
        ("corpus: {source: wikipedia}", "wikipedia.contact"),
        ("lexicon: missing.tsv", "missing.tsv cannot be read"),
    ],
)
def test_mistakes_name_their_cause(text, message, monkeypatch):
    monkeypatch.chdir(ROOT)
    with pytest.raises(UserError, match=re.escape(message)):
        Study(yaml.safe_load(text)).check_comparison()


def test_a_repeated_key_is_refused(tmp_path):
    (tmp_path / "c.yaml").write_text("corpus: {path: a}\nseed: 1\ncorpus: {stop_words: none}")
    with pytest.raises(UserError, match="line 3: corpus is set a second time"):
        check_config_file(tmp_path / "c.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "corpus: {max_tokens: 1,000,000}",
        "corpus: {max_tokens: 2,500}",
        "corpus:\n  max_tokens: 1,000,000",
        "glove: {learning_rate: 0,05, epochs: 3}",
    ],
)
def test_a_number_with_commas_is_named_as_such(tmp_path, text):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(UserError, match="without commas"):
        load_settings(yaml.safe_load(text))
    if "{" in text:
        with pytest.raises(UserError, match=r"line 1: .* without commas"):
            check_config_file(tmp_path / "c.yaml")


@pytest.mark.parametrize(
    "given", [["floor", "equal_size"], ["Floor", "EQUAL_SIZE"], "floor, equal_size"]
)
def test_analyses_as_users_type_them(given):
    assert [analysis.name for analysis in chosen_analyses(Study({"analyses": given}))] == [
        "similarity",
        "floor",
        "equal_size",
    ]


@pytest.mark.parametrize("text", ["", "# seed: 2", "- en\n- fr", "seed = 2"])
def test_a_file_without_settings_is_named(tmp_path, text):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(UserError, match=r"c\.yaml holds no settings"):
        check_config_file(tmp_path / "c.yaml")


def test_every_setting_has_a_default_and_is_documented():
    defaults, manual = load_settings({}), (ROOT / "config/README.md").read_text()
    for section, rule in schema()["properties"].items():
        for key in rule.get("properties", ()):
            assert key in defaults[section]
            assert f"`{section}.{key}`" in manual
        assert f"`{section}" in manual
