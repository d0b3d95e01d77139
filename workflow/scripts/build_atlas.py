from semkin.analyses.atlas.tree import (
    Clade,
    Place,
    clustered_scores,
    grow_tree,
    lay_out_map,
    newick,
)
from semkin.io.files import write_text
from semkin.io.jobs import job
from semkin.io.tables import write_records, write_table
from semkin.rsa.scores import Scores

with job(snakemake.log[0]):
    scores = Scores.load(snakemake.input.scores, snakemake.input.spaces, snakemake.threads)
    clades = grow_tree(scores)
    write_table(Clade._fields, clades, snakemake.output.tree)
    write_table(Place._fields, lay_out_map(scores), snakemake.output.map)
    write_records(clustered_scores(clades, scores), snakemake.output.heat_map)
    with write_text(snakemake.output.newick) as stream:
        stream.write(newick(clades))
