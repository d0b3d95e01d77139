"""Save sparse matrices and named tuples of arrays with `io.store`, and map them back."""

from typing import Any, TypeVar, get_type_hints

import numpy as np
from scipy.sparse import csr_array

from semkin.io import store

T = TypeVar("T")

_SPARSE_PARTS = ("data", "indices", "indptr")
# The fields of models and indexes that go by another name in the files.
_STORED_AS = {"idf": "rarity", "key_idf": "key_rarity", "vectors": "places"}


def put(writer: store.Writer, name: str, value: Any) -> None:
    """Store an array, a sparse matrix, or a named tuple of such things."""
    if isinstance(value, tuple):
        for field, item in value._asdict().items():  # type: ignore[attr-defined]
            put(writer, _path(name, field), item)
    elif isinstance(value, csr_array):
        for part in _SPARSE_PARTS:
            writer.append(f"{name}.{part}", getattr(value, part))
        writer.append(f"{name}.shape", np.array(value.shape))
    else:
        writer.append(name, value)


def get(reader: store.Reader, name: str, kind: type[T]) -> T:
    value: Any
    if name in reader:
        value = reader.mapped(name)
    elif f"{name}.shape" in reader:
        parts = tuple(reader.mapped(f"{name}.{part}") for part in _SPARSE_PARTS)
        value = csr_array(parts, shape=tuple(reader.read(f"{name}.shape").tolist()))
    else:
        hints = get_type_hints(kind).items()
        value = kind(*(get(reader, _path(name, field), inner) for field, inner in hints))
    return value  # type: ignore[no-any-return]


def _path(name: str, field: str) -> str:
    return f"{name}.{_STORED_AS.get(field, field)}"
