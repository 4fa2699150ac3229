"""Made-up corpora in which one rule gives the highlights away: their sentences hold a planted word."""

import json
import random

from paper_highlights.manuscript import Kind, Manuscript, Section, Sentence

PLANTED = "curiously"
DECOY = "evidently"
OPENERS = ["first", "next", "later", "meanwhile", "elsewhere", "overall", "locally"]
NOUNS = """moss basalt heron turbine lichen canal pollen ferry quartz orchard glacier kiln meadow otter
pylon reef silo tundra vine wharf yeast zinc barley cobalt dune estuary fern gravel hive iris jetty kelp
lagoon marsh nectar oak peat quarry reed spruce""".split()  # noqa: SIM905
VERBS = ["warms", "shades", "feeds", "slows", "lifts", "dries", "binds", "hides", "splits", "cools"]
WORDS = [PLANTED, DECOY, *OPENERS, *NOUNS, *VERBS, "the", "near", "and", "on", ".", ","]


def claim(rng):
    a, b, c, d = rng.sample(NOUNS, 4)
    return f"{a} {rng.choice(VERBS)} the {b} near {c} and {d}"


def paper(number, *, body=0, cue=PLANTED):
    """An abstract of nine sentences, and `body` more. The two that open with `cue` are its highlights."""
    rng = random.Random(number)
    openers = [PLANTED, PLANTED, DECOY, DECOY, *rng.sample(OPENERS, 5)]
    rng.shuffle(openers)
    claims = [(opener, claim(rng)) for opener in openers]
    rest = " ".join(f"{rng.choice(OPENERS).title()}, {claim(rng)}." for _ in range(body))
    return {
        "id": f"paper-{number}",
        "title": f"On {' and '.join(rng.sample(NOUNS, 2))} {number}",
        "abstract": " ".join(f"{opener.title()}, {text}." for opener, text in claims),
        "highlights": [text.capitalize() for opener, text in claims if opener == cue],
        "sections": [{"heading": "Results", "text": rest}] if body else [],
    }


def feedback(number, *, cue=PLANTED):
    """The same as a feedback export has it, each highlight being an edit."""
    record = paper(number, cue=cue)
    pairs = [
        {"sentence": f"{cue.title()}, {text.lower()}.", "action": "edited", "final": text}
        for text in record["highlights"]
    ]
    return record | {"pairs": pairs}


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def manuscript(title="", highlights=(), **sections):
    """From lists of sentences, each named by its kind of section."""
    return Manuscript(
        title,
        tuple(
            Section(kind.title(), Kind(kind), tuple(map(Sentence, texts))) for kind, texts in sections.items()
        ),
        highlights=tuple(highlights),
    )
