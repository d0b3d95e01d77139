"""The order in which a GPU trains on the cells, and how many of its programs work at once.

The matrix goes to the GPU in *pieces*. A piece is some stripes of a *band* of contexts, which is
narrow enough for their vectors to stay in the GPU's cache. It is cut into *runs*: a few cells of
one word, which one Triton program trains in turn. As in Hogwild, programs take no locks. Those that
work on one word or context at once all correct the same stale values, and too many such collisions
make training diverge.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.glove.tiles import Tiles
from semkin.io.compiled import kernel

# Rows and columns are numbered by block and place, and the contexts follow the words.
ENTRY = np.dtype([("column", "<i4"), ("count", "<f4")])
LONGEST_RUN = 32  # One cell for each thread of a warp.


class Schedule(NamedTuple):
    """Limits on how often programs collide. They come from a simulation of the stalest updates.

    At 300 dimensions a band's parameters take 19 MB, and fit in an H100's L2 cache. A longer run,
    or one of a row's largest counts, makes a larger stale correction, so rows are shuffled. Small
    vocabularies, and those with a dominant word, get fewer programs: with 30,000 words and very
    large counts, 4,224 were stable and 8,448 diverged, and these limits allow about 2,000.
    """

    columns: int = 8000  # In a band.
    cells: int = 1 << 24  # In a piece, at most, if the stripes were exactly alike.
    run: int = LONGEST_RUN
    columns_per_program: float = 4
    programs_per_row: float = 3  # On the longest row at once, on average.
    doublings: int = 6  # Of the number of programs, in a piece's first epoch.


class Piece(NamedTuple):
    stripes: range
    band: range  # Of blocks.


class Runs(NamedTuple):
    cells: NDArray[np.void]  # Of dtype ENTRY, row after row.
    queue: NDArray[np.int64]  # (runs, 3): a row, its first cell here, and the number of cells.
    programs: int  # The most that may work at once.


def cut_into_pieces(tiles: Tiles, schedule: Schedule) -> list[Piece]:
    words, blocks = tiles.layout
    bands = _shares(blocks, round(words / schedule.columns))
    widest = max(map(len, bands)) / blocks
    stripes = _shares(blocks, math.ceil(tiles.cells * widest / schedule.cells))
    return [Piece(rows, band) for band in bands for rows in stripes]


def _shares(total: int, wanted: int) -> list[range]:
    parts = min(max(wanted, 1), total)
    return [range(total * part // parts, total * (part + 1) // parts) for part in range(parts)]


def piece_bytes(tiles: Tiles, pieces: Sequence[Piece], schedule: Schedule) -> int:
    """Room for the largest piece. Blocks have even shares of the cells, but not equal ones."""
    stripes, band = max(pieces, key=lambda piece: len(piece.stripes) * len(piece.band))
    cells = 1.5 * tiles.cells * len(stripes) * len(band) / tiles.layout.blocks**2
    runs = 2 * cells / schedule.run + len(stripes) * tiles.layout.side
    return math.ceil(ENTRY.itemsize * cells + 24 * runs)


def lay_out(tiles: Tiles, piece: Piece, schedule: Schedule, seed: int) -> Runs:
    """Read a piece, and queue its cells in runs."""
    blocks, side = tiles.layout.blocks, tiles.layout.side
    stripes = [[tiles.read(stripe, block) for block in piece.band] for stripe in piece.stripes]
    sizes = np.zeros((len(stripes), side), np.int64)
    for stripe, row_sizes in zip(stripes, sizes, strict=True):
        for tile in stripe:
            _count_rows(tile, row_sizes)
    starts = np.cumsum(sizes).reshape(sizes.shape) - sizes
    cells = np.empty(sizes.sum(), ENTRY)
    for stripe, cursors in zip(stripes, starts, strict=True):
        for block, tile in zip(piece.band, stripe, strict=True):
            _deal(tile, (blocks + block) * side, cursors, cells)
    state = np.random.SeedSequence([seed, piece.stripes.start, piece.band.start])
    _shuffle_rows(cells.view(np.int64), sizes.reshape(-1), state.generate_state(1, np.uint64)[0])
    programs = min(
        len(piece.band) * side / schedule.columns_per_program,
        schedule.programs_per_row * len(cells) / max(sizes.max(), 1),
    )
    # Where several programs share a row, whole runs overshoot and the cost settles higher.
    runs = np.where(programs * sizes > len(cells), math.ceil(schedule.run / 2), schedule.run)
    queue = _spread(_cut_rows(sizes.reshape(-1), runs.reshape(-1), piece.stripes.start * side))
    return Runs(cells, queue, math.ceil(programs))


def stages(runs: int, programs: int, doublings: int) -> Iterator[tuple[range, int]]:
    """Cut a queue into stretches, each with twice the programs of the one before.

    Fresh AdaGrad sums make the first steps the longest, so that even a few collisions overshoot.
    """
    start = 0
    for halvings in range(doublings, -1, -1):
        if (stop := runs >> halvings) > start:
            yield range(start, stop), max(programs >> halvings, 1)
        start = stop


@kernel
def _count_rows(tile: NDArray[np.void], sizes: NDArray[np.int64]) -> None:
    for cell in tile:
        sizes[cell["row"]] += 1


@kernel
def _deal(
    tile: NDArray[np.void], first_column: int, cursors: NDArray[np.int64], cells: NDArray[np.void]
) -> None:
    for cell in tile:
        entry = cells[cursors[cell["row"]]]
        entry["column"], entry["count"] = first_column + cell["column"], cell["count"]
        cursors[cell["row"]] += 1


@kernel
def _shuffle_rows(cells: NDArray[np.int64], sizes: NDArray[np.int64], state: np.uint64) -> None:
    """Counting leaves a row's largest counts first, where they would share a run.

    The generator is Knuth's 64-bit linear one, since numba's would take most of a layout's time.
    """
    start, half = 0, np.uint64(32)
    for size in sizes:
        for place in range(1, size):
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            other = start + np.int64((state >> half) * np.uint64(place + 1) >> half)
            cells[start + place], cells[other] = cells[other], cells[start + place]
        start += size


@kernel
def _cut_rows(
    sizes: NDArray[np.int64], runs: NDArray[np.int64], first_row: int
) -> NDArray[np.int64]:
    queue = np.empty((((sizes + runs - 1) // runs).sum(), 3), np.int64)
    found = start = 0
    for row, size in enumerate(sizes):
        for done in range(0, size, runs[row]):
            queue[found] = first_row + row, start + done, min(runs[row], size - done)
            found += 1
        start += size
    return queue


@kernel
def _spread(queue: NDArray[np.int64]) -> NDArray[np.int64]:
    """Reorder by the golden ratio, which spaces any stretch of neighbours almost evenly.

    A shuffle would now and then put many of a row's runs side by side.
    """
    step, period = 1, 2
    while period < len(queue):
        step, period = period, step + period  # Fibonacci numbers, which share no factor.
    spread, found = np.empty_like(queue), 0
    for turn in range(period):
        index = turn * step % period
        if index < len(queue):
            spread[found] = queue[index]
            found += 1
    return spread
