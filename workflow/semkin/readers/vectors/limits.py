"""The limits on a vector file's words and dimensions, and the error for a malformed file."""

MAX_DIMENSIONS = 20_000
MAX_ROWS = 1_000_000_000
MAX_WORD_BYTES = 100_000
MAX_LINE_BYTES = 1_000_000
MAX_NGRAM_LENGTH = 32

BLOCK_BYTES = 1 << 19  # Read at a time; small enough to stay in the processor's cache.

FETCH_AGAIN = "Download or export the file again."


class Fault(Exception):
    """Something wrong in a file. `open_vectors` adds the file's name and makes it a UserError."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(f", {place}: {message}" if place else f": {message}")


def check_shape(rows: int, dimensions: int) -> None:
    if not 0 < dimensions <= MAX_DIMENSIONS:
        raise Fault(
            f"its vectors have {dimensions:,} dimensions, and semkin reads 1 to "
            f"{MAX_DIMENSIONS:,}. Check that this is a file of word vectors."
        )
    if not 0 < rows <= MAX_ROWS:
        raise Fault(
            f"its header announces {rows:,} words, and semkin reads 1 to {MAX_ROWS:,}. "
            "Check that this is a file of word vectors."
        )


def wrong_row_count(expected: int, found: int, place: str = "") -> Fault:
    cause = "is cut short" if found < expected else "has more rows than its header says"
    return Fault(
        f"the file {cause}: expected {expected:,} words, found {found:,}. {FETCH_AGAIN} "
        "If you added or removed rows, correct the count in the first line.",
        place,
    )


def long_word(place: str) -> Fault:
    return Fault(f"a word is longer than {MAX_WORD_BYTES:,} bytes. {FETCH_AGAIN}", place)


def quoted(text: bytes) -> str:
    """The start of a file's text, safe to print."""
    return repr(text[:60].decode(errors="replace") + ("…" if len(text) > 60 else ""))
