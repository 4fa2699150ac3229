"""Every refusal that the product makes.

A message is shown to the user as it is, so it names the thing, the cause and what to do.
"""


class HighlightsError(Exception):
    """The base of all refusals. Anything else that is raised is a bug."""


class UnreadableManuscript(HighlightsError):
    """A file is empty, damaged, locked, scanned, too large or of an unknown format."""


class ModelUnavailable(HighlightsError):
    """A model is unknown or damaged, or its base cannot be fetched, loaded or run."""


class InvalidSetting(HighlightsError):
    """An option, environment variable or journal profile has a value that cannot be used."""


class TrainingFailed(HighlightsError):
    """A model cannot be trained from the data or options given."""


class StoreUnavailable(HighlightsError):
    """The database or a backup is damaged, read-only, unreachable, too new or out of space."""


class NotFound(HighlightsError):
    """A stored thing does not exist, or is someone else's: the two are not told apart."""


class NotAllowed(HighlightsError):
    """A person's role does not permit an action."""


class InvalidAction(HighlightsError):
    """An action makes no sense as things stand, such as approving an empty draft."""


class Conflict(HighlightsError):
    """A draft changed after the person last saw it, so their action was not applied."""
