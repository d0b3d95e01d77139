"""Names, families and places from a small release in Glottolog's format, with made-up places."""

import math

import pytest

import parallel
from semkin.analyses.atlas import read_matrices
from semkin.io.errors import UserError
from semkin.readers.glottolog import EARTH_RADIUS_KM, kilometres, read_glottolog
from semkin.study import Study

ROWS = [
    "indo1319,Indo-European,,family,,,",
    "afro1255,Afro-Asiatic,,family,,,",
    "pidg1258,Pidgin,,family,,,",
    "stan1293,English,eng,language,indo1319,50,0",
    "sout1528,Serbo-Croatian,hbs,language,indo1319,44,18",
    "croa1245,Croatian Standard,hrv,dialect,indo1319,,,sout1528",
    "tosk1239,Tosk,als,language,indo1319,40,20",
    "alba1267,Albanian,sqi,family,indo1319,41,21",
    'stan1318,"Arabic, Standard",arb,language,afro1255,28,44',
    "basq1248,Basque,eus,language,,43,-1",
    "cant1236,Cantonese,yue,language,,23,113",
    "fana1235,Fanagalo,fng,language,pidg1258,,",
    "chin1272,Chinook Jargon,chn,language,pidg1258,46,-123",
]
LANGUAGES = ["en", "hr", "ar", "eu", "fng", "chn", "qaa"]


@pytest.fixture
def release(tmp_path):
    return parallel.glottolog(tmp_path / "glottolog-cldf", ROWS)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ("English", "Indo-European", (50, 0))),
        ("eng-1900", ("English (1900)", "Indo-European", (50, 0))),
        ("hr", ("Croatian Standard", "Indo-European", (44, 18))),
        ("sq", ("Albanian", "Indo-European", (41, 21))),
        ("sq-tosk1239", ("Tosk", "Indo-European", (40, 20))),
        ("ar", ("Arabic, Standard", "Afro-Asiatic", (28, 44))),
        ("ara", ("Arabic, Standard", "Afro-Asiatic", (28, 44))),
        ("baq", ("Basque", "Basque", (43, -1))),
        ("zh-yue", ("Cantonese", "Cantonese", (23, 113))),
        ("fng", ("Fanagalo", "", None)),
    ],
)
def test_each_kind_of_code(release, code, expected):
    for path in (release, release / "cldf", release / "cldf/languages.csv", release.parent):
        assert read_glottolog(path, [code, "qaa"]) == {code: expected}


def test_distances_follow_the_haversine_formula():
    places = [(51.5, -0.1), (-33.9, 151.2), (-51.5, 179.9), (51.5, -0.1)]
    for (a, b), row in zip(places, kilometres([*places, None]), strict=False):
        for (c, d), found in zip(places, row, strict=False):
            north, east = (math.sin(math.radians(gap) / 2) ** 2 for gap in (c - a, d - b))
            sine = math.sqrt(north + math.cos(math.radians(a)) * math.cos(math.radians(c)) * east)
            assert found == pytest.approx(2 * EARTH_RADIUS_KM * math.asin(min(sine, 1)), abs=1e-3)
        assert row[-1] is None


def test_a_study_takes_what_its_user_has_not_set(release, tmp_path, caplog):
    settings = {"languages": LANGUAGES, "glottolog": str(release)}
    study = Study(settings | {"figures": {"names": {"en": "Mine"}}})
    assert study.groups == {"Indo-European": ["en", "hr"]}
    assert [study.look["names"].get(c) for c in ("en", "eu", "qaa")] == ["Mine", "Basque", None]
    assert "no language with the code qaa" in caplog.text
    assert read_matrices(study)["geographic"][0][3] == pytest.approx(782, abs=1)
    assert "no place for fng" in caplog.text

    pairs = (
        f"{a},{b},{n + m}" for n, a in enumerate(LANGUAGES) for m, b in enumerate(LANGUAGES[:n])
    )
    (tmp_path / "own.csv").write_text("\n".join(pairs))
    overrides = {"groups": {"x": ["eu", "ar"]}, "atlas": {"distances": str(tmp_path / "own.csv")}}
    study = Study(settings | overrides)
    assert (study.groups, list(read_matrices(study))) == ({"x": ["eu", "ar"]}, ["own"])
    assert not read_matrices(Study(settings | {"languages": ["en", "hr", "ar", "qaa"]}))


def test_another_folder_or_table_is_refused(release, tmp_path):
    with pytest.raises(UserError, match=r"no cldf/languages.csv in .*nowhere"):
        read_glottolog(tmp_path / "nowhere", ["en"])
    (release / "cldf/languages.csv").write_text("ID,Name,Glottocode\na,English,stan1293")
    with pytest.raises(UserError, match="has no column ISO639P3code"):
        read_glottolog(release, ["en"])
