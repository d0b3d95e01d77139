include: "workflow/Snakefile"


rule default:
    """What a run without a target makes."""
    default_target: True
    input:
        rules.all.input,
        ALL_VECTORS,
