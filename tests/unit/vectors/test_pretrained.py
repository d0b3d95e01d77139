"""Which of a model's tags stands for a language."""

import pytest

from semkin.io.errors import UserError
from semkin.vectors.pretrained import language_tag

NLLB = (
    "<s> acm_Arab arb_Arab arb_Latn nob_Latn pes_Arab srp_Cyrl swh_Latn tgl_Latn zho_Hans zho_Hant"
)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        (NLLB, {"ar": "arb_Arab", "ar-Latn": "arb_Latn", "fa": "pes_Arab", "sw": "swh_Latn"}),
        (NLLB, {"zh": "zho_Hans", "zh-TW": "zho_Hant", "no": "nob_Latn", "tl": "tgl_Latn"}),
        (NLLB, {"sr-1900": "srp_Cyrl", "zho_Hant": "zho_Hant"}),
        ("en_XX fr_XX zh_CN", {"fr": "fr_XX", "en-KJV": "en_XX", "zh": "zh_CN"}),
        ("__cmn__ __cmn_Hant__ __fra__", {"fr": "__fra__", "zh": "__cmn__"}),
    ],
)
def test_a_code_finds_its_tag(tags, expected):
    assert {code: language_tag("m", code, tags.split()) for code in expected} == expected


def test_a_language_with_no_tag_is_refused():
    with pytest.raises(UserError, match="no tag for the language fr"):
        language_tag("m", "fr", NLLB.split())
