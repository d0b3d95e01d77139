from semkin.analyses.controls import check_controls


def topic_links(sets):
    """A dump's pages get their topics from the tables of links, which only a split needs."""
    linked = documents.source == "links" and CORPUS["extractor"] == "semkin"
    return ["results/work/all-topics.json"] if linked and int(sets) > 1 else []


def control_conditions(wildcards):
    """The rows of a control's table. Those that cut the corpora wait for the size to cut to."""
    split, numbers = {}, settings["controls"] | {"seed": settings["seed"]}
    if sets := design.sets_needed(wildcards.control, settings["controls"]):
        split = read_json(fetched(checkpoints.measure_sets.get(sets=sets).output.split))
    return list(map(list, design.conditions(wildcards.control, study.trained, numbers, split)))


def control_corpora(wildcards):
    return design.corpora_of(list(map(design.Condition._make, control_conditions(wildcards))))


def control_vectors(wildcards):
    """As in the run itself, nothing trains until there are known to be enough concepts."""
    checkpoints.select_control_concepts.get(control=wildcards.control)
    return list(map(vectors_of, control_corpora(wildcards)))


def control_refits(wildcards):
    """Only the controls that findings and tests of words rest on are refitted."""
    vectors = control_vectors(wildcards) if wildcards.control in design.REFITTED else []
    return [file for path in vectors for file in refits_of(path)]


def split_of(wildcards):
    sets = design.sets_needed(wildcards.control, settings["controls"])
    return [f"results/interim/splits/{sets}.json"] if sets else []
