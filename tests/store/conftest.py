from tests.store.databases import db, kind, settings, sqlite  # noqa: F401
