"""The statements inside a sentence that could stand alone: after a lead-in, or beside another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.markers import markers_of
from paper_highlights.fitting.grammar import Clause, Role, Tie
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.trims.edit import Risk
from paper_highlights.fitting.trims.tidying import TRIMS, finished
from paper_highlights.fitting.words import is_english, usual_tag

_ASSERTING = lexicon.VOUCHING | lexicon.word_set(TRIMS["asserting"])
_SUGGESTING = lexicon.inflected(TRIMS["suggesting"]) | lexicon.word_set(TRIMS["suggesting_others"])
_PAPER = lexicon.pattern(TRIMS["paper"])
_AIM = lexicon.pattern(
    rf"^(?:(?:the|our)_(?:\w+_)?(?:aim|purpose|goal|objective)(?:_of_(?:{TRIMS['paper']}|the_\w+))?_(?:is|was)"
    rf"|(?:{TRIMS['paper']}|we)_(?:aim(?:s|ed)?|seeks?|sought|sets?_out|attempt(?:s|ed)?|(?:is|was)(?:_(?:intended|designed|conducted|undertaken|performed|aimed|carried_out))?))_to"
)
_STRIVING = re.compile("sought|seek|attempt|set|intended|designed")
_CONTRIBUTION = lexicon.pattern(
    rf"^(?:the|our)_(?:main_|key_|major_)?contribution(?:_of_(?:{TRIMS['paper']}))?_is(?=_(?:an?|the)_(?!fact|following))"
)
_UNKNOWN = lexicon.pattern(TRIMS["unknown"])
_TESTING = lexicon.pattern(TRIMS["testing"])
_OFFERING = lexicon.inflected("propose present introduce develop design describe")
_SIMULATED = re.compile(r"\b[Ss]imulation")


@dataclass(frozen=True, slots=True)
class Statement:
    """`cost` is for the risk of the step that made it, on the scale of one important word lost."""

    text: str
    cost: float = 0.0


def statements_in(sentence: Parse) -> list[Statement]:
    found: dict[str, Statement] = {}
    for statement in (
        *_openings(sentence),
        *_reported(sentence),
        *_later_verbs(sentence),
        *_promoted(sentence),
        *_questions(sentence),
    ):
        text = finished(statement.text)
        found.setdefault(text, Statement(text, statement.cost))
    return [statement for statement in found.values() if statement.text]


def _rest(sentence: Parse, start: int) -> str:
    while sentence.word(start) in (",", ";", ":", "and", "but", "yet", "whereas", "while", "that"):
        start += 1
    return sentence.quote(start, len(sentence))


def _openings(sentence: Parse) -> Iterator[Statement]:
    """The whole, and whatever starts at a clause with a subject of its own."""
    lead_in = any(
        _reports(sentence, clause)
        for clause in sentence.clauses[1 : 2 + (sentence.clauses[0].tie is Tie.FRONTED)]
    )
    yield from _in_first_person(sentence.text, Risk.GRAVE if lead_in else 0.0)
    for before, clause in pairwise(sentence.clauses):
        opener = sentence.word(clause.start)
        contrasting = clause.tie is Tie.ADVERBIAL and sentence.word(clause.start + 1) in ("whereas", "while")
        if (
            not (clause.tie in (Tie.MAIN, Tie.COORDINATE) or contrasting)
            or not sentence.has_subject(clause)
            or opener == "or"
        ):
            continue
        if clause.start <= (sentence.main_verb or 0):
            yield from _in_first_person(_rest(sentence, clause.start), Risk.SLIGHT)
        elif opener != "and":
            yield from _in_first_person(_rest(sentence, clause.start), Risk.FAIR)
        elif (
            before.verb is not None
            and before.tie is not Tie.RELATIVE
            and sentence.word(sentence.head_verb(before.verb)) not in _ASSERTING
        ):
            # Without a comma, "and" may be joining two nouns.
            yield from _in_first_person(_rest(sentence, clause.start), Risk.HIGH)


def _in_first_person(text: str, cost: float) -> Iterator[Statement]:
    """ "This paper presents" and "the aim was to test" are long ways to say "we present" and "we test"."""
    aim, paper = _AIM.match(text), _PAPER.match(text)
    if match := aim or paper:
        rest = re.sub(r"^\w+ly ", "", text[match.end() :].strip())
        verb, _, rest = rest.partition(" ")
        # To have sought to build a thing is not to have built it.
        allowed = (
            lexicon.INQUIRY if aim and _STRIVING.search(aim[0]) else lexicon.WORK | (_ASSERTING - {"find"})
        )
        if verb in allowed and (aim or not _has_second_verb(rest)):
            base = (
                ("test" if verb == "determine" and rest.startswith(("if", "whether")) else verb)
                if aim
                else _base_form(verb)
            )
            yield Statement(f"We {base} {rest}", cost)
            cost += Risk.SMALL
    elif contribution := _CONTRIBUTION.match(text):
        yield Statement(f"We present {text[contribution.end() :]}", cost)
    yield Statement(text, cost + bool(aim))


def _has_second_verb(text: str) -> bool:
    """One that agrees with "this paper", and would not with "we"."""
    joined = re.findall(r"(?:,|\band) (?:\w+ly |then )?([a-z]+s)\b", text)
    return any(usual_tag(word) == "VBZ" or word in lexicon.WORK for word in joined)


def _base_form(verb: str) -> str:
    if verb in ("is", "are", "has"):
        return "have" if verb == "has" else "be"
    if re.search(r"(?:ss|sh|ch|x|o|cus)es$", verb):
        return verb[:-2]
    return re.sub(r"(?<=\w\w)ies$", "y", verb).removesuffix("s") if not verb.endswith("ss") else verb


def _reports(sentence: Parse, clause: Clause) -> bool:
    before = sentence.word(
        clause.start - 1 - (sentence.word(clause.start - 1) in ("here", "clearly", "experimentally"))
    )
    if (
        before.endswith("ing")
        and sentence.role(clause.start - 2) is Role.PREPOSITION
        and sentence.word(clause.start - 2) != "by"
    ):
        return False  # "A step towards proving that"
    return sentence.word(clause.start) == "that" and before in _ASSERTING | _SUGGESTING | {"and"}


def _reported(sentence: Parse) -> Iterator[Statement]:
    """What follows "we show that", with the hedge or the simulation that the lead-in held."""
    starts = [clause.start for clause in sentence.clauses if _reports(sentence, clause)]
    # "Results show the method works" has no "that".
    for clause, following in zip(sentence.clauses, sentence.clauses[1:], strict=False):
        if clause.verb is not None and following.tie is Tie.RESUMED and clause.tie is Tie.MAIN:
            head = sentence.head_verb(clause.verb)
            if sentence.word(head) in _ASSERTING | _SUGGESTING and not {
                "as",
                "after",
                "before",
                ",",
            }.intersection(sentence.lower[head : clause.end]):
                starts.append(head + 1)
    for start in starts:
        text = _rest(sentence, start)
        yield Statement(text)
        if sentence.lower[start - 2 : start] == ("no", "evidence") and sentence.word(0) in ("we", "our"):
            yield Statement(f"We found no evidence that {text}", Risk.SMALL)
        if _SIMULATED.search(sentence.quote(0, start)):
            yield Statement(f"In simulations, {text}")
            yield Statement(f"Simulations show {text}", Risk.SMALL)
        if _SUGGESTING.intersection(sentence.lower[:start]):
            yield from _hedged(sentence, start, text)


def _hedged(sentence: Parse, start: int, text: str) -> Iterator[Statement]:
    if any(
        marker.kind == "hedge" and marker.sure and marker.cue.start > start for marker in markers_of(sentence)
    ):
        return
    if any(word.startswith("suggest") for word in sentence.lower[:start]):
        yield Statement(f"Results suggest that {text}", Risk.FAIR)
        yield Statement(f"Results suggest {text}", Risk.HIGH)
    clause = next(
        (
            c
            for c in sentence.clauses
            if c.start >= start and c.verb is not None and c.tie is not Tie.RELATIVE
        ),
        None,
    )
    if (
        clause is None
        or clause.verb is None
        or sentence.word(clause.verb + 1) == "not"
        or Role.NUMBER in sentence.roles[clause.verb :]
    ):
        return
    verb = sentence.word(clause.verb)
    if (
        verb == "can"
        or verb in ("is", "are", "has", "have")
        or (usual_tag(verb) in ("VB", "VBP", "VBZ", "NN", "NNS") and verb not in lexicon.HELPERS)
    ):
        modal = "may" if verb == "can" else f"may {_base_form(verb)}"
        subject = sentence.quote(start + (sentence.word(start) == "that"), clause.verb)
        end = next(
            (c.start for c in sentence.clauses if c.start > clause.verb and c.tie is Tie.COORDINATE),
            len(sentence),
        )
        yield Statement(f"{subject} {modal} {sentence.quote(clause.verb + 1, end)}", Risk.SMALL)


def _later_verbs(sentence: Parse) -> Iterator[Statement]:
    """The second finding in "the coating cuts wear and lasts for years", with the subject of the first."""
    subject = ""
    for clause in sentence.clauses:
        if clause.verb is None:
            continue
        if clause.tie is Tie.COORDINATE and not sentence.has_subject(clause):
            joined = all(
                sentence.role(at) is Role.ADVERB or sentence.word(at) in (",", "and", "but")
                for at in range(clause.start, clause.verb)
            )
            if subject and joined and sentence.word(clause.verb - 1) != "so":
                yield from _in_first_person(
                    f"{subject} {sentence.quote(clause.verb, len(sentence))}", Risk.HIGH
                )
        elif clause.tie in (Tie.MAIN, Tie.COMPLEMENT, Tie.COORDINATE):
            start = clause.start + (clause.tie is not Tie.MAIN or sentence.role(clause.start) is Role.MARK)
            subject = sentence.quote(start, clause.verb - (sentence.role(clause.verb - 1) is Role.ADVERB))
        else:
            subject = ""  # The later verb may belong to this clause.


def _promoted(sentence: Parse) -> Iterator[Statement]:
    """ "We propose a filter that removes noise" -> "The proposed filter removes noise"."""
    for clause, following in zip(sentence.clauses, sentence.clauses[1:], strict=False):
        if clause.verb is None or following.verb is None or sentence.has_subject(following):
            continue
        start = sentence.head_verb(clause.verb) + 1
        opener = sentence.word(following.start + (sentence.word(following.start) == ","))
        if (
            sentence.word(start - 1) in _OFFERING
            and opener in ("that", "which")
            and sentence.phrase_end(start) == clause.end > start
        ):
            thing = re.sub(r"^(?:an?|the) (?:novel |new )?", "", sentence.quote(start, clause.end))
            named = sentence.role(start) is Role.NOUN and not is_english(sentence.word(start))
            subject = thing if named else f"The proposed {thing}"
            if named or sentence.word(start) in ("a", "an"):
                yield Statement(f"{subject} {sentence.quote(following.verb, len(sentence))}", Risk.FAIR)


def _questions(sentence: Parse) -> Iterator[Statement]:
    """However long the way in which a paper asks or leaves open whether something is so, a short one."""
    aims = [marker for marker in markers_of(sentence) if marker.kind == "aim"]
    for clause in sentence.clauses[1:]:
        lead = sentence.quote(0, clause.start)
        asked = sentence.word(clause.start) in ("whether", "that", "if") and clause.tie is Tie.COMPLEMENT
        if not asked or not any(clause.start + 1 in marker.governs for marker in aims):
            continue
        question = sentence.quote(clause.start + 1, len(sentence))
        if _UNKNOWN.search(lead):
            yield Statement(f"It is unclear whether {question}", Risk.SMALL)
        elif _TESTING.search(lead) and not any(marker.kind == "future" for marker in markers_of(sentence)):
            yield Statement(f"We test whether {question}", Risk.SMALL)
