import pytest
from simplemma.strategies import DefaultDictionaryFactory

from semkin.text import lemmas
from semkin.text.choosing import choose_tokenizer
from semkin.text.forms import read_forms
from semkin.text.lookup import Trained
from semkin.text.stream import build_stream
from semkin.text.tokens import tokenize_files
from semkin.text.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def dictionaries():
    """Loading one takes a second, so all are kept while a module's tests run."""
    return DefaultDictionaryFactory(20)


@pytest.fixture
def read(tmp_path, monkeypatch, dictionaries):
    """Count a text, in which `word*3` is that word three times."""
    monkeypatch.setattr(lemmas, "_dictionaries", lambda: dictionaries)

    def count(language, *texts, name="txt", min_count=1, forms=None, **choices):
        tokenizer = choose_tokenizer(language, **{"lemmas": True, "stop_words": "none"} | choices)
        parts = [tmp_path / f"{number}.tokens" for number in range(len(texts))]
        for text, part in zip(texts, parts, strict=True):
            if "*" in text:
                repeats = (f"{word}*1".split("*") for word in text.split())
                text = " ".join(word for word, times, *_ in repeats for _ in range(int(times)))
            (tmp_path / f"text.{name}").write_text(text, "utf-8")
            tokenize_files([tmp_path / f"text.{name}"], part, tokenizer)
        if isinstance(forms, str):
            (tmp_path / "forms.csv").write_text(f"form,word\n{forms}", "utf-8")
            forms = tmp_path / "forms.csv"
        options = {"min_count": min_count, "form_table": forms and read_forms(forms, tokenizer)}
        words, facts = build_stream(parts, tmp_path / "stream", **options)
        words.save(tmp_path / "vocabulary")
        words = Vocabulary.load(tmp_path / "vocabulary")
        find = Trained(words).find
        return words, lambda entry: find(entry).word or find(entry).fault, facts

    return count
