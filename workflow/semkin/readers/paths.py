"""Find a corpus's files, and share them out into parts that jobs tokenise side by side."""

import glob
import math
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from semkin.config.languages import lineage
from semkin.config.settings import Settings, for_language, refuse_shared_file
from semkin.io.errors import UserError
from semkin.io.files import user_path

_MAX_PATH_BYTES = 600_000  # In a part on average. Twice that still fits on a command line.
_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}


def find_files(pattern: str) -> list[Path]:
    """The files that a file name, folder or glob stands for, in order of name."""
    literal = user_path(pattern)
    # Path.glob takes no absolute pattern.
    found = map(Path, glob.iglob(str(literal), recursive=True))  # noqa: PTH207
    matches = [literal] if literal.exists() else (path for path in found if _is_content(path.name))
    sizes = {file: size for match in matches for file, size in _walk(str(match))}
    if not sizes:
        raise UserError(f"No file is at {literal.absolute()}. Correct the path.")
    if not any(sizes.values()):
        raise UserError(f"There is no text at {literal.absolute()}. Correct the path.")
    return list(map(Path, sorted(sizes, key=lambda file: file.replace(os.sep, "\0"))))


def language_files(
    settings: Settings, key: str, language: str, *, selected: bool = False
) -> list[Path]:
    """The files of a setting that is a path with `{language}` in it, or a map by language.

    A language whose texts are `selected` may share its files, and a variety may take its base's.
    """
    section, name = key.split(".")
    if len(settings["languages"]) > 1 and not selected:
        refuse_shared_file(settings[section][name], key)
    codes = lineage(language) if selected else [language]
    given = ((for_language(settings, key, code), code) for code in codes)
    if not (patterns := [path.replace("{language}", code) for path, code in given if path]):
        raise UserError(
            f"{key} names no text for {language}. Give a path such as text/{{language}}.txt, or a "
            "map with an entry for every language."
        )
    for pattern in patterns[:-1]:
        with suppress(UserError):
            return find_files(pattern)
    return find_files(patterns[-1])


def _walk(path: str, above: tuple[str, ...] = ()) -> Iterator[tuple[str, int]]:
    """Each file at a path, with its size. Strings are several times as quick as `Path`s."""
    try:
        state = os.stat(path)  # noqa: PTH116
    except FileNotFoundError:
        state = os.lstat(path)
    if stat.S_ISREG(state.st_mode):
        yield path, state.st_size
    elif not stat.S_ISDIR(state.st_mode):
        raise UserError(f"{path} is a pipe, a device or a broken link. Give a file, or remove it.")
    elif (real := os.path.realpath(path)) not in above:  # A link may lead to a folder above it.
        with os.scandir(path) as entries:
            children = [entry.path for entry in entries if _is_content(entry.name)]
        for child in children:
            yield from _walk(child, (*above, real))


def _is_content(name: str) -> bool:
    """Whether a file is neither hidden, a backup nor a file manager's."""
    return not (name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _CLUTTER)


def split_into_parts(files: Sequence[Path], part_bytes: float) -> list[list[Path]]:
    """Group consecutive files into equal parts of at most about `part_bytes`. No file is split."""
    sizes = [file.stat().st_size for file in files]
    total, path_bytes = sum(sizes), sum(len(bytes(file)) for file in files)
    target = total / max(math.ceil(total / part_bytes), math.ceil(path_bytes / _MAX_PATH_BYTES), 1)
    parts: list[list[Path]] = []
    filled, names = target, 0
    for file, size in zip(files, sizes, strict=True):
        if filled >= target or names >= 2 * _MAX_PATH_BYTES:
            parts.append([])
            filled = names = 0
        parts[-1].append(file)
        filled, names = filled + size, names + len(bytes(file))
    return parts
