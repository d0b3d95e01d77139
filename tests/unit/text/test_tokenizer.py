import hashlib
import json
import tomllib
import unicodedata
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semkin.text.segmentation import ANALYSERS
from semkin.text.spelling import TABLE, VERSION
from semkin.text.tokenizer import Tokenizer


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "She'll pay $40, won’t she?", "she ll pay will not she"),
        ("en", "Haven't CAN’T o'clock ma'am", "have not can not o'clock ma'am"),
        ("fr", "Aujourd’hui j'ai", "aujourd'hui j ai"),
        ("tr", "İstanbul'un 1990’da un", "istanbul un"),
        ("ga", "nAthair n-athair nathair tUISCE t-uisce", "athair athair nathair uisce uisce"),
        ("haw", "‘aloha’ 'ai ai", "aloha 'ai ai"),
        ("en", "See (HTTPS://a.org/big-dog?x=y), www.cat.de/ü or ann.lee@mail.fr.", "see or"),
        ("en", "At bbc.co.uk/news, t.co/Ab or shop.com today", "at or today"),
        ("en", "The end.Company and/or e.g. km/h a@b", "the end company and or e g km h a b"),
        ("en", "At bbc.co.uk, mailto:a@b.fr or file:///a/b", "at or"),
        ("zh", "见http://a.cn/b历史", "见 历史"),
        ("en", "x² ½ Ⅷ H2O snake_case well-known", "x h o snake case well known"),
        ("fr", "L’e\u0301cole de l'ŒUVRE", "l école de l oeuvre"),
        ("de", "Maße Masse STRAẞE Donau\u00addampf", "maße masse straße donaudampf"),
        ("tr", "İstanbul ISPARTA Işık I\u0307zmir", "istanbul ısparta ışık izmir"),
        ("az-1990", "BAKI", "bakı"),
        ("en", "ISPARTA", "isparta"),
        ("el", "ΟΔΟΣ.Α", "οδος α"),
        ("hi", "हिन्दी भाषा।", "हिन्दी भाषा"),
        ("ta", "தமிழ் மொழி", "தமிழ் மொழி"),
        ("ar", "كَتَبَ الكتـــاب", "كتب الكتاب"),
        ("ru", "За\u0301мок", "замок"),
        ("fa", "می\u200cخواهم كتاب", "میخواهم کتاب"),
        ("he", "צה״ל ג׳ירפה", "צה״ל ג׳ירפה"),
        ("hy", "Ինչո՞ւ", "ինչու"),
        ("ko", "한국어 낱말", "한국어 낱말"),
        ("haw", "Hawaiʻi", "hawai'i"),
        ("ca", "Col·legi coŀlegi a·b", "col·legi col·legi a b"),
        ("es", "col·legi", "col legi"),
        ("ro", "şi și Ţară", "și și țară"),
        ("en", "a\u200bb c\u2060d \ufeffe\u200ef", "a b cd ef"),
        ("de", "a " + "x" * 500, "a " + "x" * 500),
    ],
)
def test_words(language, text, words):
    assert Tokenizer(language).words(text) == words.split(" ")


