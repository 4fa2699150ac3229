"""What the check reports."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fault:
    """One way in which a wording says more than, or other than, its source.

    Any fault rules a machine wording out. A person is told only of the `sure` ones: the rest are
    changes that are too often right to complain about, but that a machine cannot be trusted to judge.
    """

    kind: str
    message: str
    sure: bool = True
