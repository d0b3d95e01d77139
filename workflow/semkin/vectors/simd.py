"""Arithmetic on whole word vectors in the processor's registers, for use inside numba kernels.

A kernel loads one row of a matrix, combines it with many rows of another, and stores it once.
Stores are what limits such loops, and numba's arrays would store the row after every step. Each
function here emits LLVM IR without a loop, which LLVM fits to AVX-512, AVX2 or Arm. What does not
fit in registers goes on the stack.

Matrices come from `arrays.as_rows`. Indexes are not checked.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from semkin.io.compiled import emit_prefetch
from semkin.vectors.arrays import LANES

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_LINE = ir.VectorType(_FLOAT, LANES)
_ADD_LANES = f"llvm.vector.reduce.fadd.v{LANES}f32"
_FUSED = ("contract",)  # Lets a product and a sum become one instruction.
_PARTIAL_SUMS = 4  # Of a dot product, so that its additions need not wait for each other.


class Vector(types.Type):
    """numba's type for a row that is held in registers."""

    def __init__(self, rows: Any) -> None:
        self.lines = rows.dtype.size // (4 * LANES)
        super().__init__(f"Vector({self.lines})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        models.PrimitiveModel.__init__(self, manager, vector, ir.ArrayType(_LINE, vector.lines))


def _addresses(context: Any, builder: Any, rows_type: Any, rows: Any, index: Any) -> list[Any]:
    """A pointer to each cache line of a row."""
    array = context.make_array(rows_type)(context, builder, rows)
    row = cgutils.get_item_pointer(context, builder, rows_type, array, [index])
    first = builder.bitcast(row, _LINE.as_pointer())
    return [builder.gep(first, [_INT(line)]) for line in range(Vector(rows_type).lines)]


def _broadcast(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_LINE(None), number, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)(None))


def _multiply_add(builder: Any, first: Any, second: Any, addend: Any) -> Any:
    return builder.fadd(builder.fmul(first, second, flags=_FUSED), addend, flags=_FUSED)


def _load(_: Any, rows: Any, index: Any) -> Any:
    """`load(rows, index)` returns that row as a vector."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, rows, *arguments)
        return cgutils.pack_array(builder, [builder.load(at, align=4) for at in addresses])

    return Vector(rows)(rows, types.intp), emit


def _store(_: Any, rows: Any, index: Any, vector: Any) -> Any:
    """`store(rows, index, vector)` overwrites that row."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        addresses = _addresses(context, builder, rows, *arguments[:2])
        for at, line in zip(addresses, cgutils.unpack_tuple(builder, arguments[2]), strict=True):
            builder.store(line, at, align=4)

    return types.void(rows, types.intp, vector), emit


def _prefetch_row(_: Any, rows: Any, index: Any) -> Any:
    """`prefetch_row(rows, index)` starts to bring that row into the cache."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for at in _addresses(context, builder, rows, *arguments):
            emit_prefetch(builder, at)

    return types.void(rows, types.intp), emit


def _dot(_: Any, rows: Any, index: Any, vector: Any) -> Any:
    """`dot(rows, index, vector)` returns the dot product of that row and the vector."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, rows, *arguments[:2])
        products = [
            builder.fmul(builder.load(at, align=4), line, flags=_FUSED)
            for at, line in zip(addresses, cgutils.unpack_tuple(builder, arguments[2]), strict=True)
        ]
        # Without this empty barrier LLVM keeps the row for later use, and runs out of registers.
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)

        def total(lines: list[Any]) -> Any:
            return reduce(lambda a, b: builder.fadd(a, b, flags=_FUSED), lines)

        parts = range(min(_PARTIAL_SUMS, len(products)))
        line = total([total(products[part::_PARTIAL_SUMS]) for part in parts])
        add_lanes = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(_FLOAT, [_FLOAT, _LINE]), _ADD_LANES
        )
        return builder.call(add_lanes, [_FLOAT(-0.0), line], fastmath=("reassoc",))

    return types.float32(rows, types.intp, vector), emit


def _add_row(_: Any, rows: Any, index: Any, vector: Any, a: Any) -> Any:
    """`add_row(rows, index, vector, a)` returns vector + a * row."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, rows, *arguments[:2])
        a = _broadcast(builder, arguments[3])
        moved = [
            _multiply_add(builder, a, builder.load(at, align=4), line)
            for at, line in zip(addresses, cgutils.unpack_tuple(builder, arguments[2]), strict=True)
        ]
        return cgutils.pack_array(builder, moved)

    return vector(rows, types.intp, vector, types.float32), emit


def _add_to_each_other(_: Any, rows: Any, index: Any, vector: Any, a: Any, b: Any) -> Any:
    """`add_to_each_other(rows, index, vector, a, b)` returns vector + a * row.

    In the same pass, it adds b * vector to the row.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, rows, *arguments[:2])
        a, b = (_broadcast(builder, number) for number in arguments[3:])
        moved = []
        for at, line in zip(addresses, cgutils.unpack_tuple(builder, arguments[2]), strict=True):
            other = builder.load(at, align=4)
            builder.store(_multiply_add(builder, b, line, other), at, align=4)
            moved.append(_multiply_add(builder, a, other, line))
        return cgutils.pack_array(builder, moved)

    return vector(rows, types.intp, vector, types.float32, types.float32), emit


load: Any = intrinsic(_load)
store: Any = intrinsic(_store)
prefetch_row: Any = intrinsic(_prefetch_row)
dot: Any = intrinsic(_dot)
add_row: Any = intrinsic(_add_row)
add_to_each_other: Any = intrinsic(_add_to_each_other)
