from semkin.inference.atlas.layout import Clade, grow_tree
from semkin.inference.controls.design import Condition
from semkin.inference.controls.scoring import at_equal_size, load_control
from semkin.io.jobs import job
from semkin.io.tables import write_table
from semkin.rsa.contrasts import Difference, differences, group_pairs, single_pairs
from semkin.rsa.scores import score_pairs

with job(snakemake.log[0]):
    params, given, output = snakemake.params, snakemake.input, snakemake.output
    panel = load_control(given.concepts, params.corpora, given.vectors, params.design)
    panel = at_equal_size(panel, list(map(Condition._make, params.conditions)))
    scores = score_pairs(panel, panel.pairs)
    write_table(Clade._fields, grow_tree(panel, scores), output.tree)
    for means, path in (
        (single_pairs(panel.pairs) if params.every_pair else {}, output.differences),
        (group_pairs(panel.pairs, params.groups), output.group_differences),
    ):
        write_table(Difference._fields, differences(panel, scores, means), path)
