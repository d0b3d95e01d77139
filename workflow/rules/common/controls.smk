def topic_links(sets):
    """A dump's pages get their topics from the tables of links, which only a split needs."""
    linked = plan.documents.source == "links" and settings["corpus"]["extractor"] == "semkin"
    return ["results/work/all-topics.json"] if linked and int(sets) > 1 else []


def control_conditions(wildcards):
    with plainly():
        plan.check_controls()
    checkpoints.select_concepts.get()
    sets = design.sets_of(wildcards.control, settings["controls"])
    split = read_json(checkpoints.measure_sets.get(sets=sets).output.split) if sets else {}
    return design.conditions(wildcards.control, plan.trained, settings["controls"], split)


def control_corpora(wildcards):
    return design.corpora_of(control_conditions(wildcards))


def control_vectors(wildcards):
    """As in the run itself, nothing trains until there are known to be enough concepts."""
    checkpoints.select_control_concepts.get(control=wildcards.control)
    return list(map(vectors_of, control_corpora(wildcards)))
