"""Take words' vectors from the layers of a language model. It needs the optional extra `models`."""

from collections.abc import Sequence

import numpy as np

from semkin.io.files import StrPath
from semkin.vectors.models import LanguageModel, Layer
from semkin.vectors.word_vectors import Vectors


def model_vectors(
    name: StrPath,
    words: Sequence[str],
    layers: Sequence[int] | None = None,
    *,
    language: str | None = None,
    revision: str | None = None,
    device: str = "cpu",
    threads: int = 1,
) -> dict[int, Vectors]:
    """The vectors of `words` by layer, from one pass. Any that the model cannot spell is left out.

    Args:
        name: a model's name on Hugging Face, or its folder.
        layers: by default all of them, from the embeddings, which are layer 0.
        language: the words' language, which a model with language tags needs, as NLLB does.
        revision: a branch, tag or commit on Hugging Face. Each result's `facts` has the commit.
    """
    states = LanguageModel(str(name), device, revision).run(words, language, layers, threads)
    rows = {word: row for row, word in enumerate(states.words)}
    like = Vectors(
        [w for w in dict.fromkeys(words) if w in rows], None, np.empty((len(rows), 0), "f4")
    )
    return {number: Layer(states, number, like).vectors() for number in states.layers}
