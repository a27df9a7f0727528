"""The Parquet file of one part. No row is handed on until the whole file has been checked."""

import errno
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from .._core import is_deal_id
from .._errors import SurveyError
from .job import Kind
from .rows import PLACE, Rows, find_fault, schema


class DamagedError(SurveyError):
    """A file that cannot be read, or whose rows no survey wrote. Its deals can be done again."""

    def __init__(self, file: Path, fault: str) -> None:
        self.damage = f"{file} is damaged ({fault})"
        super().__init__(f"{self.damage}; run the survey again to redo it")


class ForeignError(Exception):
    """A file with other deals or other columns, which someone must have put there."""


def encode(table: pa.Table) -> bytes:
    """Without dictionaries, which would take most of the time and make the file larger."""
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd", use_dictionary=False, write_page_checksum=True)
    return bytes(sink.getvalue())


def decode(parquet: bytes) -> pa.Table:
    """The rows that a worker encoded."""
    return pq.ParquetFile(pa.BufferReader(parquet)).read(use_threads=False)


def read(file: Path, ids: pa.Array, kind: Kind, least_length: int) -> Rows:
    """The rows in `file`, which may hold each of the deals in `ids` once, and no others."""
    table = _load(file, len(ids))
    if table.num_columns != len(schema(kind)):
        raise ForeignError("it has other columns")
    if not table.schema.equals(schema(kind)):
        raise DamagedError(file, "its columns have changed")

    deals = table["deal"].combine_chunks()
    if deals.equals(ids):
        places = np.arange(len(ids), dtype=PLACE)
    else:
        found = pc.index_in(deals, ids)
        if found.null_count:
            stranger = deals.filter(found.is_null())[0].as_py() or ""
            if stranger.isprintable() and is_deal_id(stranger):
                raise ForeignError(f"it holds deal {stranger:.70}")
            raise DamagedError(file, "a row has no deal id")
        places = found.to_numpy().astype(PLACE)
        if len(np.unique(places)) < len(places):
            raise DamagedError(file, "a deal has two rows")
    if column := find_fault(table, kind, least_length):
        raise DamagedError(file, f"a row's {column} is impossible")
    return Rows(places, table)


def _load(file: Path, most: int) -> pa.Table:
    """The file's rows. One more than `most` shows what is wrong, so the rest are left unread."""
    with open(file, "rb") as source:
        try:
            parquet = pq.ParquetFile(source, page_checksum_verification=True, pre_buffer=False)
            batch = next(parquet.iter_batches(most + 1, use_threads=False), None)
            table = pa.Table.from_batches([] if batch is None else [batch], parquet.schema_arrow)
            table.validate(full=True)
            if len(table) == min(parquet.metadata.num_rows, most + 1):
                return table
        except OSError as error:
            if error.errno not in (None, errno.EINVAL):  # The disk failed, not the file.
                raise OSError(error.errno, error.strerror, str(file)) from None
        except (pa.ArrowException, ValueError):
            pass
    raise DamagedError(file, "it cannot be read as Parquet")
