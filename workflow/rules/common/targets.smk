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
    *tables("similarity", "chance", "corpora", "vectors", "training", "coverage", "concepts"),
    *tables("words", "neighbours", "atlas/tree"),
    *tables("measures", "spelling", "domains") * FEW,
    *tables("differences") * (FEW and COMPARABLE),
    *tables("groups", "group_differences") * (bool(plan.pairs.groups) and COMPARABLE),
    *tables("atlas/mantel") * bool(plan.pairs.matrices),
    *tables("documents/summary") * plan.documents.wanted_by_default,
]


def stamp_of(target):
    return f"results/stamps/{target}.json"


def stamped_tables(wildcards):
    if wildcards.target == "retrieval":
        return tables("documents/summary")
    own = [path for path in ADDITIONS[wildcards.target] if "/figures/" not in path]
    return after_concepts([*tables("similarity"), *own])(wildcards)


def stamped_settings(target):
    """Those that a target's results depend on, and the similarity table does not."""
    if target == "retrieval":
        return [settings[key] for key in ("languages", "corpus", "documents", "seed")]
    trains = any("/controls/" in path for path in ADDITIONS[target])
    return trains and [settings["controls"], settings["documents"]["links"]]


def all_stamps(wildcards):
    return {stamp_of(target): stamped_settings(target) for target in (*ADDITIONS, "retrieval")}


def requested_stamps(wildcards):
    """Only these are inputs of the report, or the default run would make every target."""
    requested = getattr(workflow.dag_settings, "targets", ())
    return [stamp_of(target) for target in ADDITIONS if target in requested]


def retrieval_stamp(wildcards):
    """That target needs no similarity, so it makes no report, and the next run has to notice it."""
    path = Path(stamp_of("retrieval"))
    return path.exists() and fingerprint([path])


def print_summary():
    """Print the tables that this run made."""

    def is_new(path):
        return Path(path).exists() and Path(path).stat().st_mtime >= STARTED

    if is_new(table := "results/documents/summary.tsv"):
        print(f"\n{summarise_retrieval(table)}")
    if is_new(table := "results/similarity.tsv"):
        sample = plan.source == "sample" and bool(plan.trained)
        print(f"\n{summarise_similarity(table, sample, plan.ready_made)}")
    elif made := sorted(filter(is_new, {*sum(ADDITIONS.values(), []), "results/report.html"})):
        print("\nWrote:", *made, sep="\n  ")
    sys.stdout.flush()
