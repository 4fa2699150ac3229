"""Run by Alembic, on the connection that `store.schema.upgrade` hands it."""

from alembic import context

from paper_highlights.store.tables import Row

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Row.metadata,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
