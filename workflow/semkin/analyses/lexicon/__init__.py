"""The analysis `lexicon`: what a run says about a lexicon that it induced from parallel text."""

from semkin.analyses.analysis import DATA, Analysis, Table
from semkin.presentation.columns import LANGUAGE, number

SUMMARY = Table(
    "lexicon_summary",
    LANGUAGE,
    {
        "Aligned units": number("units"),
        "Induced from": number("sources"),
        "Words": number("concepts"),
        "Checked": number("checked"),
        "Agree": number("agreement", "{:.0%}"),
    },
    when=lambda study: study.induces,
    title="The induced lexicon",
)

ANALYSES = [
    Analysis(
        name="lexicon",
        rank=13,
        always=lambda study: study.induces,
        compares=False,
        tables=[SUMMARY],
        sections={"lexicon/section.html": DATA},
        methods="lexicon/methods.html",
        files={"lexicon.tsv": "the induced words, to copy and correct; see lexicon_strengths.tsv"},
    )
]
