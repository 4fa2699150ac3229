"""What people did with suggestions, as data to train on."""

from paper_highlights.workflow.feedback.card import Card
from paper_highlights.workflow.feedback.exports import export
from paper_highlights.workflow.feedback.selection import Counts, Filters, preview, since

__all__ = ["Card", "Counts", "Filters", "export", "preview", "since"]
