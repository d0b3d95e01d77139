"""Count how often words occur near each other, and write the matrix in tiles.

An inverted index gives the positions of each word. A word's row of the matrix is summed from the
windows around those positions into one dense array, so nothing is sorted, merged or shuffled. Each
sum runs in corpus order, so neither threads, jobs nor the memory budget can change a count.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.glove import tiles
from semkin.glove.tiles import CELL, BlockLayout
from semkin.io import store
from semkin.io.compiled import kernel, prefetch
from semkin.io.files import StrPath
from semkin.io.progress import Progress
from semkin.io.threads import in_order
from semkin.text import stream
from semkin.text.tokens import END

BUDGET_BYTES = 2 << 30

_PIECE = 1 << 22  # Tokens that are read at a time.
_AHEAD = 4  # Occurrences between prefetching a window and using it.

_Stripe = tuple[NDArray[np.void], NDArray[np.int64]]  # Its cells, and the edges of its tiles.


class _Excerpt(NamedTuple):
    """The part of the inverted index that fits in memory, with the text of its windows.

    Occurrences are numbered stripe by stripe, then word by word, then in corpus order.
    """

    ids: NDArray[np.int32]
    positions: NDArray[np.int64]
    starts: NDArray[np.int64]  # A word's first entry in `positions`, which may lie outside it.


class _Rows(NamedTuple):
    """A stripe's cells so far, row after row, and the sums of the row that is being counted."""

    columns: NDArray[np.uint32]
    values: NDArray[np.float32]
    bounds: NDArray[np.int64]
    sums: NDArray[np.float64]


