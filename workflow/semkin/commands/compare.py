"""`semkin compare`: the similarity table of ready-made vectors."""

import os
from collections import Counter
from typing import Any

from semkin.api import compare
from semkin.io.errors import UserError
from semkin.io.tables import print_rows
from semkin.rsa.table import Similarity


def main(
    vectors: list[tuple[str, str]], paper_only: bool, threads: int | None, **options: Any
) -> None:
    if repeated := [code for code, n in Counter(code for code, _ in vectors).items() if n > 1]:
        raise UserError(
            f"{repeated[0]} is given twice. Name each set of vectors, as in {repeated[0]}-a=FILE."
        )
    given = {key: value for key, value in options.items() if value is not None}
    comparison = compare(dict(vectors), threads=threads or os.cpu_count() or 1, **given)
    print_rows([Similarity._fields, *comparison.table(paper_only=paper_only)])
