from semkin.io.jobs import job
from semkin.text.tokenizer import Tokenizer
from semkin.text.tokens import tokenize_files

with job(snakemake.log[0]):
    tokenize_files(
        snakemake.input.files,
        snakemake.output.tokens,
        Tokenizer(**snakemake.params.tokenizer),
        wrapped=snakemake.params.wrapped,
        max_tokens=snakemake.params.max_tokens,
        file_per_topic=snakemake.params.file_per_topic,
        hashed=snakemake.params.hashed,
    )
