from itertools import zip_longest

from semkin.analyses.differences.rankings import write_rankings
from semkin.analyses.method.scoring import MethodScore, method_scores, other_panel
from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.scores import Scores, score_pairs

with job(snakemake.log[0]):
    scores = Scores.load(snakemake.input.scores, snakemake.input.spaces, snakemake.threads)
    params, output = snakemake.params, dict(snakemake.output.items())
    files = zip_longest(snakemake.input.others, snakemake.input.refits)
    vectors = dict(zip(params.trained, files, strict=True))
    others = score_pairs(other_panel(scores.panel, vectors))
    rows = [*method_scores(params.methods[0], scores), *method_scores(params.methods[1], others)]
    write_table(MethodScore._fields, rows, output["method"])
    write_rankings(
        others, params.groups, {name.removeprefix("method_"): output[name] for name in output}
    )
