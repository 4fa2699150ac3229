"""Records to files, a few at a time. CSV and Parquet hold the pairs alone."""

import csv
import json
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from paper_highlights.spreadsheets import as_cell
from paper_highlights.workflow.feedback.records import Record

# With each column's Arrow type, which Parquet needs even for a column of nulls.
_PAIR_COLUMNS = {
    "id": "string",
    "title": "string",
    "journal": "string",
    "state": "string",
    "sentence": "string",
    "section": "string",
    "rank": "int64",
    "score": "float64",
    "model": "string",
    "suggested": "string",
    "final": "string",
    "action": "string",
    "author_text": "string",
    "origin": "string",
}
_PAIRS_PER_GROUP = 10_000


def telling_first(records: Iterable[Record], *, scratch: Path) -> Iterator[Record]:
    """The same records, led by the first few that between them have a value in every field.

    Hugging Face `datasets` takes a file's types from its beginning, and fails further down on a field
    that held only nulls or empty lists until then.
    """
    told: set[str] = set()
    with tempfile.TemporaryFile("w+", encoding="ascii", dir=scratch) as waiting:
        for record in records:
            if (filled := _filled(record)) <= told:
                print(json.dumps(record), file=waiting)
            else:
                told |= filled
                yield record
        waiting.seek(0)
        yield from map(json.loads, waiting)


def read_jsonl(path: Path) -> Iterator[Record]:
    with path.open(encoding="ascii") as file:
        yield from map(json.loads, file)


def write_jsonl(records: Iterable[Record], path: Path) -> None:
    # In ASCII, since some readers take U+2028 and its like for the end of a line.
    with path.open("w", encoding="ascii", newline="\n") as file:
        file.writelines(f"{json.dumps(record, allow_nan=False)}\n" for record in records)


def write_csv(records: Iterable[Record], path: Path) -> None:
    # The byte order mark is for Excel, and the quotes for one that splits cells at semicolons.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(_PAIR_COLUMNS)
        for pair in _pairs(records):
            writer.writerow(as_cell(it) if isinstance(it, str) else it for it in pair.values())


def write_parquet(records: Iterable[Record], path: Path) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    schema = pa.schema(_PAIR_COLUMNS.items())
    pairs = _pairs(records)
    with path.open("wb") as file, parquet.ParquetWriter(file, schema) as writer:
        while group := list(islice(pairs, _PAIRS_PER_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _pairs(records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        for pair in record["pairs"]:
            yield {name: pair[name] if name in pair else record[name] for name in _PAIR_COLUMNS}


def _filled(record: Record) -> set[str]:
    lists = {name for name, value in record.items() if value}
    return lists | {f"pairs.{name}" for pair in record["pairs"] for name in pair if pair[name] is not None}
