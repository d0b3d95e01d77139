from pathlib import Path

from semkin.io.files import file_digest
from semkin.io.jobs import run_job
from semkin.readers.vectors.locating import Location
from semkin.vectors.identity import check_vector_files
from semkin.vectors.ready_made import COMMON_WORDS, take_vectors
from semkin.vectors.wanted import Wanted


def main(
    *words: str,
    file: Path,
    member: str,
    address: str,
    sha256: str,
    counts: str,
    language: str,
    check: bool,
    output: Path,
) -> None:
    path = str(Location(str(file), member))
    if check and (address or member):  # The study has checked the others.
        check_vector_files({language: path}, name=address)
    vectors = take_vectors(language, path, Wanted(language, words), COMMON_WORDS, counts)
    vectors.facts["sha256"] = sha256 or file_digest(file)
    vectors.save(output)


run_job(main)
