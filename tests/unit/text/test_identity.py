import random
import shutil
import zipfile
from itertools import product

import numpy as np
import pytest

import synthetic
from semkin import study
from semkin.io.errors import UserError
from semkin.lexicon.reading import BUNDLED, read_lexicon
from semkin.readers.corpora.corpus import Strings
from semkin.text.identity import check_columns, check_texts
from semkin.vectors.identity import check_vector_files

# One story, model-written in each language.
STORIES = {
    "en": "The old man lived with his daughter in a small house by the sea. Every morning they "
    "went down to the water, and when the sun was high they came back with fish and bread for all.",
    "fr": "Le vieil homme vivait avec sa fille dans une petite maison au bord de la mer. Chaque "
    "matin ils allaient vers l'eau, et quand le soleil était haut ils revenaient avec du pain.",
    "es": "El viejo vivía con su hija en una casa pequeña junto al mar. Cada mañana ellos bajaban "
    "hasta el agua, y cuando el sol estaba muy alto volvían con pescado y pan, pero sin dinero.",
    "pt": "O velho vivia com a sua filha em uma casa pequena perto do mar. Cada manhã eles desciam "
    "até a água, e quando o sol estava muito alto voltavam com peixe e pão, mas sem dinheiro.",
    "gl": "O vello vivía coa súa filla nunha casa pequena preto do mar. Cada mañá eles baixaban "
    "ata a auga, e cando o sol estaba moi alto volvían con peixe e pan, pero sen diñeiro.",
    "nl": "De oude man woonde met zijn dochter in een klein huis aan de zee. Elke ochtend gingen "
    "ze naar het water, en als de zon hoog was kwamen ze met vis en brood, maar zonder geld.",
    "af": "Die ou man het met sy dogter in 'n klein huis by die see gewoon. Elke oggend het hulle "
    "na die water gegaan, en as die son hoog was het hulle met vis en brood gekom, sonder geld.",
    "da": "Den gamle mand boede med sin datter i et lille hus ved havet. Hver morgen gik de ned "
    "til vandet, og når solen var højt oppe, kom de med fisk og brød, men der var ikke noget.",
    "ru": "Старый человек жил со своей дочерью у моря, где был его дом. Каждое утро они шли туда, "
    "где вода, а когда солнце было уже высоко, у них была рыба и хлеб, но не было денег.",
    "ja": "年老いた男は海のそばの小さな家に娘と住んでいました。毎朝ふたりは水辺へ下りていきました。"
    * 3,
    "zh": "老人和女儿住在海边的一所小房子里。每天早上他们都到水边去，太阳高的时候带着鱼和面包回来。"
    * 3,
    "ka": "მოხუცი კაცი თავის ქალიშვილთან ერთად ზღვის პირას პატარა სახლში ცხოვრობდა და იჭერდა.",
}
CONCEPTS = read_lexicon(BUNDLED, ["en", "fr", "de", "es", "pt"])
COLUMNS = {code: [c.entries[code] for c in CONCEPTS[::9]] for code in CONCEPTS[0].entries}


@pytest.fixture
def save(tmp_path):
    def save(name, *texts):
        (tmp_path / name).write_text("\n".join(texts), "utf-8")
        return [tmp_path / name]

    return save


@pytest.mark.parametrize(
    ("story", "code"),
    [
        *zip(STORIES, STORIES, strict=True),
        *[("en", "en-1900"), ("en", "sco"), ("gl", "pt-GL"), ("da", "no"), ("zh", "yue")],
        ("en", "qaa"),
    ],
)
def test_a_text_passes_under_its_code_and_those_that_could_be_right(save, story, code):
    check_texts({code: save("text", STORIES[story])})


@pytest.mark.parametrize(
    ("story", "code", "found"),
    [
        ("fr", "en", "French"),
        ("fr", "en-1900", "French"),
        ("es", "pt", "Spanish"),
        ("nl", "de", "Dutch"),
        ("fr", "pt-BR", "French"),
        ("en", "yo", "English"),
        ("en", "ru", "English"),
        ("ru", "en", "Russian"),
        ("zh", "ja", "Chinese"),
        ("ja", "zh", "Japanese"),
        ("ka", "en", "another script"),
    ],
)
def test_a_text_in_another_language_is_named(save, story, code, found):
    with pytest.raises(
        UserError, match=f"text is given for .*{code}.* in {found}.*check_languages"
    ):
        check_texts({code: save("text", STORIES[story].upper())})


@pytest.mark.parametrize("lengths", [[2], [1, 2, 3]])
def test_made_up_words_are_in_no_language(lengths):
    draw, syllables = random.Random(0), ["".join(pair) for pair in product("bklmnprst", "aeiou")]
    text = " ".join("".join(draw.choices(syllables, k=draw.choice(lengths))) for _ in range(3000))
    check_texts({code: [Strings([text])] for code in ("en", "fr", "de", "pl", "ru", "yo")})


