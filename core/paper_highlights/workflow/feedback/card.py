"""The data card that goes with an export."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from paper_highlights.store.columns import now
from paper_highlights.workflow.feedback.records import Record
from paper_highlights.workflow.feedback.selection import Filters
from paper_highlights.workflow.terms import Outcome

_MEANINGS = {
    Outcome.ACCEPTED: "an offered wording, taken unchanged",
    Outcome.EDITED: "taken in other words",
    Outcome.WRITTEN: "typed by a person, or found in the file",
    Outcome.REJECTED: "turned down, or struck by an editor",
    Outcome.IGNORED: "shown, and neither taken nor turned down",
}
_NOTES = """\
## Reading it

- `final` is the text as it stands. `author_text` is the author's last word, so an editor has
  corrected the bullet where the two differ.
- Undone actions are left out, and so are suggestions that were never shown: those are in `never_shown`.
- An accepted wording is the offering model's own pick, which flatters that model. A good sentence is
  often rejected only because it repeats another.
- In the CSV file, an apostrophe stands before text that a spreadsheet would run as a formula.
- No user's name or address, file name or comment is included. The manuscripts' text is, and may be
  unpublished: keep these files as private as the manuscripts.
"""


@dataclass(slots=True)
class Card:
    """Counted while the export is written. `actions` and `models` count pairs."""

    filters: Filters
    withheld: int
    created: datetime = field(default_factory=now)
    states: Counter[str] = field(default_factory=Counter)
    journals: Counter[str] = field(default_factory=Counter)
    days: Counter[str] = field(default_factory=Counter)
    actions: Counter[str] = field(default_factory=Counter)
    models: Counter[str] = field(default_factory=Counter)
    never_shown: int = 0

    @property
    def manuscripts(self) -> int:
        return self.states.total()

    @property
    def pairs(self) -> int:
        return self.actions.total()

    def count(self, record: Record) -> Record:
        self.states[record["state"]] += 1
        self.journals[record["journal"]] += 1
        self.days[record["worked_on"]] += 1
        self.actions.update(pair["action"] for pair in record["pairs"])
        self.models.update(pair["model"] for pair in record["pairs"] if pair["model"])
        self.never_shown += len(record["never_shown"])
        return record

    @property
    def markdown(self) -> str:
        facts = {
            "Exported": f"{self.created:%Y-%m-%d %H:%M} UTC",
            "Filters": self._filters(),
            "Manuscripts": self.manuscripts,
            "Left out for want of their owner's consent": self.withheld,
            "Last worked on": f"{min(self.days)} to {max(self.days)}" if self.days else "none",
            "States": _listed(self.states),
            "Journals": _listed(self.journals),
            "Pairs": self.pairs,
            "Pairs by the model that offered them": _listed(self.models),
            "Suggestions never shown": self.never_shown,
        }
        lines = [
            "# Feedback on suggested highlights\n",
            *(f"- {name}: {value}" for name, value in facts.items()),
            "\n| Action | Pairs | Meaning |\n|---|---|---|",
            *(f"| {action} | {self.actions[action]} | {meaning} |" for action, meaning in _MEANINGS.items()),
            f"\n{_NOTES}",
        ]
        return "\n".join(lines)

    def _filters(self) -> str:
        it = self.filters
        named = [
            it.approved_only and "approved only",
            it.journal and f"journal `{it.journal}`",
            it.since and f"since {it.since}",
            it.until and f"until {it.until}",
        ]
        return ", ".join(name for name in named if isinstance(name, str) and name) or "none"


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"`{name}` {count}" for name, count in counts.most_common()) or "none"
