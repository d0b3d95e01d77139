"""Which layer of a language model scores best, in plain sentences."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from semkin.analyses.differences.columns import LEVEL
from semkin.presentation.naming import Records, interval, listed

_SUBJECTS = {
    "languages": "The languages of the model {} are most alike",
    "own vectors": "The model {} is closest to this run’s vectors",
}


def best_layers(tests: Records) -> Iterator[str]:
    for model, rows in groupby(tests, itemgetter("model")):
        yield from _layers(model, list(rows))


def _layers(model: str, records: Records) -> Iterator[str]:
    """By each comparison's first score, which is the adjusted one if there is one."""
    for kind, subject in _SUBJECTS.items():
        rows = [record for record in records if record["comparison"] == kind]
        rows = [record for record in rows if record["score"] == rows[0]["score"]]
        best = next(record for record in rows if record["layer"] == record["best_layer"])
        score = "adjusted similarity" if best["score"] == "adjusted" else "plain similarity"
        mean = f"mean {score} of {interval(best, 'value', 'ci_low', 'ci_high')}"
        if len(rows) == 1:
            among = "between its languages" if kind == "languages" else "with this run’s vectors"
            yield f"Layer {best['layer']} of the model {model} has a {mean} {among}."
            continue
        ties = [r["layer"] for r in rows if r is not best and float(r["p_holm"]) >= LEVEL]
        verdict = f"cannot be told from layer{'s' * (len(ties) > 1)} {listed(ties)}"
        yield (
            f"{subject.format(model)} in layer {best['layer']}, with a {mean}. That "
            f"{verdict if ties else 'is above every other layer'}."
        )
