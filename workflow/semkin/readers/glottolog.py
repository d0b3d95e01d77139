"""Languages' names, families and places, from languages.csv in Glottolog's CLDF release."""

import csv
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from semkin.config.languages import aliases, base_language
from semkin.config.names import iso_codes
from semkin.io.errors import UserError
from semkin.io.files import open_text

EARTH_RADIUS_KM = 6371.0088

_COLUMNS = ("ID", "Name", "ISO639P3code", "Level", "Family_ID", "Latitude", "Longitude")
# Bookkeeping, Unclassifiable, Unattested, Sign Language, Pidgin, Mixed Language, Artificial
# Language and Speech Register are listed as families, but their members are not related.
_NOT_FAMILIES = {
    *("book1242", "uncl1493", "unat1236", "sign1238"),
    *("pidg1258", "mixe1287", "arti1236", "spee1234"),
}

Row = Mapping[str, str]


class Languoid(NamedTuple):
    """A language, dialect or family.

    Attributes:
        family: the name of its widest family. An isolate is its own, and a pidgin has none.
        place: its latitude and longitude, if they are known.
    """

    name: str
    family: str
    place: tuple[float, float] | None


def read_glottolog(path: Path, languages: Iterable[str]) -> dict[str, Languoid]:
    """Those of the languages that Glottolog has.

    A variety is its base language, unless a Glottocode is among its suffixes, as in `que-imba1240`.
    """
    file = _table(path)
    with open_text(file) as stream:
        reader = csv.DictReader(stream, restval="")
        try:
            if lacking := [name for name in _COLUMNS if name not in (reader.fieldnames or ())]:
                raise csv.Error(f"it has no column {lacking[0]}")
            by_id = {row["ID"]: row for row in reader}
            by_iso = {row["ISO639P3code"]: row for row in by_id.values() if row["ISO639P3code"]}
            rows = {code: _find(code, by_id, by_iso) for code in languages}
            return {code: _languoid(code, row, by_id) for code, row in rows.items() if row}
        except (csv.Error, ValueError) as error:
            raise UserError(
                f"{file} is not Glottolog's table of languages: {error}. Name the folder of the "
                "release glottolog-cldf, as it was downloaded."
            ) from None


def families(languoids: Mapping[str, Languoid]) -> dict[str, list[str]]:
    """The families that have two or more of these languages, in the order of their names."""
    members = defaultdict(list)
    for code, languoid in languoids.items():
        members[languoid.family].append(code)
    return {name: members[name] for name in sorted(members) if name and members[name][1:]}


def kilometres(places: Sequence[tuple[float, float] | None]) -> list[list[float | None]]:
    """The great-circle distance between every two places, where both are known."""

    def on_sphere(latitude: float, longitude: float) -> tuple[float, float, float]:
        north, east = math.radians(latitude), math.radians(longitude)
        return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)

    def arc(chord: float) -> float:
        return 2 * EARTH_RADIUS_KM * math.asin(min(chord / 2, 1))

    points = [place and on_sphere(*place) for place in places]
    return [[arc(math.dist(a, b)) if a and b else None for b in points] for a in points]


def _table(path: Path) -> Path:
    """An archive unpacks into a folder of its own, so one level down is tried too."""
    if path.is_file():
        path = path.with_name("languages.csv") if path.suffix == ".json" else path
        if path.suffix.lower() == ".zip":
            raise UserError(f"Setting glottolog: {path} is an archive. Unpack it, and name that.")
        return path
    for pattern in ("cldf/languages.csv", "languages.csv", "*/cldf/languages.csv"):
        if len(found := list(path.glob(pattern))) == 1:
            return found[0]
    raise UserError(
        f"Setting glottolog: there is no cldf/languages.csv in {path.absolute()}. Download the "
        "release glottolog-cldf from https://glottolog.org/meta/downloads, and name its folder."
    )


def _find(code: str, by_id: Mapping[str, Row], by_iso: Mapping[str, Row]) -> Row | None:
    """A macrolanguage such as `ara` may have no row, and then stands for its standard member."""
    from babel.core import get_global

    if named := [suffix for suffix in code.split("-")[1:] if suffix in by_id]:
        return by_id[named[0]]
    # Wikipedia's zh-yue is yue, and no variety of Mandarin.
    base = base_language(aliases(code)[-1] if "-" in code else code)
    short = get_global("language_aliases").get(base, base).partition("_")[0]
    exact = [by_iso[iso] for iso in iso_codes(base) if iso in by_iso]
    rows = exact or [by_iso[iso] for iso in iso_codes(short) if iso in by_iso]
    # For `sq`, Albanian as a whole comes before its member Tosk.
    return min(
        rows, key=lambda row: (row["ISO639P3code"] != base, row["Level"] != "family"), default=None
    )


def _languoid(code: str, row: Row, by_id: Mapping[str, Row]) -> Languoid:
    top = by_id.get(row["Family_ID"], row)
    located = row if row["Latitude"] else by_id.get(row.get("Language_ID", ""), row)
    place = None
    if located["Latitude"] and located["Longitude"]:
        place = float(located["Latitude"]), float(located["Longitude"])
    suffixes = [
        suffix for suffix in code.split("-")[1:] if suffix not in (row["ID"], row["ISO639P3code"])
    ]
    name = f"{row['Name']} ({'-'.join(suffixes)})" if suffixes else row["Name"]
    return Languoid(name, "" if top["ID"] in _NOT_FAMILIES else top["Name"], place)
