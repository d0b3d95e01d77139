"""The analysis `measures`: other measures, scores without likely cognates, and scores by domain."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semkin.analyses.analysis import CONTROLS, WORDS, Analysis, Figure, Table
from semkin.presentation.columns import PAIR, SCORES, estimate, number, text
from semkin.presentation.dots import TITLES, draw_dots
from semkin.presentation.naming import ADJUSTED, Look, Records, headline

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing

NAMES = {
    "pearson": "Pearson",
    "spearman": "Spearman",
    "cka": "CKA",
    "overlap": "Neighbour overlap",
    "translation": "Translation",
}


def _over_all_pairs(records: Records, look: Look) -> Records:
    return [record for record in records if record["language_a"] == "all"]


def _with_intervals(records: Records, look: Look) -> Records:
    return [record for record in _over_all_pairs(records, look) if record["ci_low"]]


def draw_measures(records: Records, look: Look) -> Drawing:
    panels = {("value", "ci_low", "ci_high"): "Value", ADJUSTED: TITLES[ADJUSTED]}
    return draw_dots(records, look, look.pair, lambda record: NAMES[record["measure"]], panels)


def draw_domains(records: Records, look: Look) -> Drawing:
    score = headline(records)[0]
    ranked = sorted(records, key=lambda record: (record["kind"], -float(record[score])))
    return draw_dots(ranked, look, lambda r: f"{r['name']} ({r['words']})", lambda r: "", TITLES)


MEASURES = Table(
    "measures",
    {**PAIR, "Measure": text("measure", NAMES)},
    {"Adjusted (95% CI)": estimate(*ADJUSTED), "Value (95% CI)": estimate("value")},
    title="Other measures",
)
SPELLING = Table(
    "spelling",
    {**PAIR, "Set": text("concepts", {"pair": "this pair’s own", "common": "common to all"})},
    {
        **SCORES,
        "Change in adjusted": estimate(*(f"adjusted_change{end}" for end in ("", "_low", "_high"))),
    },
)
DOMAINS = Table(
    "domains",
    {"Kind": text("kind", {"pos": "part of speech"}), "Name": text("name")},
    {**SCORES, "Median count": number("median_occurrences"), "Median rank": number("median_rank")},
    _over_all_pairs,
)

ANALYSES = [
    Analysis(
        name="measures",
        rank=50,
        by_default=lambda study: not study.many,
        tables=[MEASURES, SPELLING, DOMAINS],
        figures=[Figure(MEASURES, draw_measures), Figure(DOMAINS, draw_domains, _with_intervals)],
        purpose="scores in other ways, by domain, and without words that are spelled alike",
        sections={"measures/section.html": CONTROLS, "measures/domains.html": WORDS},
        methods="measures/methods.html",
    )
]
