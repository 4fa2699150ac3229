"""What people do: a function for each use case, called as `function(db, user, ...)`.

Each one asks `policies` first, writes in one transaction, and returns frozen values. Reading,
ranking and fitting are done before that transaction begins, so that no one waits for them.
"""
