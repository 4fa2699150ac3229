"""What all visitors share: the database and the models."""

import threading
from concurrent.futures import Future
from functools import cache

from paper_highlights.engine import Engine, load_engine, load_fitter_by_name
from paper_highlights.errors import HighlightsError
from paper_highlights.fitting.base import Fitter
from paper_highlights.journals import load_journal
from paper_highlights.models import hub
from paper_highlights.pipeline import suggest
from paper_highlights.reading import read_text
from paper_highlights.settings import Settings, load_settings
from paper_highlights.store import Database, open_database
from paper_highlights.workflow import suggestions
from paper_highlights.workflow.terms import User

_WARM_UP_TEXT = (
    "In this study, we found that moss roofs lowered the afternoon temperature inside bus shelters, "
    "which passengers noticed."
)
_opening = threading.Lock()
_warming = threading.Event()
# Two rewrites at once would each take longer, and transformers cannot load two models at once.
_rewriting = threading.Lock()


def database() -> Database:
    with _opening:
        return _open(load_settings())


@cache
def _open(settings: Settings) -> Database:
    return open_database(settings)


def quick_engine() -> Engine:
    """Answers at once: it waits for no download, and shortens by rule. `start_rewriting` does the rest."""
    return load_engine(ranker=load_settings().ranker, fit="rules", wait=False)


def quick_fitter() -> Fitter:
    return load_fitter_by_name("rules")


@cache
def warm_up(settings: Settings) -> None:
    """Fetches and loads the models while the first visitor is still looking for their file."""

    def load() -> None:
        try:
            # A model loads at its first use. The quick ones come first, as they do at an upload.
            for fit in dict.fromkeys(("rules", settings.fit)):
                with _rewriting:
                    engine = load_engine(ranker=settings.ranker, fit=fit)
                    suggest(read_text(_WARM_UP_TEXT), engine=engine, journal=load_journal(), k=1)
        except HighlightsError:
            pass  # It goes wrong again at an upload, where there is someone to tell.
        finally:
            _warming.clear()

    _warming.set()
    threading.Thread(target=load, daemon=True).start()


def getting_ready() -> bool:
    return _warming.is_set() or bool(hub.downloads())


def start_rewriting(db: Database, user: User, manuscript_id: str) -> Future[tuple[str, ...]]:
    """Adds the rewriter's wordings in the background. The result says why not, if it could not."""
    outcome: Future[tuple[str, ...]] = Future()

    def rewrite() -> None:
        try:
            fitter = load_fitter_by_name("auto")
            with _rewriting:
                suggestions.add_wordings(db, user, manuscript_id, fitter=fitter)
                outcome.set_result(fitter.notices)
        except HighlightsError as error:
            outcome.set_result((str(error),))
        finally:
            if not outcome.done():
                outcome.set_result(("It stopped with an error, which is in the server's log.",))

    threading.Thread(target=rewrite, daemon=True).start()
    return outcome
