"""What makes a stage run again when semkin itself changes.

A costly stage has a version here. Raise it when a change alters the stage's outputs:
tests/workflow/test_versions.py fails until you do. Every other stage runs again after a change to
the code that it may use. Downloads have neither, so that no upgrade fetches them again.
"""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

import semkin
from semkin.home import RESOURCES

TOKENS = 4  # The sample's text, tokens, and the vocabulary.
CUTS = 3  # The controls' shuffled and shortened corpora.
INDUCTION = 1  # A lexicon from parallel text.
COUNTS = 1
TRAINING = 3
GPU_TRAINING = 2
FACTORING = 3  # The SVD.
LAYERS = 2  # The states of a language model.
REFITS = 1  # The vectors from parts of a corpus.
READY_MADE = 3  # What is taken from a file of vectors.
ARTICLES = 1  # The linked or listed articles of Wikipedias.
COLLECTIONS = 3  # Documents with their stems and keys.
PAIRS = 3  # The pairs of documents that `align` finds.
ENCODINGS = 2
CHANGE = 1  # The tables of the analysis `change`.


class CodeDigests(NamedTuple):
    """Hashes of the package. Each also covers all that those before it do."""

    statistics: str  # The code that reads text and computes scores, and its resources.
    analyses: str  # The analyses' Python, with their tables and figures.
    page: str  # The report's shell, and every template, script and style sheet.


def code_digests() -> CodeDigests:
    """The lexicon is left out, since it is an input like a user's."""
    digests = [hashlib.sha256() for _ in CodeDigests._fields]
    for top in (Path(semkin.__file__).parent, RESOURCES):
        for root, folders, names in os.walk(top):
            folders[:] = sorted({*folders} - {"__pycache__", "bundle"})
            layer = Path(root).relative_to(top).parts[:1]
            for name in sorted({*names} - {"lexicon.tsv"}):
                if layer in (("analyses",), ("presentation",)):
                    first = 1 if name.endswith(".py") else 2
                else:
                    first = 2 if layer == ("report",) else 0
                content = Path(root, name).read_bytes()
                for digest in digests[first:]:
                    digest.update(content)
    return CodeDigests._make(digest.hexdigest() for digest in digests)
