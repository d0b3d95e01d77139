"""Report how much of a corpus was read, and how much was skipped for each reason."""

from collections.abc import Mapping

from semkin.io.progress import log
from semkin.readers.corpora.corpus import EMPTY_FILE, NOT_SELECTED
from semkin.readers.corpora.opening import listed

# Each total, with how the keys start that add to it. The records of a dump are its pages.
TOTALS = {
    "files_read": ("files read",),
    "files_skipped": ("files skipped: ",),
    "records_read": ("records read",),
    "records_skipped": ("records skipped: ", "pages skipped: "),
}


def totals(tally: Mapping[str, int]) -> dict[str, int]:
    return {
        total: sum(count for key, count in tally.items() if key.startswith(starts))
        for total, starts in TOTALS.items()
    }


def log_tally(tally: Mapping[str, int]) -> None:
    """Say what was skipped and why. It is a warning, unless the user or the format asks for it."""
    for key, count in sorted(tally.items()):
        what, _, reason = key.partition(": ")
        if what == "left out" and count:
            log.info("left out %s %s", f"{count:,}", reason)
        elif what.endswith(" skipped") and count:
            line = f"{what}: {count:,} ({reason})"
            if what == "pages skipped" or reason == NOT_SELECTED or what == "files skipped":
                log.info("%s", line)
            else:
                log.warning("warning: %s", line)
    if empty := [key.removeprefix(EMPTY_FILE) for key in tally if key.startswith(EMPTY_FILE)]:
        log.warning("warning: no text was found in %s", listed(empty))
