"""Number the strings of a large text with a compact hash table, which beats a `dict` threefold."""

import secrets

import numpy as np
from numpy.typing import NDArray

from semkin.io.compiled import helper, kernel, prefetch
from semkin.text.numbering import Numbered

Bytes = NDArray[np.uint8]
Eights = NDArray[np.uint64]  # The eight bytes that start at each byte.

_IS_SPACE = np.array([bytes([byte]).isspace() for byte in range(256)])
_FIRST_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
# Starts count from 1, so that 0 marks a free slot.
_SLOT = np.dtype([("start", np.uint32), ("number", np.int32)], align=True)
_AHEAD = 8  # Strings between fetching a slot, fetching its string, and using them.
_LINE_END = ord("\n")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class HashNumbering:
    """The strings stand in `_listed`, a line each. `_slots` is their hash table."""

    def __init__(self) -> None:
        self._listed, self._slots = np.zeros(0, np.uint8), np.zeros(0, _SLOT)
        self._length = self._known = 0
        self._salt = np.uint64(secrets.randbits(64))  # So that no text can be made to collide.

    def number(self, lines: bytes) -> Numbered:
        text, before = np.frombuffer(bytearray().join([lines, bytes(8)]), np.uint8), self._length
        spaces = _find_spaces(text)
        if len(self._listed) < before + len(text):
            self._listed = np.pad(self._listed[:before], (0, before + 2 * len(text)))
        if len(self._slots) <= (most := self._known + len(spaces)) + self._known:
            self._slots = np.zeros(2 << most.bit_length(), _SLOT)
            self._length = self._known = 0
            self._enter(self._listed, _find_spaces(self._listed[:before]))
        numbers, ends = self._enter(text, spaces)
        return Numbered(numbers, ends, self._listed[before : self._length].tobytes())

    def _enter(
        self, text: Bytes, spaces: NDArray[np.uint32]
    ) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        eights, listed = _eights(text), self._listed
        hashes = _hash(eights, spaces, self._salt)
        numbers, ends, self._length, self._known = _look_up(
            text,
            eights,
            spaces,
            hashes,
            listed,
            _eights(listed),
            self._slots,
            self._length,
            self._known,
        )
        return numbers, ends


def _eights(text: Bytes) -> Eights:
    return np.ndarray(len(text) - 7, "<u8", text.data, strides=(1,))


@kernel
def _find_spaces(text: Bytes) -> NDArray[np.uint32]:
    spaces, found = np.empty(len(text) + 1, np.uint32), np.uint64(0)
    for place, byte in enumerate(text):
        spaces[found] = place  # Kept by moving on: a branch here would be mispredicted.
        found += np.uint64(_IS_SPACE[byte])
    return spaces[:found]


@kernel
def _hash(text: Eights, spaces: NDArray[np.uint32], salt: np.uint64) -> NDArray[np.uint32]:
    """Hash the string before each space. Most need only their first and last eight bytes."""
    hashes, start, half = np.empty_like(spaces), 0, np.uint64(32)
    for index, stop in enumerate(spaces):
        mask, last = _FIRST_BYTES[np.uint64(min(stop - start, 8))], max(stop - 8, start)
        code = ((text[np.uint64(start)] & mask) ^ salt) * _MIXER
        for place in range(start + 8, last, 8):
            code = (code ^ code >> half ^ text[np.uint64(place)]) * _MIXER
        code = (code ^ code >> half ^ (text[np.uint64(last)] & mask)) * _MIXER
        hashes[index], start = code >> half, stop + 1
    return hashes


@helper
def _find_slot(
    text: Eights,
    start: int,
    size: int,
    code: int,
    listed: Bytes,
    eights: Eights,
    slots: NDArray[np.void],
) -> np.uint64:
    """The slot of a string of the text, or else the free one that it should take."""
    last, mask = max(size - 8, 0), _FIRST_BYTES[np.uint64(min(size, 8))]
    for tries in range(len(slots)):
        slot = np.uint64((code + tries) & (len(slots) - 1))
        other = slots[slot]["start"] - 1
        if other < 0:
            break
        unlike = text[np.uint64(start)] ^ eights[np.uint64(other)]
        unlike |= text[np.uint64(start + last)] ^ eights[np.uint64(other + last)]
        for place in range(8, last, 8):
            unlike |= text[np.uint64(start + place)] ^ eights[np.uint64(other + place)]
        if not unlike & mask and listed[np.uint64(other + size)] == _LINE_END:
            break
    return slot


@kernel
def _look_up(
    text: Bytes,
    eights: Eights,
    spaces: NDArray[np.uint32],
    hashes: NDArray[np.uint32],
    listed: Bytes,
    listed_eights: Eights,
    slots: NDArray[np.void],
    length: int,
    known: int,
) -> tuple[NDArray[np.int32], NDArray[np.int64], int, int]:
    """Returns the numbers and the lines' ends, then `length` and `known` with the new strings."""
    numbers, ends = np.empty(len(spaces), np.int32), np.empty(len(spaces), np.int64)
    start, found, lines, last, mask = 0, 0, 0, len(spaces) - 1, len(slots) - 1
    for index in range(len(spaces)):
        soon, later = min(index + _AHEAD, last), min(index + 2 * _AHEAD, last)
        prefetch(slots, hashes[np.uint64(later)] & mask)
        prefetch(listed, slots[np.uint64(hashes[np.uint64(soon)] & mask)]["start"])
        stop = int(spaces[index])
        size = stop - start
        if size:
            slot = _find_slot(eights, start, size, hashes[index], listed, listed_eights, slots)
            if not slots[slot]["start"]:
                for place in range(size):
                    listed[np.uint64(length + place)] = text[np.uint64(start + place)]
                listed[length + size] = _LINE_END
                slots[slot]["start"], slots[slot]["number"] = length + 1, known
                length, known = length + size + 1, known + 1
            numbers[np.uint64(found)] = slots[slot]["number"]
            found += 1
        if text[stop] == _LINE_END:
            ends[lines] = found
            lines += 1
        start = stop + 1
    return numbers[:found], ends[:lines], length, known