def count_cooccurrences(
    corpus: StrPath,
    output: StrPath,
    *,
    window: int,
    shard: int = 0,
    shards: int = 1,
    threads: int = 1,
    budget: int = BUDGET_BYTES,
) -> None:
    """Write one of `shards` shares of the matrix: words k apart add 1/k, in both directions.

    The corpus is read once for each excerpt of up to `budget` bytes. An excerpt serves a group
    of stripes, or a part of a stripe that is too large for one.
    """
    reader = store.Reader(corpus, stream.FORMAT)
    counts = reader.read("counts")
    layout = BlockLayout.for_vocabulary(len(counts))
    stripes = range(layout.blocks * shard // shards, layout.blocks * (shard + 1) // shards)
    bounds = np.zeros((len(stripes), layout.blocks + 1), np.int64)
    progress, done, written = Progress("stripes", len(stripes)), 0, 0
    starts, most = _starts(counts, layout), _most_occurrences(budget, reader.length("ids"), window)
    firsts = [*starts[: layout.blocks].tolist(), int(counts.sum())]
    read = partial(_excerpt, reader, counts, starts, window)
    with store.write(output, tiles.FORMAT) as result, ThreadPoolExecutor(threads) as pool:
        for group in _groups(stripes, firsts, most):
            span = range(firsts[group.start], firsts[group.stop])
            parts = (read(span[start : start + most]) for start in range(0, len(span), most))
            count = partial(_count_stripe, list(parts) if len(group) > 1 else parts)
            work = partial(count, counts, layout, window)
            for cells, edges in in_order(pool, work, group, threads if threads > 1 else 0):
                result.append("cells", cells.view(np.uint64))
                bounds[done] = written + edges
                done, written = done + 1, written + len(cells)
                progress.advance()
            del count, work  # Frees this excerpt before the next is read.
        result.append("bounds", bounds)
        result.facts["stripes"] = [stripes.start, stripes.stop]
        result.facts["source"] = {"corpus": reader.facts["digest"], "window": window}
        result.facts["source"] |= layout._asdict()


def _starts(counts: NDArray[np.int64], layout: BlockLayout) -> NDArray[np.int64]:
    """The number of each word's first occurrence."""
    order = np.argsort(np.arange(layout.words) % layout.blocks, kind="stable")
    starts = np.empty_like(counts)
    starts[order] = np.cumsum(counts[order]) - counts[order]
    return starts


def _most_occurrences(budget: int, tokens: int, window: int) -> int:
    """In one excerpt. Each takes 8 bytes, and 4 for each id of its window unless all are held."""
    return max(budget // (8 + 4 * (2 * window + 1)), (budget - 4 * tokens) // 8, 1)


def _groups(stripes: range, firsts: list[int], most: int) -> Iterator[range]:
    """Consecutive stripes whose occurrences fit in one excerpt, or one stripe that does not."""
    first = stripes.start
    for stripe in stripes:
        if stripe + 1 == stripes.stop or firsts[stripe + 2] - firsts[first] > most:
            yield range(first, stripe + 1)
            first = stripe + 1


def _excerpt(
    reader: store.Reader,
    counts: NDArray[np.int64],
    starts: NDArray[np.int64],
    window: int,
    span: range,
) -> _Excerpt:
    """Read the corpus, and keep the occurrences whose numbers are in `span`."""
    tokens, starts = reader.length("ids"), starts - span.start
    ids = np.empty(1 + min(tokens, len(span) * (2 * window + 1)), np.int32)
    excerpt = _Excerpt(ids, np.empty(len(span), np.int64), starts)
    ids[0], length, copied = END, 1, 0
    wanted = (starts + counts > 0) & (starts < len(span))
    cursors, wanted = starts.copy(), np.append(wanted, False)  # END indexes the last entry.
    for start in range(0, tokens, _PIECE):
        offset, stop = max(start - window, 0), min(start + _PIECE, tokens)
        piece = reader.read("ids", offset, stop + window)
        length, copied = _copy_windows(
            piece, offset, start, stop, window, wanted, cursors, excerpt, length, copied
        )
    return excerpt


@kernel
def _copy_windows(
    piece: NDArray[np.int32],
    offset: int,
    start: int,
    stop: int,
    window: int,
    wanted: NDArray[np.bool_],
    cursors: NDArray[np.int64],
    excerpt: _Excerpt,
    length: int,
    copied: int,
) -> tuple[int, int]:
    """Extend the excerpt by the windows of the wanted words at corpus positions start to stop.

    `piece` begins at corpus position `offset`. The excerpt has `length` ids so far, which
    reach up to corpus position `copied`; both are returned, advanced.
    """
    ids, positions = excerpt.ids, excerpt.positions
    for position in range(start, stop):
        word = piece[position - offset]
        if not wanted[word]:
            continue
        entry = cursors[word]
        cursors[word] += 1
        if 0 <= entry < len(positions):
            reach = min(position + window + 1, offset + len(piece))
            for source in range(max(copied, position - window), reach):
                ids[length] = piece[source - offset]
                length += 1
            copied = reach
            positions[entry] = length - (reach - position)
    return length, copied


def _count_stripe(
    excerpts: Iterable[_Excerpt],
    counts: NDArray[np.int64],
    layout: BlockLayout,
    window: int,
    stripe: int,
) -> _Stripe:
    words = np.arange(stripe, layout.words, layout.blocks)
    room = np.minimum(2 * window * counts[words], layout.words).sum() + 1
    columns, values = np.empty(room, np.uint32), np.empty(room, np.float32)
    rows = _Rows(columns, values, np.zeros(len(words) + 1, np.int64), np.zeros(layout.words))
    weights, found = 1 / np.arange(1, window + 1), 0
    for excerpt in excerpts:
        found = _sum_rows(excerpt, words, counts, weights, rows, found)
        del excerpt  # Frees it before the next is read.
    cells, edges = np.empty(found, CELL), np.zeros(layout.blocks + 1, np.int64)
    _cut_tiles(rows, np.uint32(layout.blocks), cells, edges)
    return cells, edges


@kernel
def _sum_rows(
    excerpt: _Excerpt,
    words: NDArray[np.int64],
    counts: NDArray[np.int64],
    weights: NDArray[np.float64],
    rows: _Rows,
    found: int,
) -> int:
    """Add the excerpt's occurrences of `words` to their rows, which have `found` cells so far."""
    ids, positions, starts = excerpt
    columns, values, bounds, sums = rows
    for row, word in enumerate(words):
        stop = starts[word] + counts[word]
        for entry in range(max(starts[word], 0), min(stop, len(positions))):
            position = positions[entry]
            later = positions[min(entry + _AHEAD, len(positions) - 1)]
            for offset in (-15, 0, 15):  # A usual window, which is anywhere in memory.
                prefetch(ids, later + offset)
            for step in (-1, 1):
                for distance in range(len(weights)):
                    other = ids[np.uint64(position + step * (distance + 1))]
                    if other == END:
                        break
                    # A new column is kept by moving on: a branch here would be mispredicted.
                    columns[np.uint64(found)] = other
                    found += sums[np.uint32(other)] == 0
                    sums[np.uint32(other)] += weights[distance]
        if 0 < stop <= len(positions):
            for cell in range(np.uint64(bounds[row]), np.uint64(found)):
                column = columns[cell]
                values[cell], sums[column] = sums[column], 0
            bounds[row + 1] = found
    return found


@kernel
def _cut_tiles(
    rows: _Rows, blocks: np.uint32, cells: NDArray[np.void], edges: NDArray[np.int64]
) -> None:
    """Sort a stripe's cells by their block of contexts, and note where each tile starts."""
    columns, values, bounds, _ = rows
    for cell in range(len(cells)):
        edges[columns[cell] % blocks + 1] += 1
    for block in range(blocks):
        edges[block + 1] += edges[block]
    cursors = edges.copy()
    for row in range(len(bounds) - 1):
        for cell in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
            place, block = divmod(columns[cell], blocks)
            target = cells[np.uint64(cursors[block])]
            target["row"], target["column"], target["count"] = row, place, values[cell]
            cursors[block] += 1
