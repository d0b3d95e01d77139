"""The ids by which pairs name their documents."""

from collections import Counter
from collections.abc import Iterable, Sequence

from semkin.documents.reading import Document
from semkin.io.files import StrPath
from semkin.io.progress import log
from semkin.io.tables import read_records


def with_distinct_ids(language: str, documents: Iterable[Document]) -> list[Document]:
    """A document with no id takes its number, from 1. A repeated id gains #2, #3 and so on."""
    result, uses = list[Document](), Counter[str]()
    for number, document in enumerate(documents, 1):
        name = given = document.id or str(number)
        while name in uses:
            uses[given] += 1
            name = f"{given}#{uses[given]}"
        uses[name] = 1
        result.append(document._replace(id=name))
    if repeated := [name for name, times in uses.items() if times > 1]:
        log.warning(
            "warning: %s ids are repeated in %s. The second %s is named %s#2, and so on.",
            *(f"{len(repeated):,}", language, repeated[0], repeated[0]),
        )
    return result


def with_paired_topics(
    language: str, documents: Iterable[Document], tables: Sequence[StrPath], column: str
) -> list[Document]:
    """Find each document's id in `column` of the tables, and take `first` as its topic."""
    topics = {row[column]: row["first"] for path in tables for row in read_records(path)}
    return [d._replace(topic=topics.get(d.id, "")) for d in with_distinct_ids(language, documents)]
