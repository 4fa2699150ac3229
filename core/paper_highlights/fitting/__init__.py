"""Sentence -> wordings within the limit."""
