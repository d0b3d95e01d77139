import pytest

from semkin.readers.vectors.locating import Location, locate

SITE = "https://example.org/v"


@pytest.mark.parametrize(
    ("template", "language", "expected"),
    [
        ("cc.{language}.300.vec.gz", "nb", ["cc.no.300.vec.gz"]),
        ("cc.{language}.300.vec.gz", "nn", ["cc.nn.300.vec.gz"]),
        ("wiki.{language}.zip#wiki.{language}.vec", "yue", ["wiki.zh_yue.zip", "wiki.zh_yue.vec"]),
        ("mine.{language}.vec", "nb", ["mine.nb.vec"]),
    ],
)
def test_addresses(template, language, expected):
    file, *member = expected
    assert locate(f"{SITE}/{template}", language) == Location(f"{SITE}/{file}", *member)


def test_a_file_under_the_languages_own_code_comes_first(tmp_path):
    template = str(tmp_path / "cc.{language}.300.vec")
    for code in ("no", "nb"):
        (path := tmp_path / f"cc.{code}.300.vec").touch()
        assert locate(template, "nb") == Location(str(path))
