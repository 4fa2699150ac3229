"""Trains the THExt regressor. Only `options` is free of torch."""
