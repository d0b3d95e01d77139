from semkin.inference.atlas.layout import Clade, grow_tree
from semkin.inference.method import MethodScore, method_scores
from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.contrasts import Difference, differences, group_pairs, single_pairs
from semkin.rsa.panel import Panel
from semkin.rsa.results import load_results
from semkin.rsa.scores import score_pairs

with job(snakemake.log[0]):
    params, given, output = snakemake.params, snakemake.input, dict(snakemake.output.items())
    own, other = (
        Panel.load(s, params.design, snakemake.threads) for s in (given.spaces, given.others)
    )
    scores = score_pairs(other, other.pairs)
    rows = [*method_scores(params.methods[0], own, load_results(given.scores))]
    rows += method_scores(params.methods[1], other, scores)
    write_table(MethodScore._fields, rows, output["scores"])
    write_table(Clade._fields, grow_tree(other, scores), output["tree"])
    for name, means in (
        ("differences", single_pairs(other.pairs)),
        ("group_differences", group_pairs(other.pairs, params.groups or {})),
    ):
        if name in output:
            write_table(Difference._fields, differences(other, scores, means), output[name])
