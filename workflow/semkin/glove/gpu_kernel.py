"""The AdaGrad update of Stanford's `glove.c` in Triton, for thousands of programs at once.

A program takes runs from a queue. It keeps a run's row in registers and adds the row's change at
the end; a column's change it adds at once. All adds are atomic, since plain stores would lose
updates to frequent words, and all loads of parameters bypass L1, which would go stale.
"""

import triton
import triton.language as tl

from semkin.glove.gpu_schedule import LONGEST_RUN

_CLIP, _LONGEST_RUN = tl.constexpr(100.0), tl.constexpr(LONGEST_RUN)


def shape(width: int) -> dict[str, int]:
    """The kernel's constants for rows of `width` weights: at most 16 of them to a thread."""
    lanes = triton.next_power_of_2(width)
    return {"width": width, "lanes": lanes, "num_warps": max(lanes // 512, 1)}


@triton.jit
def _as_float(low_bits):
    return low_bits.to(tl.int32).to(tl.float32, bitcast=True)


@triton.jit
def _pick(values, chosen):
    """One of a vector's floats. Summing their bits takes one instruction, not five shuffles."""
    return _as_float(tl.sum(tl.where(chosen, values.to(tl.int32, bitcast=True), 0)))


@triton.jit
def _load(rows, biases, index, width: tl.constexpr, lanes: tl.constexpr):
    lane = tl.arange(0, lanes)
    at = rows + index.to(tl.int64) * (2 * width) + lane
    weights = tl.load(at, lane < width, 0.0, cache_modifier=".cg")
    sums = tl.load(at + width, lane < width, 1.0, cache_modifier=".cg")
    pair = tl.load(biases.to(tl.pointer_type(tl.int64)) + index, cache_modifier=".cg")
    return weights, sums, _as_float(pair), _as_float(pair >> 32)


@triton.jit
def _add(rows, biases, index, weights, sums, bias, bias_sum, width: tl.constexpr):
    lane, half = tl.arange(0, weights.shape[0]), tl.arange(0, 2)
    at = rows + index.to(tl.int64) * (2 * width) + lane
    tl.atomic_add(at, weights, lane < width, sem="relaxed")
    tl.atomic_add(at + width, sums, lane < width, sem="relaxed")
    tl.atomic_add(biases + 2 * index + half, tl.where(half == 0, bias, bias_sum), sem="relaxed")


@triton.jit(do_not_specialize=["stop"])
def train_runs(
    cells, queue, next_turn, stop, rows, biases, totals, x_max, rate,
    width: tl.constexpr, lanes: tl.constexpr,
):  # fmt: skip
    """Apply one update per cell. A single program would do so in the order of the queue.

    Args:
        cells, queue: those of a `gpu_schedule.Runs`, as int64. They are not checked here.
        next_turn: one int32, the first place in the queue that no program has taken.
        stop: the place in the queue at which to stop.
        rows, biases: as `Embeddings.to_stanford` gives them, the words' and then the contexts'.
        totals: two float64, to which are added the cells' cost and that of a model of zeros.
    """
    limit, steps = _CLIP * rate, tl.arange(0, _LONGEST_RUN)
    cost, untrained = tl.zeros((), tl.float64), tl.zeros((), tl.float64)
    turn = tl.atomic_add(next_turn, 1, sem="relaxed")
    while turn < stop:
        run = queue + 3 * turn
        row, first, length = tl.load(run), tl.load(run + 1), tl.load(run + 2).to(tl.int32)
        entries = tl.load(cells + first + steps, steps < length, 0)
        word_0, sums_0, bias_0, bias_sum_0 = _load(rows, biases, row, width, lanes)
        word, sums, bias, bias_sum = word_0, sums_0, bias_0, bias_sum_0
        columns = entries.to(tl.int32)
        counts = tl.where(steps < length, _as_float(entries >> 32), 1.0)  # Their logarithm is 0.
        roots = tl.sqrt(tl.minimum(counts / x_max, 1.0))
        weights, targets = roots * tl.sqrt(roots), tl.log(counts)
        untrained += tl.sum(weights * targets * targets).to(tl.float64)
        step, run_cost = 0, tl.zeros((), tl.float32)
        while step < length:
            column = tl.sum(tl.where(steps == step, columns, 0))
            context, its_sums, its_bias, its_bias_sum = _load(rows, biases, column, width, lanes)
            error = tl.sum(word * context) + (bias + its_bias - _pick(targets, steps == step))
            gradient = _pick(weights, steps == step) * error
            change = tl.clamp(-rate * gradient * context, -limit, limit)
            its_change = tl.clamp(-rate * gradient * word, -limit, limit)
            _add(
                rows, biases, column, its_change * tl.rsqrt(its_sums), its_change * its_change,
                -gradient * tl.rsqrt(its_bias_sum), gradient * gradient, width,
            )  # fmt: skip
            word += change * tl.rsqrt(sums)
            sums += change * change
            bias -= gradient * tl.rsqrt(bias_sum)
            bias_sum += gradient * gradient
            run_cost += gradient * error
            step += 1
        _add(
            rows, biases, row, word - word_0, sums - sums_0,
            bias - bias_0, bias_sum - bias_sum_0, width,
        )  # fmt: skip
        cost += run_cost.to(tl.float64)
        turn = tl.atomic_add(next_turn, 1, sem="relaxed")
    tl.atomic_add(totals, cost / 2, sem="relaxed")
    tl.atomic_add(totals + 1, untrained / 2, sem="relaxed")
