"""Named arrays for each pair of languages, and the file in which a job hands them on."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.files import StrPath
from semkin.rsa.panel import Pair

FORMAT = store.Format("pairs", 1)

Arrays = dict[str, NDArray[np.float64]]
Results = dict[Pair, Arrays]


def save_results(results: Results, path: StrPath) -> None:
    with store.write(path, FORMAT) as saved:
        saved.facts["pairs"] = [[*pair, list(arrays)] for pair, arrays in results.items()]
        for (a, b), arrays in results.items():
            for name, values in arrays.items():
                saved.append(f"{a} {b} {name}", values)


def load_results(paths: Iterable[StrPath]) -> Results:
    return {
        (a, b): {name: saved.read(f"{a} {b} {name}") for name in names}
        for saved in (store.Reader(path, FORMAT) for path in paths)
        for a, b, names in saved.facts["pairs"]
    }
