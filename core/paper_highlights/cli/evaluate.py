"""`highlights evaluate`: scores rankers against the highlights that authors wrote."""

from contextlib import closing
from dataclasses import asdict
from itertools import combinations
from typing import TYPE_CHECKING, Annotated

import typer

from paper_highlights.cli import options
from paper_highlights.cli.output import emit, notify, refuse, say
from paper_highlights.cli.progress import Progress
from paper_highlights.errors import HighlightsError, UnreadableManuscript

if TYPE_CHECKING:
    from paper_highlights.evaluation.scoring import Scores

_RANKERS = "auto, gbdt, thext, or a baseline such as abstract-end, lexrank or oracle. May be given again."


def command(
    corpora: Annotated[list[str], typer.Argument(metavar="CORPUS...", help="Papers with their highlights.")],
    ranker: Annotated[list[str] | None, typer.Option(help=_RANKERS, show_default="auto")] = None,
    k: options.K = 5,
    model: options.Model = None,
    fit: options.Fit = options.FitName.NONE,
    journal: options.Journal = "elsevier",
    json: options.Json = False,
) -> None:
    """Score rankers against authors' highlights: ROUGE, MRR, 95% intervals and paired t-tests."""
    from paper_highlights.engine import RANKERS, load_engine
    from paper_highlights.evaluation.scoring import Question, Scores
    from paper_highlights.journals import load_journal
    from paper_highlights.ranking.baselines import BASELINES
    from paper_highlights.reading import read_papers

    names, known = ranker or ["auto"], (*RANKERS, *BASELINES)
    if unknown := [name for name in names if name not in known]:
        raise typer.BadParameter(f"{unknown[0]!r} is not one of {', '.join(known)}.", param_hint="--ranker")
    rule = load_journal(journal)
    engines = {n: load_engine(ranker=n, fit=fit, model=None if n in BASELINES else model) for n in names}
    failures: list[HighlightsError] = []

    def fail(error: HighlightsError) -> None:
        failures.append(error)
        refuse(error)

    for corpus in corpora:
        failed_before = len(failures)
        manuscripts = [paper.manuscript for paper in read_papers(corpus, on_error=fail)]
        questions = [Question(each, each.highlights) for each in manuscripts if each.highlights]
        if not questions:
            if len(failures) == failed_before:
                fail(UnreadableManuscript(f"{corpus} has no paper with highlights to score against."))
            continue
        if left_out := len(manuscripts) - len(questions):
            notify(f"{corpus}: {left_out} papers have no highlights and are left out.")
        scores = {name: Scores(engine, rule, k) for name, engine in engines.items()}
        with closing(Progress()) as progress:
            for done, question in enumerate(questions):
                progress(f"Scoring {corpus}", done, len(questions))
                for each in scores.values():
                    each.add(question)
        for name, each in scores.items():
            for notice, count in each.notices.items():
                notify(f"{name}, {count} papers: {notice}")
        (_emit if json else _show)(corpus, scores)
    if failures:
        raise typer.Exit(1)


def _emit(corpus: str, scores: dict[str, "Scores"]) -> None:
    from paper_highlights.evaluation.metrics import ROUGES
    from paper_highlights.evaluation.statistics import interval, paired_test

    tested = (*ROUGES, "mrr")
    for name, ours in scores.items():
        against = {
            rival: {each: asdict(paired_test(ours.figures[each], theirs.figures[each])) for each in tested}
            for rival, theirs in scores.items()
            if rival != name
        }
        emit(
            {"corpus": corpus, "ranker": name, "k": ours.k, "papers": ours.papers}
            | {each: ours.mean(each) for each in ours.figures}
            | {"intervals": {each: interval(ours.figures[each]) for each in tested}}
            | {"against": against, "ran": ours.ran}
        )


def _show(corpus: str, scores: dict[str, "Scores"]) -> None:
    from paper_highlights.evaluation.metrics import ROUGES
    from paper_highlights.evaluation.statistics import interval, paired_test

    for name, each in scores.items():
        ran = "" if set(each.ran) == {name} else f" ({', '.join(each.ran)})"
        say(f"{corpus}: {name}{ran}, top {each.k} of {each.papers} papers")
        say(f"  {'':10} {'F':>6}  {'95% interval':14} {'precision':>9} {'recall':>7}")
        for figure in [figure for figure in (*ROUGES, "mrr", "filled") if figure in each.figures]:
            low, high = interval(each.figures[figure])
            line = f"  {figure:10} {each.mean(figure):6.3f}  {low:.3f} to {high:.3f}"
            if figure in ROUGES:
                line += f" {each.mean(f'{figure}_precision'):9.3f} {each.mean(f'{figure}_recall'):7.3f}"
            say(line)
    for one, other in combinations(scores, 2):
        tests = {each: paired_test(scores[one].figures[each], scores[other].figures[each]) for each in ROUGES}
        figures = ", ".join(
            f"{each} {test.difference:+.3f} (p = {test.p:.3f})" for each, test in tests.items()
        )
        say(f"{one} against {other}: {figures}")
    say()
