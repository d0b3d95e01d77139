"""One language's documents, analysed once for every method that uses them."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

from semkin.documents.features.bags import Bags
from semkin.documents.features.texts import AnalysedTexts, Analyser
from semkin.documents.reading import Document
from semkin.io import arrays, store
from semkin.io.errors import UserError
from semkin.io.files import StrPath

FORMAT = store.Format("collection", 2)
PASSAGE_WORDS = 25


def passage(text: str) -> str:
    """The words in the middle of a text."""
    words = text.split()
    start = max((len(words) - PASSAGE_WORDS + 1) // 2, 0)
    return " ".join(words[start : start + PASSAGE_WORDS])


def with_passages(documents: Iterable[Document]) -> list[str]:
    whole = [document.text for document in documents]
    return [*whole, *map(passage, whole)]


@dataclass(frozen=True)
class Collection:
    """Documents with their labels. `texts` holds the documents, then a passage from each."""

    analyser: Analyser
    topics: list[str]
    titles: list[str]
    ids: list[str]
    texts: AnalysedTexts

    @classmethod
    def analyse(cls, documents: Sequence[Document], analyser: Analyser) -> "Collection":
        texts = analyser.analyse(with_passages(documents))
        if not len(texts.ids):
            raise UserError(f"The {analyser.language} documents have no words. Check their path.")
        topics, titles = [d.topic for d in documents], [d.title for d in documents]
        return cls(analyser, topics, titles, [d.id for d in documents], texts)

    def documents(self, rows: Sequence[int] | None = None) -> AnalysedTexts:
        return self.texts.take(range(len(self.topics)) if rows is None else rows)

    def passages(self, rows: Sequence[int]) -> AnalysedTexts:
        return self.texts.take(len(self.topics) + row for row in rows)

    def save(self, path: StrPath) -> None:
        with store.write(path, FORMAT) as saved:
            for name in ("ids", "bounds", "word_stems", "word_keys"):
                arrays.put(saved, name, getattr(self.texts, name))
            saved.add_words(self.texts.stem_names)
            saved.facts["analyser"] = asdict(self.analyser)
            saved.facts |= {"topics": self.topics, "titles": self.titles, "ids": self.ids}

    @classmethod
    def load(cls, path: StrPath) -> "Collection":
        saved = store.Reader(path, FORMAT)
        stems, keys = (arrays.get(saved, name, Bags) for name in ("word_stems", "word_keys"))
        texts = AnalysedTexts(saved.mapped("ids"), saved.read("bounds"), saved.words(), stems, keys)
        topics, titles, ids = (saved.facts[name] for name in ("topics", "titles", "ids"))
        return cls(Analyser.stored(saved.facts["analyser"]), topics, titles, ids, texts)
