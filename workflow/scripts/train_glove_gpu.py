from pathlib import Path

from semkin.glove.recipe import Recipe
from semkin.glove.training import require_gpu
from semkin.glove.vectors import Glove
from semkin.io.jobs import job
from semkin.text.vocabulary import Vocabulary

with job(snakemake.log[0]):
    recipe = Recipe(**snakemake.params.recipe)
    require_gpu(recipe.dimensions)
    checkpoint = Path(snakemake.output.vectors).with_name("checkpoint.bin")
    Glove(
        snakemake.input.counts,
        Vocabulary.load(snakemake.input.vocabulary),
        recipe,
        threads=snakemake.threads,
        checkpoint=checkpoint,
        device="cuda",
    ).vectors().save(snakemake.output.vectors)
    checkpoint.unlink(missing_ok=True)
