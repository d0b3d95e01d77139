"""The analysis `similarity`: each pair's score, the scores of words, and what was compared."""

from collections.abc import Iterator
from dataclasses import replace

from semkin.analyses.analysis import (
    DATA,
    SCORES,
    WORDS,
    Analysis,
    Caution,
    Figure,
    Run,
    Section,
    Table,
)
from semkin.analyses.differences.columns import difference_table
from semkin.analyses.similarity import figures
from semkin.analyses.similarity.answers import answers
from semkin.analyses.similarity.cautions import (
    MODEL_LABELLED,
    cautions,
    sketches_of,
    sources_of_chance,
    unequal_corpora,
)
from semkin.analyses.similarity.claims import by_excess
from semkin.analyses.similarity.findings import are_ranked, findings
from semkin.analyses.similarity.overview import overview
from semkin.analyses.similarity.sources import EDITIONS, input_hashes
from semkin.analyses.similarity.word_list import compared_words, word_list
from semkin.presentation import columns
from semkin.presentation.columns import LANGUAGE, PAIR, estimate, language, number, p_value, text
from semkin.presentation.naming import (
    ADJUSTED,
    EXCESS,
    FITTED,
    PLAIN,
    Look,
    Record,
    interval,
    listed,
    span,
)
from semkin.presentation.terminal import plain_table

# Table III of Şenel et al. (2017).
PAPER = {
    **{"en fr": 0.6801, "de en": 0.6354, "en it": 0.6777, "en es": 0.6951, "de fr": 0.5619},
    **{"fr it": 0.6576, "es fr": 0.6645, "de it": 0.5624, "de es": 0.5640, "es it": 0.6750},
}
_SOURCES = {
    "sample": "translations of the Bible",
    "wikipedia": "Wikipedia",
    "files": "the supplied texts",
}
_LEMMAS = {"off": "no", "unavailable": "no lemmatiser", "unneeded": "not needed"}


def _paper(record: Record, look: Look) -> str:
    value = PAPER.get(" ".join(sorted((record["language_a"], record["language_b"]))))
    return f"{value:.3f}" if value else ""


_ADJUSTED = {"Adjusted (95% CI)": estimate(*ADJUSTED)}
_EXCESS = {"Excess (95% CI)": estimate(*EXCESS)}
SIMILARITY = Table(
    "similarity",
    PAIR,
    {
        **_ADJUSTED,
        "p frequency": p_value("p_frequency", permuted=True),
        **_EXCESS,
        **columns.SCORES,
        "Paper": _paper,
        **{f"p {test}": p_value(f"p_{test.lower()}", permuted=True) for test in ("NHT1", "NHT2")},
    },
)
CORPORA = Table(
    "corpora",
    {
        **LANGUAGE,
        "Source": text("source", {"sample": "the Bible"}),
        "Date": text("date"),
        "Lemmas": text("lemmas", _LEMMAS),
    },
    {
        "Documents": number("documents"),
        "Size in words": number("tokens"),
        "Vocabulary": number("vocabulary"),
        "Stop words": number("stop_words"),
    },
)
VECTORS = Table(
    "vectors",
    {
        **LANGUAGE,
        "Code": text("language"),
        **{
            name.capitalize(): text(name)
            for name in ("origin", "frequency", "device", "format", "refitted")
        },
    },
    {"Words": number("words"), "Dimensions": number("dimensions")},
)
COVERAGE = Table(
    "coverage",
    LANGUAGE,
    {
        "Usable": number("usable"),
        "Share": number("coverage", "{:.0%}"),
        "Lost to it alone": number("cost"),
    },
)
TRAINING = Table("training")
GROUPS = Table(
    "groups",
    {"Mean": text("group")},
    {**_ADJUSTED, **_EXCESS, **columns.SCORES},
    when=lambda study: study.groups,
)
LEVELS = Table(
    "levels",
    {**LANGUAGE, "Nearest": language("nearest")},
    {"Level (95% CI)": estimate("level", "level_low", "level_high")},
)


def _findings(run: Run) -> Iterator[str]:
    yield from findings(run.tables, sketches_of(run), run.look)
    doubts = list(cautions(run.tables, sketches_of(run), run.look))
    if not run.settings["lexicon"]:  # It goes on the first screen, whatever else does.
        doubts.insert(min(len(doubts) - 1, 2), MODEL_LABELLED)
    yield from map(Caution, doubts)