def test_tokenized_text_is_split_at_white_space_only():
    words = Tokenizer("zh", True).words("Go_VERB l'eau\t圖書館在這裡 , 。 «» ﬁn 1984 --")
    assert words == ["Go_VERB", "l'eau", "圖書館在這裡", "ﬁn", "1984"]


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("fr", "sœur soeur SŒUR"),
        ("en", "staff staﬀ ｓｔａｆｆ ﬅaff 𝐬𝐭𝐚𝐟𝐟"),
        ("nl", "ijs ĳs"),
        ("ru", "ёлка елка ЁЛКА ё\u0301лка е\u0301лка ѐлка"),
        ("uk", "їжа ї\u0301жа"),
        ("uk", "річка рiчка"),
        ("bg", "вода вода\u0300"),
        ("hr", "ruka rúka"),
        ("sr", "љубав ljubav ЉУБАВ"),
        ("lt", "ranka rankà"),
        ("ar", "أرض ارض أَرْضٌ ﺃﺭﺽ"),
        ("fa", "کتابها كتاب\u200cها"),
        ("he", "שלום שָׁלוֹם"),
        ("he", "ג׳ונגל ג'ונגל ג’ונגל"),
        ("he", 'דו״ח דו"ח דו”ח'),
        ("uz", "gʻoz g'oz g‘oz G’oz g`oz"),
        ("uz", "sanʼat san'at san’at"),
        ("sw", "ng'ombe Ng’ombe"),
        ("haw", "aliʻi ali'i ali‘i"),
        ("ml", "അവൾ അവള്\u200d"),
        ("bn", "হঠাৎ হঠাত্\u200d"),
        ("si", "ශ්\u200dරී ශ්රී"),
        ("th", "น้ำ น\u0e4d\u0e49\u0e32 น\u0e49\u0e4d\u0e32"),
        ("vi", "khỏe khoẻ"),
        ("vi", "thủy thuỷ THUỶ"),
        ("ro", "pâine pîine"),
        ("el", "φως φωσ ΦΩΣ"),
        ("zh", "电话 電話"),
        ("zh", "水 \u2f54"),
        ("ja", "ガラス ｶﾞﾗｽ"),
        ("zh", "长城 \u2ed3城"),
        ("zh", "随着 隨著"),
        ("zh", "显著 顯著"),
        ("tr", "hikâye hikaye HİKÂYE"),
        ("tr", "millî milli"),
        ("fa", "نامه نام\u06c0 نامه\u0654 نامه\u200cی"),
        ("ur", "ہوا هوا"),
        ("my", "မျိုး မ\u103b\u102f\u102dး"),
        ("my", "ကျွန် က\u103d\u103bန်"),
        ("ps", "کتاب كتاب"),
        ("ps", "ګيدړ گیدړ"),
        ("ckb", "کەشتی كه\u200cشتي"),
        ("ckb", "پەنجەرە پەنجەره"),
        ("haw", "ʻāina 'āina ‘Āina"),
        ("th", "ที่ ท\u0e48\u0e35 ท\u0e35\u0e48\u0e48"),
        ("th", "ถ้ำ ถ\u0e33\u0e49"),
        ("th", "แดง \u0e40\u0e40ดง"),
        ("lo", "ນ້ຳ ນ\u0eb3\u0ec9"),
        ("km", "ខ្មែរ ខ\u17c2\u17d2\u1798រ"),
        ("km", "ដើម ដ\u17c1\u17b8ម"),
        ("km", "កន្ត្រៃ កន\u17d2\u179a\u17d2\u178f\u17c3"),
    ],
)
def test_the_spellings_of_a_word_have_one_key(language, spellings):
    keys = [Tokenizer(language).words(spelling) for spelling in spellings.split()]
    assert len(keys[0]) == 1
    assert keys == [keys[0]] * len(keys)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("de", "Maße Masse schon schön"),
        ("fr", "cote côte côté ou où"),
        ("da", "være vaere"),
        ("es", "año ano"),
        ("ru", "мой мои"),
        ("be", "усё усе"),
        ("uk", "їх іх ґрати грати"),
        ("bg", "и ѝ"),
        ("mk", "ќе ке ѓ г се сѐ"),
        ("hr", "kuća kuca kuča"),
        ("lt", "šuo suo tėvas tevas ąžuolas ažuolas"),
        ("el", "πότε ποτέ"),
        ("grc", "χώρᾳ χώραι"),
        ("ar", "على علي كرة كره"),
        ("fa", "آب اب رئیس رییس"),
        ("yi", "פּאַר פֿאַר"),
        ("hi", "हँस हंस ज़रा जरा"),
        ("ml", "അവൻ അവന്"),
        ("vi", "ma má mà mả mã mạ hoàn hoan"),
        ("tr", "kır kir kâr kar kârlı karlı hâlâ hala âdet adet"),
        ("ps", "سړی سړي"),
        ("lut", "kʷ kw"),
        ("ja", "機 机"),
    ],
)
def test_letters_that_tell_words_apart_are_kept(language, words):
    assert len(set(Tokenizer(language).words(words))) == len(words.split())


def test_quotation_marks_are_no_part_of_a_hebrew_or_uzbek_word():
    assert Tokenizer("he").forms('"ספר" \'בית\' ה"ספרים"') == ["ספר", "בית", "ה", "ספרים"]
    assert Tokenizer("uz").forms("'kitob' ‘daftar’") == ["kitob", "daftar"]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("zh", "我们 喜欢 学习 历史"),
        ("zh", "我們 喜歡 學習 歷史"),
        ("zh", "著名 作家 隨著 時間"),
        ("ja", "東京 の 天気"),
        ("th", "แมว กิน ปลา"),
        ("lo", "ຂ້ອຍ ມັກ ແມວ"),
        ("km", "ខ្ញុំ ស្រឡាញ់ អ្នក"),
        ("my", "ကြောင် နှင့် ခွေး"),
        ("en", "Tokyo 天気"),
    ],
)
def test_scripts_without_spaces_are_segmented(language, words):
    assert Tokenizer(language).forms(words.replace(" ", "")) == words.split()


