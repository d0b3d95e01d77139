from semkin.io.files import file_digest
from semkin.io.jobs import job
from semkin.readers.vectors.locating import Location
from semkin.vectors.identity import check_vector_files
from semkin.vectors.ready_made import COMMON_WORDS, take_vectors
from semkin.vectors.wanted import Wanted

with job(snakemake.log[0]):
    language, params = snakemake.wildcards.language, snakemake.params
    path = str(Location(snakemake.input.vectors, params.member))
    if params.check_language and (params.address or params.member):  # The plan checks the others.
        check_vector_files({language: path}, name=params.address)
    wanted = Wanted(language, params.entries)
    vectors = take_vectors(language, path, wanted, COMMON_WORDS, params.counts)
    vectors.facts["sha256"] = params.sha256 or file_digest(snakemake.input.vectors)
    vectors.save(snakemake.output.vectors)
