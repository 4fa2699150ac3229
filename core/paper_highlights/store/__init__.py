"""Where everything is kept: tables, migrations and backups, on SQLite or PostgreSQL.

The store holds no rule about who may do what. Those are in `workflow`.
"""

from paper_highlights.store.database import Database
from paper_highlights.store.opening import open_database

__all__ = ["Database", "open_database"]
