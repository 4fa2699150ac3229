"""A bullet is read with nothing around it, so it must be a whole sentence that points nowhere."""

import re

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.markers import markers_of
from paper_highlights.fitting.grammar import Role, Tie
from paper_highlights.fitting.references import has_reference
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.trims.tidying import CONNECTIVE

_POINTING = lexicon.pattern(
    r"(?:this|these)(?!_(?:paper|study|work|article|research|review|trial|cohort))(?:_[\w-]+)?|such(?!_(?:as|that))(?<!as_such)(?:_an?)?_\w+"
    r"|the_same(?!_time|.*_as_)|^both_\w+s_(?!and)\w+|the_(?:latter|former|above|aforementioned|following)|above-?mentioned|^(?:both|each|all)(?:_of)?(?:_the)?(?:_two|_three)?_\w+(?=_(?:is|are|was|were|\w+ed)\b)"
    r"|(?:compound|complex|polymer|ligand|sample|model|experiment|scenario)(?:e?s)?_\d\d?[a-z]?(?![.,]\d|%|-)"
    r"|^(?:another|other|the_(?:other|second|third|first|same|two|three))_\w+|^(?:those|that)(?!_(?:who|with|in))"
)
_EMPTY_IT = lexicon.pattern(
    r"it_(?:\w+_){1,3}?(?:that|how|whether)|(?:makes?|made|making)_it"
    r"|it_(?:\w+_){1,3}?(?:(?:im)?possible|feasible|advisable|reasonable|desirable|important"
    r"|necessary|difficult|easy|hard|useful|better|best|essential)_to"
)
_PRONOUNS = ("it", "they", "them", "its", "their", "he", "she", "his", "her")
_OPEN_ENDS = (Role.DETERMINER, Role.PREPOSITION, Role.JOINER)


def pointer_in(bullet: Parse) -> str | None:
    """Words that refer to something outside the bullet."""
    if match := _POINTING.search(bullet.text):
        return match[0]
    if bullet.word(0).isdigit() and bullet.role(1) is Role.FINITE:
        return bullet.word(0)  # Chemists number their compounds.
    for at, word in enumerate(bullet.lower):
        empty = word == "it" and _EMPTY_IT.search(bullet.text)
        if (
            word in _PRONOUNS
            and Role.NOUN not in bullet.roles[:at]
            and not empty
            and not bullet.words[at].text.isupper()
        ):
            return bullet.words[at].text
    return None


def warnings_for(bullet: Parse) -> list[str]:
    """What keeps a person's text, or a wording that is otherwise sound, from standing alone."""
    warnings = []
    if connective := CONNECTIVE.match(bullet.text):
        warnings.append(f"“{connective[0]}” links to a sentence that readers will not see.")
    if pointer := pointer_in(bullet):
        warnings.append(f"“{pointer}” points outside the bullet. Name the thing.")
    kinds = {marker.kind for marker in markers_of(bullet)}
    if "attribution" in kinds and "negation" not in kinds:
        warnings.append("This gives someone else's claim, not this paper's own.")
    if has_reference(bullet.text):
        warnings.append("A highlight has no citation, link or reference to a figure.")
    return warnings


def is_whole(bullet: Parse) -> bool:
    """It has a subject and a verb, and leaves no clause, bracket or quotation open."""
    verb = bullet.main_verb
    if verb is None or not any(
        role in (Role.NOUN, Role.PRONOUN, Role.GERUND, Role.NUMBER, Role.DETERMINER)
        for role in bullet.roles[:verb]
    ):
        return False
    if bullet.roles[-1] in _OPEN_ENDS or bullet.lower[-1] in lexicon.HELPERS or bullet.text.endswith("?"):
        return False
    if (
        bullet.role(0) is Role.JOINER
        and bullet.clauses[0].tie is not Tie.ADVERBIAL
        and bullet.word(0) not in ("how", "whether", "what")
    ):
        return False
    if (
        bullet.clause_of(verb).tie is Tie.RESUMED
        and bullet.clauses[0].tie is not Tie.MAIN
        and all(each.tie is not Tie.MAIN for each in bullet.clauses)
    ):
        return False
    last = bullet.clauses[-1]
    if (
        last.verb is None
        and last.tie in (Tie.COMPLEMENT, Tie.RELATIVE, Tie.MAIN)
        and "to" not in bullet.lower[last.start :]
    ):
        return False
    if re.search(r"\bthat\b", bullet.quote(last.verb or 0, len(bullet))) and not re.search(
        r"that (?:of|in|for|with)\b", bullet.text
    ):
        return False
    text = bullet.text
    return (
        all(text.count(a) == text.count(b) for a, b in ("()", "[]", "“”", "{}")) and text.count('"') % 2 == 0
    )
