"""Which document of each language is on which topic."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from semkin.documents.features.collection import Collection
from semkin.documents.features.duplicates import first_copies
from semkin.documents.features.texts import AnalysedTexts
from semkin.io.errors import UserError
from semkin.io.files import StrPath

MIN_TOPICS = 5
MAX_FITTED_TOPICS = 2048

Topics = NDArray[np.int64]  # Places in `AlignedTopics.topics`.


class AlignedTopics:
    """The topics that every language has, in an order that no file's order affects.

    Topics whose documents are copies in any language count as one. `copies` has each topic that is
    left out for that, with the language and the topic that stands for it.
    """

    def __init__(self, collections: Iterable[Collection]) -> None:
        self.collections = {each.analyser.language: each for each in collections}
        # Letter case tells topics apart only where one language uses it to.
        ambiguous = set()
        for collection in self.collections.values():
            folded = Counter(topic.casefold() for topic in collection.topics)
            ambiguous |= {topic for topic, times in folded.items() if times > 1}
        self.names: dict[str, str] = {}
        self._rows: dict[str, dict[str, int]] = {}
        for language, collection in self.collections.items():
            rows = self._rows[language] = {}
            worded = np.diff(collection.texts.bounds) > 0
            for row, topic in enumerate(collection.topics):
                if topic:
                    key = topic if topic.casefold() in ambiguous else topic.casefold()
                    self.names.setdefault(key, topic)
                    if worded[row]:
                        rows[key] = row
        self._keys = sorted(set(self.names).intersection(*self._rows.values()))
        self.copies = self._drop_copies()
        self.topics = [self.names[key] for key in self._keys]
        if len(self.topics) < MIN_TOPICS:
            having = ", ".join(f"{code} has {len(rows)}" for code, rows in self._rows.items())
            raise UserError(
                f"Only {len(self.topics)} topics are in every language ({having}), and at least "
                f"{MIN_TOPICS} are needed. A topic is a record's \"topic\" or a text file's name, "
                "and must be spelled alike in all languages. Documents that name no topics can be "
                "paired up first, with documents.align: true."
                + (f" {len(self.copies)} more are copies of those." if self.copies else "")
            )

    def _drop_copies(self) -> list[tuple[str, str, str]]:
        copies = []
        for language, collection in self.collections.items():
            keys = self._keys
            firsts = first_copies(collection.documents([self._rows[language][key] for key in keys]))
            self._keys = [keys[first] for first in np.unique(firsts)]
            copies += [
                (self.names[key], language, self.names[keys[first]])
                for key, first in zip(keys, firsts, strict=True)
                if key != keys[first]
            ]
        return sorted(copies)

    @classmethod
    def load(cls, paths: Sequence[StrPath]) -> "AlignedTopics":
        return cls(map(Collection.load, paths))

    def missing(self) -> list[tuple[str, str]]:
        """Each topic, with each language that has no words on it."""
        return [
            (name, language)
            for key, name in sorted(self.names.items())
            for language, rows in self._rows.items()
            if key not in rows
        ]

    def rows(self, language: str, topics: Topics) -> list[int]:
        return [self._rows[language][self._keys[topic]] for topic in topics]

    def documents(self, topics: Topics) -> dict[str, AnalysedTexts]:
        return {code: c.documents(self.rows(code, topics)) for code, c in self.collections.items()}

    def sample(self, seed: int, size: int = MAX_FITTED_TOPICS) -> Topics:
        """All the topics, or a seeded sample if there are more than `size`."""
        return np.sort(np.random.default_rng(seed).permutation(len(self.topics))[:size])