def test_both_chinese_scripts_are_cut_alike():
    words = Tokenizer("zh-TW").words
    assert words("他在圖書館裡讀書。") == words("他在图书馆里读书。")


@pytest.mark.extras
@pytest.mark.parametrize(
    ("language", "analyser", "text", "words"),
    [
        ("ja", "unidic", "猫が魚を食べました。", "猫 が 魚 を 食べる"),
        ("ko", "kiwi", "학생들이 책을 읽었고 공부했습니다.", "학생 책 읽다 공부하다"),
    ],
)
def test_analysers_give_dictionary_forms(language, analyser, text, words):
    for module in ANALYSERS[analyser].modules:
        pytest.importorskip(module)
    assert Tokenizer(language, lemmas=analyser).words(text) == words.split()


TEXT = st.text("aAéEe\u0301\u0308ßΣσяЯकि्' \n-.9²_", max_size=30)


@given(TEXT)
def test_agrees_with_a_scan_of_unicode_categories(text):
    expected = []
    composed = unicodedata.normalize("NFC", text)
    for inside, run in groupby(composed, lambda c: unicodedata.category(c)[0] in "LM"):
        letters = "".join(run)
        while letters and not letters[0].isalpha():
            letters = letters[1:]
        if inside and letters:
            expected.append(letters)
    assert Tokenizer("en").forms(text) == expected


@given(st.text(max_size=30) | TEXT, st.sampled_from(["en", "tr", "ca", "fa"]))
def test_result_survives_decomposition_cutting_and_a_second_pass(text, language):
    words = Tokenizer(language).words
    assert words(unicodedata.normalize("NFD", text)) == words(text)
    assert [word for chunk in text.split() for word in words(chunk)] == words(text)
    assert words(" ".join(words(text))) == words(text)


def test_the_apostrophe_is_part_of_a_ukrainian_word_however_it_is_typed():
    assert Tokenizer("uk").words("М'ясо м’ясо мʼясо 'так'") == [*["м'ясо"] * 3, "так"]


@given(st.text(max_size=30) | TEXT, st.sampled_from(["en", "tr", "uk", "ca"]), st.booleans())
def test_a_word_is_never_empty_and_holds_no_white_space(text, language, tokenized):
    for word in Tokenizer(language, tokenized).words(text):
        assert word.split() == word.splitlines() == [word]
        assert unicodedata.is_normalized("NFC", word)


@pytest.mark.parametrize("language", ["en", "uk", "hr", "ga"])
def test_the_short_cut_for_plain_words_changes_no_letter(language):
    words = Tokenizer(language).forms
    for letter in map(chr, range(0x500)):
        for text in (letter, f"n{letter}", f"«{letter}a»,"):
            assert words(text) == words(f" {text}")


@given(TEXT, st.data(), st.sampled_from("\u00ad\u200c\u200d\u200e\u2060\ufeff"))
def test_an_invisible_character_anywhere_changes_nothing(text, data, invisible):
    place, words = data.draw(st.integers(0, len(text))), Tokenizer("en").words
    assert words(text[:place] + invisible + text[place:]) == words(text)


def test_the_rules_of_a_released_version_never_change():
    """Stored vectors and models rely on them. See the first lines of spelling.toml."""
    fields = {"look_alikes", "repair", "optional", "ignored", "inside", "cut_as"}
    fields |= {"capitals", "same"}
    rules, digests = tomllib.loads(TABLE.read_text("utf-8"))["rule"], {}
    for version in range(2, VERSION + 1):
        used = [rule for rule in rules if rule.get("since", 2) == version and fields & rule.keys()]
        used = [{k: rule[k] for k in sorted(rule.keys() & {*fields, "languages"})} for rule in used]
        digests[version] = hashlib.sha256(json.dumps(used).encode()).hexdigest()[:12]
    assert digests == {2: "720d38197ac0", 3: "4f6a368b1d46"}
