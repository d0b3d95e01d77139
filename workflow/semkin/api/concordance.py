"""Lines of a run's corpus that hold a word."""

from collections.abc import Iterable
from pathlib import Path

from semkin.config.languages import tidy_code
from semkin.io.errors import UserError
from semkin.io.files import StrPath, user_path
from semkin.text.examples import WIDTH, Concordance, Example

LINES = 20


def examples(
    words: str | Iterable[str],
    language: str,
    *,
    lines: int = LINES,
    width: int = WIDTH,
    results: StrPath = "results",
) -> dict[str, list[Example]]:
    """For each word, lines that hold it in any of its forms, spread over the corpus's texts.

    The same call always gives the same lines. A stop word, or one that the corpus lacks, has none.

    Args:
        lines: the most for a word. Of a frequent word, about 50 uses are indexed.
        width: the most characters on each side of the word.
        results: a run's folder of results. Relative paths of its corpus start beside that.
    """
    languages = user_path(results) / "languages"
    if not (index := languages / tidy_code(language) / "positions.bin").is_file():
        codes = (path.parent.name for path in languages.glob("*/positions.bin"))
        having = ", ".join(sorted(code for code in codes if "." not in code))  # No control's.
        raise UserError(
            f"There is no corpus of {language} at {Path(index.parent).absolute()}. "
            + (f"This run has {having}." if having else "Go to a run's folder, or run first.")
        )
    given = [words] if isinstance(words, str) else words
    return Concordance(index, user_path(results).parent).examples(given, lines, width)
