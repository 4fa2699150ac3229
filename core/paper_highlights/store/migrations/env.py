"""Run by Alembic, on the connection that `store.schema.upgrade` hands it.

To change the schema: edit `tables.py`, add `versions/NNNN_what.py` with the next number as its
`revision`, and save a filled database of it with `python -m tests.store.schemas.dump`. Keep earlier
files as they are. `batch_alter_table` rebuilds an SQLite table without its trigger: make that again.
"""

from alembic import context

from paper_highlights.store.tables import Row

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Row.metadata,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
