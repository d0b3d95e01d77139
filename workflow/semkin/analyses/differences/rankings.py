"""The tree and the tests of differences, repeated on other scores than the run's own."""

from collections.abc import Mapping

from semkin.analyses.atlas.tree import Clade, grow_tree
from semkin.io.files import StrPath
from semkin.io.tables import write_table
from semkin.rsa.contrasts import Difference, Groups, differences, group_pairs, single_pairs
from semkin.rsa.scores import Scores


def write_rankings(scores: Scores, groups: Groups, paths: Mapping[str, StrPath]) -> None:
    """Write the `tree` and, if `paths` has them, the `differences` and `group_differences`."""
    write_table(Clade._fields, grow_tree(scores), paths["tree"])
    pairs = scores.panel.pairs
    means = {"differences": single_pairs(pairs), "group_differences": group_pairs(pairs, groups)}
    for name in means.keys() & paths.keys():
        write_table(Difference._fields, differences(scores, means[name]), paths[name])