def test_english_within_a_text_raises_no_doubt(save):
    check_texts({"ka": save("text", STORIES["ka"], STORIES["en"])})
    check_texts({"nl": save("text", STORIES["nl"], STORIES["en"])})


def test_a_long_foreign_preface_does_not_decide(save):
    preface = [STORIES["en"]] * 600
    check_texts({"fr": save("text", *preface, *[STORIES["fr"]] * 900)})
    with pytest.raises(UserError, match="in English"):
        check_texts({"fr": save("text", *preface * 2)})


def test_strings_are_checked_and_not_used_up():
    texts = Strings(iter([STORIES["fr"]]))
    with pytest.raises(UserError, match="given for English"):
        check_texts({"en": [texts]})
    assert [passage.text for passage in texts.passages()] == [STORIES["fr"]]


def test_one_text_serves_varieties_but_not_two_languages(save, tmp_path):
    made_up = save("one", *synthetic.documents("en"))
    copy = [shutil.copy(made_up[0], tmp_path / "copy")]
    check_texts({"en-a": made_up, "en-b": made_up, "fr": save("two", *synthetic.documents("fr"))})
    with pytest.raises(UserError, match=r"one is given for English .* \(as .*copy\) for French"):
        check_texts({"en": made_up, "fr": copy})


def test_a_multilingual_text_serves_its_languages(save):
    both = save("both", STORIES["en"], STORIES["fr"])
    check_texts({"en": both, "fr": both})
    made_up = save("made-up", *synthetic.documents("qa"), *synthetic.documents("qb"))
    columns = {code: [synthetic.word(code, n) for n in range(50)] for code in ("qa", "qb")}
    check_texts({"qa": made_up, "qb": made_up}, lambda: columns)


@pytest.mark.parametrize(("first", "second"), [("fr", "de"), ("es", "pt")])
def test_swapped_columns(first, second):
    check_columns(COLUMNS | {"gl": COLUMNS["pt"], "de-CH": COLUMNS["de"]}, "words.csv")
    with pytest.raises(UserError, match=rf"words\.csv: .* \({first}\) has .* \({second}\)"):
        check_columns(COLUMNS | {first: COLUMNS[second], second: COLUMNS[first]}, "words.csv")


def vectors(path, words):
    words = [word for word in dict.fromkeys(words) if word and " " not in word]
    return synthetic.write_vectors(path, words, np.ones((len(words), 3), int))


def test_files_of_vectors(tmp_path):
    english, french = ([concept.entries[code] for concept in CONCEPTS] for code in ("en", "fr"))
    # As in a large file, every French word is there too, among the rare ones.
    rare = [
        word for n, entry in enumerate(french) for word in (entry, *(f"{n}x{k}" for k in range(60)))
    ]
    en, fr = vectors(tmp_path / "en.vec", english + rare), vectors(tmp_path / "fr.vec", french)
    both = vectors(tmp_path / "both.vec", english + french)
    keyed = vectors(tmp_path / "keyed.vec", [f"/c/en/{word}" for word in english])
    for files in ({"en": en, "fr": fr}, {"en": both, "fr": both}, {"en": keyed, "fr": keyed}):
        check_vector_files(files, COLUMNS)
    with pytest.raises(UserError, match=r"en\.vec is given for French .* in English"):
        check_vector_files({"en": en, "fr": en}, COLUMNS)
    with pytest.raises(UserError, match=r"^https://files\.example/en is given for French"):
        check_vector_files({"fr": en}, name="https://files.example/en")
    with pytest.raises(UserError, match=r"fr\.vec is given for French .* for Occitan"):
        check_vector_files({"fr": fr, "oc": fr}, COLUMNS)


def test_members_of_one_zip_are_files_of_their_own(tmp_path):
    with zipfile.ZipFile(packed := tmp_path / "all.zip", "w") as archive:
        for code in ("en", "fr"):
            archive.write(vectors(tmp_path / code, COLUMNS[code]), f"{code}.vec")
    check_vector_files({"en": f"{packed}#en.vec", "fr": f"{packed}#fr.vec"}, COLUMNS)
    with pytest.raises(UserError, match=r"#fr\.vec is given for French .* for Occitan"):
        check_vector_files({"fr": f"{packed}#fr.vec", "oc": f"{packed}#fr.vec"}, COLUMNS)


def test_a_run_checks_each_state_of_its_files_once(save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check():
        settings = {"languages": ["en"], "corpus": {"path": {"en": str(path)}}}
        study.Study(settings, keeps_notes=True).check_corpora()

    (path,) = save("text", STORIES["en"])
    check()
    with monkeypatch.context() as patch:
        patch.delattr(study, "check_texts")
        check()
    save("text", STORIES["fr"])
    for _ in range(2):
        with pytest.raises(UserError, match="in French"):
            check()
