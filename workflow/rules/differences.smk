rule compare_pairs:
    """Test the difference between every two pairs' scores."""
    input:
        spaces=ALL_SPACES,
        scores=SCORES,
    output:
        differences="results/differences.tsv",
    log:
        "results/logs/compare_pairs/all.log",
    conda:
        "../../envs/semkin.yaml"
    resources:
        mem_mb=memory(panel_mb),
        disk_mb=500,
        runtime=minutes(mb_a_minute=100),
    params:
        code=CODE.analyses,
    script:
        "../scripts/compare_pairs.py"


rule differences:
    """A test of the difference between every two pairs."""
    input:
        results=results_of("differences"),
