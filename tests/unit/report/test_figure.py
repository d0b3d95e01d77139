import re
import zlib
from io import BytesIO

import lxml.html
import numpy as np
from fontTools.ttLib import TTFont
from matplotlib import font_manager

from semkin.analyses import all_analyses
from semkin.analyses.similarity.figures import draw_similarity
from semkin.presentation.naming import Look
from semkin.report.figures import save_figure
from semkin.report.pictures import read_pictures

COLUMNS = "similarity", "ci_low", "ci_high", "adjusted", "adjusted_low", "adjusted_high"


def test_bars_and_intervals_are_the_tables():
    values = {"fr": [0.5, 0.4, 0.6, 0.3, 0.2, 0.45], "de": [0.2, 0.1, 0.3, -0.1, -0.2, 0.0]}
    records = [
        {"language_a": "en", "language_b": code, "words": "9"}
        | dict(zip(COLUMNS, map(str, row), strict=True))
        for code, row in values.items()
    ]
    (axes,) = draw_similarity(records, Look(["en", "fr", "de"])).axes
    assert [label.get_text() for label in axes.get_yticklabels()] == ["en–fr", "en–de"]
    assert [bar.get_width() for bar in axes.patches] == [0.3, -0.1, 0.5, 0.2]
    ends = [segment[:, 0] for lines in axes.collections for segment in lines.get_segments()]
    np.testing.assert_allclose(ends, [[0.2, 0.45], [-0.2, 0], [0.4, 0.6], [0.1, 0.3]], atol=1e-9)


def saved(folder, names, groups):
    """The bytes of a map, by the kind of file."""
    places = [
        {"language": c, "x": x, "y": x, "explained": "1"} for c, x in (("zh", "0"), ("he", "1"))
    ]
    paths = [folder / f"map.{kind}" for kind in ("png", "pdf", "svg", "tsv")]
    figure = next(figure for figure in all_analyses()["atlas"].figures if figure.name == "map")
    save_figure(figure, places, Look(["zh", "he"], names, groups=groups), paths)
    return {path.suffix[1:]: path.read_bytes() for path in paths}


def test_what_no_font_has_stays_in_svg_and_is_never_drawn_as_boxes(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    own = saved(tmp_path, {"zh": "中文", "he": "עברית"}, {"汉": ["zh"]})
    assert "no installed font has" in caplog.text
    plain = saved(tmp_path, {"zh": "Chinese", "he": "עברית"}, {"Han": ["zh"]})
    assert (own["png"], own["pdf"]) == (plain["png"], plain["pdf"])
    assert all(f">{name}<" in own["svg"].decode() for name in ("中文", "עברית", "汉"))


def test_a_pdf_embeds_the_glyphs_of_joined_letters(tmp_path):
    """Its fonts lack their rules for joining, so the glyphs that those choose must be there."""
    saved(tmp_path, {"zh": "سلام"}, {})
    streams = re.findall(
        rb"(?s)/Length1 .*?stream\n(.*?)endstream", (tmp_path / "map.pdf").read_bytes()
    )
    fonts = [TTFont(BytesIO(zlib.decompress(stream))) for stream in streams]
    assert {"uniFEB3", "uniFEFC"} < {name for font in fonts for name in font.getGlyphOrder()}
    assert not any("GPOS" in font for font in fonts)


def test_an_installed_font_supplies_what_ours_lacks(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(
        font_manager, "findSystemFonts", lambda: [font_manager.findfont("STIXGeneral")]
    )
    own = saved(tmp_path, {"zh": "ℊ⌓"}, {})
    assert not caplog.text
    assert own["png"] != saved(tmp_path, {"zh": "Chinese"}, {})["png"]


def test_a_picture_has_ids_of_its_own_and_keeps_text_that_looks_like_markup(tmp_path):
    name = '<g id="a"> url(#b) href="#c <style>d</style>'
    saved(tmp_path, {"zh": name}, {})
    svg = lxml.html.fromstring(
        read_pictures([tmp_path / "map.svg"], [tmp_path / "map.tsv"])["map"].svg
    )
    assert name in svg.text_content()
    ids = svg.xpath("//@id")
    assert all(own.startswith("map-") for own in ids)
    assert {use.get("xlink:href")[1:] for use in svg.iter("use")} < {*ids}
