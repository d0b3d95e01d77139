"""The decorators that compile our inner loops with numba, and cache them on disk.

This is the one module that uses private parts of numba, so pyproject.toml bounds its version.
"""

import hashlib
import inspect
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.caching import IndexDataCacheFile
from numba.extending import intrinsic

P = ParamSpec("P")
R = TypeVar("R")

# Some kernels have no plain Python form, so NUMBA_DISABLE_JIT, set for another program, is ignored.
cast(Any, numba.config).DISABLE_JIT = 0


class _KeyedFiles(IndexDataCacheFile):
    """Name each cached file after its types and processor, where numba takes the next free number.

    Jobs that start at once would take the same number, and later ones load the wrong code. numba
    has no public way to name its files.
    """

    def save(self: Any, key: Any, data: Any) -> None:
        name = self._data_name(zlib.crc32(repr(key).encode()))
        self._save_data(name, data)
        self._save_index(self._load_index() | {key: name})


def kernel(function: Callable[P, R], *, reassociate: bool = False) -> Callable[P, R]:
    """Compile on first use, to run without the GIL.

    `reassociate` lets sums be reordered into vector lanes, in an order fixed at compile time.
    """
    flags: Any = {"reassoc", "contract"} if reassociate else False
    _name_after_sources(function)
    compiled: Any = numba.njit(nogil=True, error_model="numpy", fastmath=flags)(function)
    with suppress(RuntimeError):  # No folder is writable: compile in each process instead.
        compiled.enable_caching()
        compiled._cache._cache_file.__class__ = _KeyedFiles
    return cast(Callable[P, R], compiled)


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a kernel's helper that allocates nothing, without counting references to arrays.

    The option is private. With numba's public `forceinline`, reading wikitext is a quarter slower.
    """
    options: dict[str, Any] = {"_nrt": False}
    return cast(Callable[P, R], numba.njit(**options)(function))


def emit_prefetch(builder: Any, pointer: Any) -> None:
    """Emit an instruction that starts to bring an address, valid or not, into the cache."""
    values = [builder.bitcast(pointer, cgutils.voidptr_t), *map(ir.IntType(32), (0, 3, 1))]
    signature = ir.FunctionType(ir.VoidType(), [value.type for value in values])
    builder.call(
        cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0"), values
    )


def _define_prefetch(_: Any, array: Any, index: Any) -> Any:
    """In a kernel, `prefetch(array, index)`. The index may lie outside the contiguous array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        first = context.make_array(array)(context, builder, arguments[0]).data
        emit_prefetch(builder, builder.gep(first, [arguments[1]]))

    return numba.void(array, numba.intp), emit


prefetch: Any = intrinsic(_define_prefetch)


def _name_after_sources(function: Any) -> None:
    """Put a hash of the compiled code that a kernel imports, and of this file, in its name.

    numba's cache watches only a kernel's name and file, and would otherwise load stale code.
    """
    imported = (x for x in function.__globals__.values() if type(x).__module__.startswith("numba"))
    files = {inspect.getfile(x.__wrapped__) for x in imported if hasattr(x, "__wrapped__")}
    files -= {inspect.getfile(function), __file__}
    function.__qualname__ = f"{function.__name__}_{_digest(*sorted(files), __file__)}"


@cache
def _digest(*files: str) -> str:
    return hashlib.sha256(b"".join(Path(file).read_bytes() for file in files)).hexdigest()[:8]
