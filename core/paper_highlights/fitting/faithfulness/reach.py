"""Which words a negation, a hedge or another marker governs."""

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.terms import content_in
from paper_highlights.fitting.grammar import Clause, Tie
from paper_highlights.fitting.syntax import Parse

_TURNS = {"but", "yet", ";", "we", "our"}


def governed(parse: Parse, cue: range, reach: str, kind: str) -> range:
    """`reach` is "phrase", "clause" or "statement"."""
    start = cue.stop
    if parse.bracketed[cue.start]:
        return _from_aside(parse, cue)
    if reach == "phrase":
        end = parse.phrase_end(start + (parse.word(start) == "of"))
        return range(start, min(len(parse), max(end, start + 1)))
    home = parse.clause_of(start - 1)
    if reach == "statement" and home.end < len(parse):
        frames = home.tie is Tie.FRONTED and parse.word(0) in ("according", "in") and kind != "aim"
        if frames or (start == home.end and parse.word(start) != ","):
            home = parse.clause_of(home.end)
    end = home.end
    for clause in parse.clauses[parse.clauses.index(home) + 1 :]:
        if not _goes_on(parse, home, clause, reach):
            break
        end = clause.end
    if kind in ("negation", "hedge") and _looks_back(parse, home, range(start, end)):
        return range(0 if home.tie is Tie.RESUMED else home.start, end)
    return range(start, end)


def _from_aside(parse: Parse, cue: range) -> range:
    """In "higher (though not significantly) scores", the aside speaks of the words before it."""
    opening = max(at for at in range(cue.start + 1) if parse.word(at) in ("(", "["))
    end = next((at for at in range(cue.stop, len(parse)) if parse.word(at) in (")", "]")), len(parse))
    return range(max(0, opening - 2) if parse.word(cue.start) == "not" else cue.stop, end)


def _goes_on(parse: Parse, home: Clause, clause: Clause, reach: str) -> bool:
    if reach == "clause":
        resumes = clause.tie is Tie.RESUMED and home.tie is not Tie.RELATIVE
        return resumes or clause.tie in (Tie.RELATIVE, Tie.COMPLEMENT)
    opening = parse.lower[clause.start : clause.start + 3]
    return (
        clause.tie is not Tie.MAIN and _TURNS.isdisjoint(opening) and lexicon.FINDING.isdisjoint(opening[:2])
    )


def _looks_back(parse: Parse, home: Clause, ahead: range) -> bool:
    """In "an effect of age was not found", what is denied came first."""
    if home.verb is None or home.verb >= ahead.start:
        return False
    head = parse.head_verb(home.verb)
    if parse.is_passive(head):
        return parse.word(head) in lexicon.FINDING or len(content_in(parse, ahead)) <= 1
    return not ahead or parse.word(ahead.start) in ("significant", "statistically", "evident", "apparent")
