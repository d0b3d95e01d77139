from semkin.io.files import write_json
from semkin.io.jobs import job
from semkin.text.stream import build_stream
from semkin.text.tokenizer import Tokenizer

with job(snakemake.log[0]):
    tokenizer = Tokenizer(**snakemake.params.tokenizer)
    vocabulary, facts = build_stream(
        snakemake.input.parts, snakemake.output.stream, tokenizer, **snakemake.params.limits
    )
    vocabulary.save(snakemake.output.vocabulary)
    vocabulary.save_tables(snakemake.output.words, snakemake.output.forms)
    facts["sha256"] = snakemake.params.sha256 or facts["sha256"]
    write_json(facts, snakemake.output.facts)
