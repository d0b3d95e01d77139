"""The analysis `differences`: a test between the scores of every two pairs, by `rsa.contrasts`."""

from dataclasses import replace

from semkin.analyses.analysis import SCORES, Analysis
from semkin.analyses.differences.columns import count_clear, difference_table

ANALYSES = [
    Analysis(
        name="differences",
        rank=20,
        by_default=lambda study: not study.many,
        tables=[replace(difference_table("differences"), title="Differences between pairs")],
        purpose="tests whether two pairs differ",
        possible=lambda run: len(run.look.order) > 2,
        sections={"differences/section.html": SCORES},
        context=lambda run: {
            "differences_answer": count_clear(run.tables["differences"], "pairs", run.look)
        },
    )
]
