"""Parquet, with a document in each row, read in batches within one row group at a time."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetFile

from semkin.io.errors import UserError
from semkin.readers.corpora.passages import Passage, Place, Source
from semkin.readers.corpora.records import record_passages, text_field

_BATCH_ROWS = 256


def read(source: Source) -> Iterator[Passage]:
    """A row's number stands for its line, and its place counts rows from 0."""
    try:
        with ParquetFile(source.path, buffer_size=1 << 20, pre_buffer=False) as file:
            yield from record_passages(_rows(file, source), source)
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise UserError(
            f"{source.path} cannot be read as Parquet: {error}. Check that the file is whole, and "
            "not compressed again."
        ) from None


def _rows(file: ParquetFile, source: Source) -> Iterator[tuple[int, Place, dict[str, Any]]]:
    columns = [field.name for field in file.schema_arrow if not _is_bulky(field.type)]
    names = [column.strip().lower() for column in columns]
    if not text_field(names):
        raise UserError(
            f"{source.path} has no column `text`, but only {', '.join(columns)[:200]}. Give the "
            "documents' column that name."
        )
    row = 0
    for group in range(file.num_row_groups):
        if row + (size := file.metadata.row_group(group).num_rows) <= source.start:
            row += size
            continue
        for batch in file.iter_batches(_BATCH_ROWS, [group], columns, use_threads=False):
            skipped = min(max(source.start - row, 0), len(batch))
            row += skipped
            for fields in batch.rename_columns(names).slice(skipped).to_pylist():
                yield row + 1, Place(row), fields
                row += 1


def _is_bulky(kind: pa.DataType) -> bool:
    """Whether a column holds images or embeddings, which no text is chosen by."""
    if hasattr(kind, "value_type") and not pa.types.is_dictionary(kind):
        return bool(pa.types.is_floating(kind.value_type))
    return bool(pa.types.is_binary(kind) or pa.types.is_large_binary(kind))
