"""Encode a large batch of texts with one look-up for each distinct chunk between spaces.

A dictionary of a corpus's chunks outgrows the processor's caches, so its look-ups are slow.
"""

import secrets
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semkin.io.compiled import kernel

Units = NDArray[np.uint16]
Numbers = NDArray[np.uint32]

_SLOTS = 1 << 19
_CODEC = "utf-16-le", "surrogatepass"
_IS_SPACE = np.array([chr(unit).isspace() for unit in range(1 << 16)])
_SPACE = ord(" ")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def encode_texts(texts: Sequence[str], encode: Callable[[str], bytes]) -> list[bytes]:
    """Give `b"".join(map(encode, text.split()))` for each text. A code is whole int32 ids."""
    units, ends = _join([f"{text} ".encode(*_CODEC) for text in texts], np.uint16)
    salt = np.uint64(secrets.randbits(64))  # So that no text is slow by design. No result uses it.
    listed, numbers = _number_chunks(units, ends, salt, np.zeros(_SLOTS, np.uint32))
    ids, bounds = _join([b"", *map(encode, str(listed.data, *_CODEC).split())], np.int32)
    encoded = _expand(numbers, ends, ids, bounds).tobytes()
    return [encoded[start:stop] for start, stop in pairwise([0, *(4 * ends).tolist()])]


def _join(parts: list[bytes], kind: type[Any]) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """The parts as one array, and the end of each in it."""
    joined = np.frombuffer(b"".join(parts), kind)
    return joined, np.fromiter(map(len, parts), np.int64).cumsum() // joined.itemsize


@kernel
def _number_chunks(
    units: Units, ends: NDArray[np.int64], salt: np.uint64, slots: Numbers
) -> tuple[Units, Numbers]:
    """List the distinct chunks, each before a space, and give every chunk's number in that list.

    `ends` turn from units into chunks. `slots` is a hash table of numbers plus one. Once it is
    half full, further chunks are listed each time that they occur.
    """
    listed, numbers = np.empty_like(units), np.empty(len(units) // 2, np.uint32)
    starts, mask = np.zeros(len(slots), np.uint32), len(slots) - 1
    i = start = found = known = 0
    for text in range(len(ends)):
        while i < ends[text]:
            size, code = 0, salt
            while not _IS_SPACE[units[np.uintp(i + size)]]:
                unit = listed[np.uintp(start + size)] = units[np.uintp(i + size)]
                size, code = size + 1, (code ^ unit) * _MIXER
            i += size + 1
            if not size:
                continue
            listed[start + size] = _SPACE
            slot = np.int64(code >> np.uint64(32)) & mask
            while slots[slot] and not _same(listed, starts[slot], start, size + 1):
                slot = (slot + 1) & mask
            number = slots[slot]
            if not number:
                number = known = known + 1
                if 2 * known <= len(slots):
                    slots[slot], starts[slot] = number, start
                start += size + 1
            numbers[found] = number - 1
            found += 1
        ends[text] = found
    return listed[:start], numbers[:found]


@kernel
def _same(units: Units, first: int, second: int, size: int) -> bool:
    k = 0
    while k < size and units[np.uintp(first + k)] == units[np.uintp(second + k)]:
        k += 1
    return k == size


@kernel
def _expand(
    numbers: Numbers, ends: NDArray[np.int64], ids: NDArray[np.int32], bounds: NDArray[np.int64]
) -> NDArray[np.int32]:
    """Replace each chunk's number by its ids. `ends` turn from chunks into ids."""
    total = 0
    for number in numbers:
        total += bounds[number + 1] - bounds[number]
    out, first, n = np.empty(total, np.int32), 0, 0
    for text, last in enumerate(ends):
        for number in numbers[first:last]:
            for k in range(bounds[number], bounds[number + 1]):
                out[n] = ids[k]
                n += 1
        first, ends[text] = last, n
    return out
