"""Manuscript -> a score per sentence."""
