"""A corpus's vocabulary: its words with their counts, their forms, and the tokeniser used."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semkin.io import store
from semkin.io.errors import UserError
from semkin.io.files import StrPath, read_json
from semkin.io.tables import read_records, write_table
from semkin.text.tokenizer import Tokenizer

FORMAT = store.Format("vocabulary", 1)


class Form(NamedTuple):
    """An inflected form or another spelling, which is counted under `word`.

    One without uses is the dictionary's name for the word, such as `Straße` in Swiss text.
    """

    form: str
    word: str
    uses: int


class Vocabulary(dict[str, int]):
    """Words with their counts, most frequent first.

    Attributes:
        tokenizer: the one that read the corpus.
        forms: the inflections and other spellings that were counted under these words.
        digest: the hash of the corpus's stream of words, so that new text makes a new file.
    """

    def __init__(
        self,
        counts: Mapping[str, int] | Iterable[tuple[str, int]],
        tokenizer: Tokenizer,
        forms: Sequence[Form] = (),
        digest: str = "",
    ) -> None:
        super().__init__(counts)
        self.tokenizer, self.forms, self.digest = tokenizer, forms, digest

    def save(self, path: StrPath) -> None:
        with store.write(path, FORMAT) as saved:
            saved.add_words(list(self))
            saved.append("counts", np.fromiter(self.values(), np.int64))
            store_forms(self.forms, saved)
            saved.facts = {"tokenizer": self.tokenizer.facts, "digest": self.digest}

    @classmethod
    def load(cls, path: StrPath) -> "Vocabulary":
        saved = store.Reader(path, FORMAT)
        counts = zip(saved.words(), saved.read("counts").tolist(), strict=True)
        tokenizer = Tokenizer.stored(saved.facts["tokenizer"])
        return cls(counts, tokenizer, stored_forms(saved), saved.facts["digest"])

    def save_tables(self, words: StrPath, forms: StrPath) -> None:
        write_table(["word", "count"], self.items(), words)
        write_table(["form", "word", "count"], (form for form in self.forms if form.uses), forms)

    @classmethod
    def from_tables(cls, folder: Path) -> "Vocabulary | None":
        """The vocabulary in a language's folder of results, if its three files are there."""
        paths = [folder / name for name in ("vocabulary.tsv", "forms.tsv", "corpus.json")]
        if not all(map(Path.is_file, paths)):
            return None
        words, forms, facts = paths
        if not (tokenizer := read_json(facts).get("tokenizer")):
            return None
        return cls(
            {row["word"]: int(row["count"]) for row in read_records(words)},
            Tokenizer.stored(tokenizer),
            [Form(row["form"], row["word"], int(row["count"])) for row in read_records(forms)],
        )


def store_forms(forms: Sequence[Form], saved: store.Writer) -> None:
    saved.add_words([form.form for form in forms], "forms")
    saved.add_words([form.word for form in forms], "form_words")
    saved.append("form_uses", np.array([form.uses for form in forms], np.int64))


def stored_forms(saved: store.Reader) -> list[Form]:
    columns = saved.words("forms"), saved.words("form_words"), saved.read("form_uses").tolist()
    return list(map(Form, *columns))


def choose_vocabulary(
    words: Sequence[str], counts: NDArray[np.int64], min_count: int, size: int | None, language: str
) -> NDArray[np.intp]:
    """The places of the words of `min_count` or more, or else of the top `size`, in their order."""
    if size:
        if len(counts) < size:
            raise UserError(
                f"The {language} corpus has {len(counts):,} distinct words, fewer than "
                f"glove.vocabulary_size ({size:,}). Lower that setting."
            )
        min_count = np.partition(counts, -size)[-size]
    if len(kept := np.flatnonzero(counts >= min_count)) < 2:
        raise UserError(
            f"Fewer than two words occur {min_count} times or more among the {counts.sum():,} of "
            f"the {language} corpus. Give more text, or lower glove.min_count."
        )
    return commonest_first(words, counts, kept)[:size]


def commonest_first(
    words: Sequence[str], counts: NDArray[np.int64], places: NDArray[np.intp], reverse: bool = False
) -> NDArray[np.intp]:
    """Sort `places` by count. Ties go by code point, so that the text's order does not matter."""
    order = np.array(sorted(places.tolist(), key=words.__getitem__, reverse=reverse), np.intp)
    return order[np.argsort(-counts[order], kind="stable")]
