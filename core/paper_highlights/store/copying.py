"""Copying every row from one database to another of the same schema, whatever kind each is."""

from sqlalchemy import JSON, Connection, LargeBinary, MetaData, Table, func, select

from paper_highlights.store.schema import VERSION_TABLE


def copy_rows(source: Connection, target: Connection) -> None:
    """`target` must be empty. The tables are reflected, because a backup precedes each migration."""
    originals = {table.name: table for table in tables_of(source)}
    for table in tables_of(target):
        original = originals[table.name]
        query = select(original).order_by(*original.primary_key)
        for rows in source.execute(query.execution_options(yield_per=_batch(table))).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
        resume_ids(target, table)


def resume_ids(connection: Connection, table: Table) -> None:
    """After rows that brought their own ids, which PostgreSQL would otherwise hand out again."""
    if connection.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        # A sequence is not rolled back, so it only ever moves forward.
        beyond = func.greatest(func.max(serial), func.nextval(sequence))
        connection.execute(select(func.setval(sequence, beyond)))


def tables_of(connection: Connection) -> list[Table]:
    """Each after those that it refers to."""
    metadata = MetaData()
    metadata.reflect(connection)
    return [table for table in metadata.sorted_tables if table.name != VERSION_TABLE]


def _batch(table: Table) -> int:
    """How many rows are held in memory at once. One file can be 100 MB, and one reading several."""
    if any(isinstance(column.type, LargeBinary) for column in table.columns):
        return 1
    return 50 if any(isinstance(column.type, JSON) for column in table.columns) else 2000
