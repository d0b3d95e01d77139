"""Fonts for users' words and names in figures, and stand-ins where this machine has none."""

import re
import warnings
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from anyascii import anyascii
from matplotlib import font_manager, rc_context

from semkin.io.progress import log
from semkin.presentation.naming import Look, Records, full_name

_BUNDLED = "DejaVu Sans"  # It comes with matplotlib.
_UNFIT = re.compile(r"last ?resort|emoji", re.IGNORECASE)  # Fonts of boxes, and of bitmaps.


@contextmanager
def fonts_for(data: Records, look: Look) -> Iterator[set[str]]:
    """Draw with the fonts that this text needs. Gives the characters that no font has."""
    cells = (cell for record in data for cell in record.values())
    texts = (text for text in (*look.names.values(), *look.groups, *cells) if not text.isascii())
    families, lacking = _cover({c for text in texts for c in text if c.isprintable()})
    if lacking:
        log.warning(
            "note: no installed font has some of your characters, so PNG and PDF figures use "
            "English names or Latin letters there. The report and the SVG figures keep yours."
        )
    # Only TrueType outlines can be embedded as type 42, and other fonts may have other ones.
    kind = 3 if families else 42
    with (
        rc_context({"font.family": ["sans-serif", *families], "pdf.fonttype": kind}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield lacking


def _cover(characters: set[str]) -> tuple[list[str], set[str]]:
    """The installed families that have what our own font lacks, and what is still lacking."""
    families: list[str] = []
    lacking = characters - _characters(font_manager.findfont(_BUNDLED), characters)
    for path in sorted(font_manager.findSystemFonts(), key=_preference) if lacking else ():
        with suppress(RuntimeError, OSError):  # FreeType cannot read every font.
            if lacking and not _UNFIT.search(path) and (found := _characters(path, lacking)):
                font_manager.fontManager.addfont(path)
                families.append(font_manager.get_font(path).family_name)
                lacking -= found
    return families, lacking


def _characters(font: str, wanted: set[str]) -> set[str]:
    index = font_manager.get_font(font).get_char_index
    return {character for character in wanted if index(ord(character))}


def _preference(path: str) -> tuple[bool, bool, str]:
    name = Path(path).stem.lower()
    return "sans" not in name, "regular" not in name, path


def drawable(data: Records, look: Look, lacking: Set[str]) -> tuple[Records, Look]:
    """Text with a lacking character is put in Latin letters, and such a name in English."""
    if not lacking:
        return data, look

    def latin(text: str) -> str:
        return text if lacking.isdisjoint(text) else anyascii(text)

    names = {c: n if lacking.isdisjoint(n) else full_name(c) for c, n in look.names.items()}
    groups = {latin(name): codes for name, codes in look.groups.items()}
    data = [{column: latin(cell) for column, cell in record.items()} for record in data]
    return data, replace(look, names=names, groups=groups)
