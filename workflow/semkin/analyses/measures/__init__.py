"""The analysis `measures`: other measures, scores without likely cognates, and scores by domain."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semkin.analyses.analysis import CONTROLS, WORDS, Analysis, Figure, Table
from semkin.analyses.measures.findings import NAMES, answers, checks
from semkin.presentation.columns import PAIR, SCORES, estimate, number, text
from semkin.presentation.dots import TITLES, draw_dots
from semkin.presentation.naming import ADJUSTED, Look, Record, Records, headline, interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing


def _over_all_pairs(records: Records, look: Look) -> Records:
    return [record for record in records if record["language_a"] == "all"]


def _with_intervals(records: Records, look: Look) -> Records:
    return [record for record in _over_all_pairs(records, look) if record["ci_low"]]


def _plain_change(record: Record, look: Look) -> str:
    return interval(record, "change", "change_low", "change_high") * (look.score == "similarity")


def _largest_fall_first(records: Records, look: Look) -> Records:
    def place(record: Record) -> tuple[bool, float]:
        return record["concepts"] != "pair", float(
            record["adjusted_change"] or record["change"] or 9
        )

    return sorted(look.sort_pairs(records), key=place)


def draw_measures(records: Records, look: Look) -> Drawing:
    panels = {ADJUSTED: "Adjusted value", ("value", "ci_low", "ci_high"): "Plain value"}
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
        "Change in adjusted": estimate(*(f"adjusted_change{end}" for end in ("", "_low", "_high"))),
        "Change in similarity": _plain_change,
        **SCORES,
    },
    _largest_fall_first,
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
        context=answers,
        checks=checks,
    )
]