def _context(run: Run) -> dict[str, object]:
    tables, look = run.tables, run.look
    names, adjusted = [look.names[code] for code in look.order], look.score != "similarity"
    unequal = unequal_corpora(tables["corpora"], sketches_of(run))
    languages = listed(names) if len(names) <= 5 else f"{len(names)} languages"
    words = word_list(tables, look)
    ranked = not unequal and not look.marked and are_ranked(tables["similarity"])
    return {
        "title": f"How alike in meaning are {languages}?",
        "names": names,
        "first": tables["similarity"][0],
        "pairwise": "fitted" in tables["similarity"][0],
        "adjusted": adjusted,
        "some_adjusted": any(record["adjusted"] for record in tables["similarity"]),
        "score": look.score_in_full,
        "ready_made": [record for record in tables["vectors"] if record["origin"] == "ready-made"],
        "source": _SOURCES[run.settings["corpus"]["source"]],
        "unequal": unequal,
        "chance": sources_of_chance(tables),
        "stable_words": all(record["refitted"] for record in tables["vectors"]),
        "overview": overview(tables, look, unequal=bool(unequal)),
        "words": words,
        "answers": answers(tables, words, look, ranked=ranked),
        "by_excess": by_excess(tables),
        "hashes": input_hashes(run),
        "EDITIONS": EDITIONS,
    }


def _summary(run: Run) -> Iterator[str]:
    if not (records := run.tables.get("similarity")):
        return
    offered = "".join(f" of {int(r['concepts']):,}" for r in run.tables.get("coverage", ())[:1])
    used, distance = span(records, "words"), records[0]["distance"]
    cells = {
        "adjusted (95% CI)": ADJUSTED,
        "p frequency": "p_frequency",
        "similarity (95% CI)": PLAIN,
        "p NHT1": "p_nht1",
        "p NHT2": "p_nht2",
    }
    advice = (
        "`adjusted` has word frequency taken out; base findings on it. The paper's columns follow."
    )
    if not all(record["adjusted"] for record in records):
        advice = (
            "`adjusted` is empty where the words' frequencies are not known, so findings rest on\n"
            "the plain similarity. The setting `counts` gives frequencies."
        )
        fitted = {"fitted (95% CI)": FITTED} if "fitted" in records[0] else {}
        cells = fitted | dict(list(cells.items())[2:]) | cells

    def shown(record: Record, cell: object) -> str:
        if isinstance(cell, tuple):
            return interval(record, *cell) or "-"
        return f"{float(p):.3g}" if (p := record[str(cell)]) else "-"

    rows = [
        [f"{r['language_a']} {r['language_b']}", *(shown(r, cell) for cell in cells.values())]
        for r in records
    ]
    title = f"Similarity over {used}{offered} concepts, by {distance} distance"
    yield plain_table(title, [["pair", *cells], *rows])
    yield advice
    if any(corpus["source"] == "sample" for corpus in run.tables.get("corpora", ())):
        yield (
            "These scores come from the sample, one small parallel text (the Bible). For whole\n"
            "Wikipedias, see `semkin init --preset wikipedia`; for your own text, set corpus.path."
        )


ANALYSES = [
    Analysis(
        name="similarity",
        rank=10,
        always=lambda study: True,
        tables=[
            *(SIMILARITY, CORPORA, VECTORS, TRAINING, COVERAGE, GROUPS, LEVELS),
            *map(Table, ("words", "neighbours", "entries", "concepts", "dropped")),
            replace(difference_table("group_differences"), when=GROUPS.when),
        ],
        figures=[
            Figure(SIMILARITY, figures.draw_similarity, folder="."),
            Figure(COVERAGE, figures.draw_coverage),
            Figure(
                TRAINING,
                figures.draw_training,
                when=lambda study: study.trained and study.settings["method"] == "glove",
            ),
        ],
        sections={
            "similarity/summary.html": Section(10, "summary", "Summary"),
            "similarity/scores.html": SCORES,
            "similarity/words.html": WORDS,
            "similarity/data.html": DATA,
            "similarity/appendix.html": Section(200, "appendix", ""),
        },
        methods="similarity/methods.html",
        context=_context,
        findings=_findings,
        quoted=compared_words,
        summary=_summary,
        files={
            "similarity.tsv": "the similarity table, with every column",
            "concepts.tsv": "the words compared; dropped.tsv says why the others were not",
        },
    ),
    Analysis(
        name="tests",
        rank=11,
        tables=[replace(SIMILARITY, path="tests", alias="similarity")],
        purpose="tests each pair against chance",
        possible=lambda run: not run.tables["similarity"][0]["p_nht1"],
    ),
    Analysis(name="vectors", rank=12, compares=False),
]
