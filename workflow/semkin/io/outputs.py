"""What a command may replace: only a file of the kind that it writes."""

import stat
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from semkin.io.errors import UserError
from semkin.io.files import StrPath, explain


def check_output(
    output: StrPath,
    inputs: Iterable[StrPath],
    is_own_kind: Callable[[Path], bool],
    option: str = "--output",
) -> None:
    """Refuse, before any long step, an output that must not or cannot be written.

    `is_own_kind` is asked about a file that is there already, unless that is empty.
    """
    target = Path(output)
    if fault := _fault(target, inputs, is_own_kind):
        raise UserError(f"{output} {fault}, so it is left as it is. Give {option} a new name.")
    try:
        tempfile.TemporaryFile(dir=next(filter(Path.exists, target.absolute().parents))).close()
    except OSError as error:
        raise UserError(explain(error, f"{output} cannot be written")) from None


def _fault(target: Path, inputs: Iterable[StrPath], is_own_kind: Callable[[Path], bool]) -> str:
    if target.is_dir():
        return "is a folder"
    if str(target) == "-" or (target.exists() and not target.is_file()):
        return "is a pipe or a device"
    if not target.exists():
        return ""
    if any(Path(path).exists() and target.samefile(path) for path in inputs):
        return "is an input"
    state = target.stat()
    # A rename would replace it whatever its permissions are, so they are read here.
    if not state.st_mode & stat.S_IWUSR:
        return "is read-only"
    if state.st_size and not is_own_kind(target):
        return "exists, and is not the kind of file that this command writes"
    return ""
