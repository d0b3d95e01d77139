"""Find a corpus's files, and share them out into parts that jobs tokenise side by side."""

import glob
from collections.abc import Iterator, Sequence
from pathlib import Path

from semkin.config.settings import Settings, for_language, refuse_shared_file
from semkin.io.errors import UserError
from semkin.io.files import user_path

_MAX_PATH_BYTES = 500_000  # In one part, whose files must fit on a command line.
_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}


def find_files(pattern: str) -> list[Path]:
    """The files that a file name, folder or glob stands for, in order of name."""
    literal = user_path(pattern)
    # Path.glob takes no absolute pattern.
    found = map(Path, glob.iglob(str(literal), recursive=True))  # noqa: PTH207
    matches = [literal] if literal.exists() else filter(_is_content, found)
    files = sorted({file for match in matches for file in _walk(match)})
    if not files:
        raise UserError(f"No file is at {literal.absolute()}. Correct the path.")
    if odd := next((file for file in files if not file.is_file()), None):
        raise UserError(f"{odd} is a pipe, a device or a broken link. Give a file, or remove it.")
    if not any(file.stat().st_size for file in files):
        raise UserError(f"There is no text at {literal.absolute()}. Correct the path.")
    return files


def language_files(settings: Settings, key: str, language: str) -> list[Path]:
    """The files of a setting that is a path with `{language}` in it, or a map by language."""
    section, name = key.split(".")
    if len(settings["languages"]) > 1:
        refuse_shared_file(settings[section][name], key)
    if not (pattern := for_language(settings, key, language)):
        raise UserError(
            f"{key} names no text for {language}. Give a path such as text/{{language}}.txt, or a "
            "map with an entry for every language."
        )
    return find_files(pattern.replace("{language}", language))


def _walk(path: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif (real := path.resolve()) not in above:  # A link may lead back to a folder that holds it.
        for child in filter(_is_content, path.iterdir()):
            yield from _walk(child, (*above, real))


def _is_content(path: Path) -> bool:
    name = path.name.lower()
    return not (name.startswith((".", "~$")) or name.endswith("~") or name in _CLUTTER)


def split_into_parts(files: Sequence[Path], part_bytes: float) -> list[list[Path]]:
    """Group consecutive files until a group has `part_bytes`. No file is split."""
    parts: list[list[Path]] = []
    size, names = part_bytes, 0
    for file in files:
        if size >= part_bytes or names >= _MAX_PATH_BYTES:
            parts.append([])
            size = names = 0
        parts[-1].append(file)
        size, names = size + file.stat().st_size, names + len(bytes(file))
    return parts
