"""What else than the languages may have moved a run's scores, in plain sentences."""

import statistics
from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise
from math import log

from semkin.analyses.analysis import Run
from semkin.presentation.naming import MARK, Look, Record, Records, Tables, listed

SIZE_RATIO = 1.5  # Corpora that differ more can form clusters by their size alone.
MODEL_LABELLED = (
    "The words for the concepts are model-labelled: a language model translated them, and no "
    "translator has checked them. A wrong word lowers its language’s scores."
)

_PARALLEL = 0.8  # The correlation of documents' log lengths that only translations reach.
_SAME_DOCUMENTS = 0.9  # A translation of only some of the documents is just a smaller corpus.

Sketches = Mapping[str, Mapping[str, int]]  # By language, the lengths of some documents.


def sketches_of(run: Run) -> Sketches:
    return {language: facts["sketch"] for language, facts in run.corpora.items()}


def unequal_corpora(corpora: Records, sketches: Sketches) -> tuple[float, str, str] | None:
    """The greatest ratio of sizes that bars a ranking, with the larger and the smaller language."""
    by_size = sorted(corpora, key=lambda corpus: -int(corpus["tokens"]))
    unequal = (
        (ratio, large["language"], small["language"])
        for large, small in combinations(by_size, 2)
        if (ratio := int(large["tokens"]) / int(small["tokens"])) > SIZE_RATIO
        and not _translations(large, small, sketches)
    )
    return max(unequal, default=None)


def _translations(first: Record, second: Record, sketches: Sketches) -> bool:
    fewer, more = sorted(int(corpus["documents"]) for corpus in (first, second))
    return fewer >= _SAME_DOCUMENTS * more and (
        first["source"] == "sample"
        or is_parallel(sketches[first["language"]], sketches[second["language"]])
    )


def is_parallel(first: Mapping[str, int], second: Mapping[str, int]) -> bool:
    """From the lengths of two corpora's documents, by their keys.

    It compares the steps from each document to the next, since any two corpora agree in their
    lengths once they are sorted by length.
    """
    shared = [key for key in first if key in second]
    steps = [[log(sizes[b] / sizes[a]) for a, b in pairwise(shared)] for sizes in (first, second)]
    if len(shared) < max(10, len(first) / 2) or any(len(set(side)) < 2 for side in steps):
        return False
    return statistics.correlation(*steps) > _PARALLEL


def sources_of_chance(tables: Tables) -> str:
    """What the intervals and the tests of differences cover."""
    refitted = {record.get("refitted") for record in tables["vectors"]}
    if refitted == {"texts"}:
        return "concepts and texts"
    return "concepts and passages" if refitted <= {"texts", "blocks"} else "concepts"


def cautions(tables: Tables, sketches: Sketches, look: Look) -> Iterator[str]:
    """The weightiest come first."""
    corpora, vectors = tables["corpora"], tables["vectors"]

    def names(records: Records) -> str:
        if len(records) == len(vectors):
            return "every language"
        return listed([look.name(record["language"]) for record in records])

    if fixed := [record for record in vectors if record.get("refitted") != "texts"]:
        reason = "A corpus in one or two long files shows nothing of how other texts would differ"
        if not any(record.get("refitted") for record in fixed):
            reason = "The vectors were not made again from other texts"
        yield (
            f"{reason}, so for {names(fixed)} the findings hold for these texts only, and not for "
            "the language at large."
        )
    if any(corpus["source"] == "sample" for corpus in corpora):
        yield (
            "The findings are about these translations. The Bible is one small text in "
            "translation. Saying the same things raises the scores, "
            "and having few words lowers them. The two need not cancel, so compare these pairs "
            "with each other, and not with scores from other text."
        )
    elif parallel := [
        p for p in combinations(sketches, 2) if is_parallel(*map(sketches.__getitem__, p))
    ]:
        pairs = listed(["–".join(map(look.name, pair)) for pair in parallel])
        yield (
            f"The corpora of {pairs} look like translations, since their documents’ lengths "
            "match. Saying the same things raises the scores; the analysis `ceiling` tests that."
        )
    if induced := tables.get("lexicon_summary"):
        kept = [record for record in induced if record["sources"] == "0"]
        yield (
            "The lexicon was induced from the texts, starting from a model-labelled one, and some "
            "of its words will be wrong. Induced words score higher than a dictionary’s, so "
            "compare these scores only with each other."
        ) + f" {names(kept)} alone has a dictionary’s words." * bool(kept)
    if look.marked:
        yield (
            f"The words of {names([r for r in vectors if r['language'] in look.marked])} were "
            "taken as written, and those of the other languages in their dictionary forms. That "
            f"moves a score, so no finding rests on the rank of a language marked {MARK}."
        )
    if 0 < len(bare := [c for c in corpora if c["stop_words"] == "0"]) < len(corpora):
        yield f"Stop words were kept in {names(bare)} only, which moves the scores."
    ready_made = [record for record in vectors if record["origin"] == "ready-made"]
    if ready_made and corpora:
        yield (
            f"This run mixes trained and ready-made vectors ({names(ready_made)}). The way of "
            "training moves a score, so a difference may be due to it and not to the languages."
        )
    if ready_made and len(vectors) > 2:
        yield (
            f"For {names(ready_made)}, the text behind the ready-made vectors is unknown. A "
            "smaller corpus scores lower, so size alone can rank pairs and make clusters."
        )
    if ranked := [record for record in vectors if record["frequency"] == "rank"]:
        yield f"For {names(ranked)}, a word's rank in the file stands in for its frequency."
    if len({record["dimensions"] for record in vectors}) > 1:
        yield "The vectors differ in their number of dimensions, which also moves scores."
    yield (
        "Another kind of text, another size of corpus, or another way of making vectors, can give "
        "other scores and another order."
    )
