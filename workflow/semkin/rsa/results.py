"""Named arrays for each pair of languages, and the file in which a job hands them on."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.files import StrPath
from semkin.rsa.panel import LanguagePair

FORMAT = store.Format("pairs", 3)

Arrays = dict[str, NDArray[np.float64]]
# Every pair has the same names, and under each the same shape.
Results = dict[LanguagePair, Arrays]


def save_results(results: Results, path: StrPath, **facts: object) -> None:
    names = list(next(iter(results.values())))
    with store.write(path, FORMAT) as saved:
        saved.facts = {"pairs": list(results), "names": names, **facts}
        for name in names:
            for arrays in results.values():
                saved.append(name, arrays[name][None])


def load_results(paths: Iterable[StrPath]) -> Results:
    """An array is read from its file only when it is used."""
    results: Results = {}
    for saved in (store.Reader(path, FORMAT) for path in paths):
        stacks = {name: saved.mapped(name) for name in saved.facts["names"]}
        for row, (a, b) in enumerate(saved.facts["pairs"]):
            results[a, b] = {name: stack[row] for name, stack in stacks.items()}
    return results
