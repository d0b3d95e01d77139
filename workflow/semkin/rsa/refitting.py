"""Make a language's vectors again from parts of its corpus, by the method that made them.

Only how the refits differ from each other counts, so each takes a shortcut that leaves that as it
is. Starting from the whole corpus's vectors would not: they remember the texts that are left out.
"""

import math
from collections.abc import Iterator

from semkin.glove.counting import count_cooccurrences
from semkin.glove.recipe import Recipe
from semkin.glove.tiles import Tiles
from semkin.glove.vectors import Glove
from semkin.io.errors import UserError
from semkin.io.files import StrPath, scratch_folder
from semkin.rsa.refits import save_refits
from semkin.text.groups import TextGroups
from semkin.text.stream import Stream
from semkin.text.vocabulary import Vocabulary
from semkin.vectors.svd import Svd
from semkin.vectors.word_vectors import Vectors

SVD_ITERATIONS = 1
# GloVe's steps are small, so steps this many times as long reach like vectors in so many times
# fewer epochs. The highest rate is one that stays stable.
SPEED_UP, HIGHEST_RATE = 4, 0.2


def refit(
    stream: StrPath, whole: Vectors, output: StrPath, *, window: int, seed: int, threads: int = 1
) -> None:
    """Write the `Refits` of the vectors `whole`, which were made from `stream`."""
    groups = TextGroups(Stream(stream), seed)

    def fits(words: StrPath, counts: StrPath, speed_up: int) -> Iterator[Vectors]:
        # The halves get seeds of their own, or one random start would make them agree.
        offsets = [0] * (len(groups.refits) - 2) + [1, 2]
        for part, offset in zip(groups.refits, offsets, strict=True):
            uses = groups.write(part, words)
            count_cooccurrences(words, counts, window=window, threads=threads)
            assert whole.tokenizer
            vocabulary = Vocabulary(zip(whole.words, uses.tolist(), strict=True), whole.tokenizer)
            if not Tiles([counts]).cells:
                yield Vectors(whole.words, 0 * uses, whole.values)
            elif whole.facts.get("method") == "svd":
                sizes = whole.facts["dimensions"], whole.facts["seed"] + offset
                yield Svd(Tiles([counts]), vocabulary, *sizes, threads, SVD_ITERATIONS).vectors()
            else:
                recipe = _quick_recipe(whole, offset, speed_up)
                yield Glove([counts], vocabulary, recipe, threads).vectors()

    with scratch_folder(output) as folder:
        files = folder / "stream", folder / "counts"
        try:
            save_refits(fits(*files, SPEED_UP), whole, groups, output)
        except UserError:  # The long steps diverged.
            save_refits(fits(*files, 1), whole, groups, output)


def _quick_recipe(whole: Vectors, offset: int, speed_up: int) -> Recipe:
    usual = Recipe._make(whole.facts[name] for name in Recipe._fields)
    highest = max(usual.learning_rate, min(speed_up * usual.learning_rate, HIGHEST_RATE))
    epochs = math.ceil(usual.epochs * usual.learning_rate / highest)
    rate = usual.learning_rate * usual.epochs / epochs
    return usual._replace(epochs=epochs, learning_rate=rate, seed=usual.seed + offset)
