from pathlib import Path

from semkin.glove.glove_python import export_cells
from semkin.io.jobs import run_job


def main(counts: list[Path], output: Path) -> None:
    export_cells(counts, output)


run_job(main)
