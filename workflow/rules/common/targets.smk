from semkin.planning import provenance
from semkin.report.summary import summarise_retrieval, summarise_similarity

STARTED = time.time()


def tables(*names):
    return [f"results/{name}.tsv" for name in names]


def figures(*names):
    return expand("results/figures/{name}.{kind}", name=names, kind=["png", "pdf", "tsv"])


def control_files(*names):
    return [*tables(*(f"controls/{name}" for name in names)), *figures(*names)]


# The targets whose results join the report once they have been made.
ADDITIONS = {
    "tests": tables("tests"),
    "differences": tables("differences"),
    "measures": [*tables("measures", "spelling", "domains"), *figures("measures", "domains")],
    **{name: control_files(name) for name in ("floor", "ceiling", "equal_size", "curve")},
    "spread": control_files("seeds", "sets"),
    "controls": control_files(*design.CONTROLS),
}
FEW, COMPARABLE = not plan.pairs.many, not plan.pairs.pairwise
FIGURES = ["heat_map", "map", "tree", "coverage"]
FIGURES += ["training"] * bool(plan.trained) + ["measures", "domains"] * FEW
REPORTED = [
    *tables("similarity", "corpora", "vectors", "training", "coverage", "concepts"),
    *tables("words", "neighbours", "atlas/tree"),
    *tables("measures", "spelling", "domains") * FEW,
    *tables("differences") * (FEW and COMPARABLE),
    *tables("groups", "group_differences") * (bool(plan.pairs.groups) and COMPARABLE),
    *tables("atlas/mantel") * bool(plan.pairs.matrices),
    *tables("documents/summary") * plan.documents.wanted_by_default,
]


def added_tables(wildcards):
    """The tables of other targets, as far as they are there. They are no inputs, or they would be made."""
    known = {*sum(ADDITIONS.values(), []), *tables("documents/summary")} - {*REPORTED}
    paths = sorted(p for p in known if p.endswith(".tsv") and "/figures/" not in p)
    return {path: fingerprint([Path(path)]) for path in paths if Path(path).exists()}


def with_report(target):
    """A target's files, and after them the report, which is planned only when they are there."""

    def files(wildcards):
        checkpoints.finish_target.get(target=target)
        return [*ADDITIONS[target], *rules.write_report.output]

    return files


def print_summary():
    """Print the tables that this run made."""

    def is_new(path):
        return Path(path).exists() and Path(path).stat().st_mtime >= STARTED

    if is_new(table := "results/documents/summary.tsv"):
        print(f"\n{summarise_retrieval(table)}")
    if is_new(table := "results/similarity.tsv"):
        sample = plan.source == "sample" and bool(plan.trained)
        print(f"\n{summarise_similarity(table, sample, plan.ready_made)}")
    elif made := list(filter(is_new, [*added_tables(None), "results/report.html"])):
        print("\nWrote:", *made, sep="\n  ")
    sys.stdout.flush()
