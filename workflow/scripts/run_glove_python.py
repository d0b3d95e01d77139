"""Train with glove-python-binary. It needs Python 3.8, so this program imports nothing of ours."""

import argparse
import sys
from pathlib import Path

import numpy as np
from glove import Glove
from scipy.sparse import coo_matrix

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("cells", help="records of int32 row, int32 column and float64 count")
parser.add_argument("vocabulary", type=Path, help="a header, then a line for each word")
parser.add_argument("output", type=Path, help="float32 values, one word after another")
for name in ("dimensions", "epochs", "seed"):
    parser.add_argument(f"--{name}", type=int, required=True)
for name in ("x-max", "learning-rate"):
    parser.add_argument(f"--{name}", type=float, required=True)
options = parser.parse_args()

words = options.vocabulary.read_bytes().count(b"\n") - 1
cells = np.fromfile(options.cells, [("row", "<i4"), ("column", "<i4"), ("count", "<f8")])
rows, columns, counts = (cells[field].copy() for field in ("row", "column", "count"))
del cells
model = Glove(
    options.dimensions, options.learning_rate, max_count=options.x_max, random_state=options.seed
)
try:
    # On more than one thread it races, and a seed no longer decides the vectors.
    model.fit(
        coo_matrix((counts, (rows, columns)), (words, words)), options.epochs, 1, verbose=True
    )
except Exception as error:
    sys.exit(f"glove-python failed: {error}")
# A sound fit keeps every squared length near a log count, so it is a few dozen at most.
if np.square(model.word_vectors).sum(axis=1).max() > 1000:
    sys.exit("Training diverged in glove-python. Lower glove.learning_rate.")
partial = options.output.with_suffix(".partial")
model.word_vectors.astype("<f4").tofile(partial)
partial.replace(options.output)
