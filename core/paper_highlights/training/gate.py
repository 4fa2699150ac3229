"""Decides whether a new model deserves to replace the active one."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from paper_highlights.engine import Engine, load_engine
from paper_highlights.evaluation.scoring import Question, Scores
from paper_highlights.evaluation.statistics import paired_test
from paper_highlights.journals import load_journal
from paper_highlights.manuscript import Paper
from paper_highlights.models.registry import Model
from paper_highlights.ranking.auto import AutoRanker
from paper_highlights.training.job import Report
from paper_highlights.training.labels import accepted_unchanged
from paper_highlights.training.verdict import Verdict

K = 3
MIN_HELD_OUT = 8
# Two-sided, so a model that is no better passes one time in twenty.
MAX_P = 0.1
# The neural models take seconds a paper, and this many are enough to tell them apart.
MOST_PAPERS = {"gbdt": 2000, "thext": 1000, "rewriter": 100}


def judge(model: Model, active: Model, papers: Sequence[Paper], *, report: Report) -> Verdict:
    # A corpus may be what the active model learned from; held-out feedback never is.
    feedback = questions([paper for paper in papers if paper.pairs], model)
    asked = feedback if len(feedback) >= MIN_HELD_OUT else questions(papers, model)
    verdict = Verdict(False, "", active.name, len(asked))
    if len(asked) < MIN_HELD_OUT:
        return replace(
            verdict,
            reason=f"A comparison needs {MIN_HELD_OUT} held-out papers with highlights in a person's own "
            f"words, and there are {len(asked)}. Review more manuscripts (one in five is held out), "
            "or give --val.",
        )
    new, old = (
        answer(alone(each), asked, f"Scoring {each.name}", report).overall() for each in (model, active)
    )
    test = paired_test(new, old)
    verdict = replace(verdict, new_score=fmean(new), active_score=fmean(old), p=test.p)
    figures = (
        f"ROUGE {fmean(new):.3f} against {fmean(old):.3f} on {len(asked)} held-out papers, p = {test.p:.3f}"
    )
    if test.difference <= 0:
        return replace(verdict, reason=f"It is no better than {active.name}: {figures}.")
    if test.p >= MAX_P:
        return replace(verdict, reason=f"Its lead over {active.name} could be chance: {figures}.")
    if model.kind != "rewriter":
        engines = (load_engine(fit="none", model=str(each.folder)) for each in (model, active))
        with_new, with_old = (
            fmean(answer(each, asked, "Scoring auto", report).overall()) for each in engines
        )
        verdict = replace(verdict, new_auto=with_new, active_auto=with_old)
        if with_new < with_old:
            return replace(
                verdict,
                reason=f"It beats {active.name} alone ({figures}), but makes auto worse: "
                f"{with_new:.3f} against {with_old:.3f}.",
            )
    return replace(verdict, better=True, reason=f"It beats {active.name}: {figures}.")


def questions(papers: Sequence[Paper], model: Model) -> list[Question]:
    """Text accepted unchanged is the active model's own, and would hand it the win.

    So that text is no answer to aim for, and its sentence is one that neither model may pick.
    """
    asked = []
    for paper in papers:
        manuscript, accepted = paper.manuscript, accepted_unchanged(paper)
        settled = {pair.sentence for pair in paper.pairs if pair.final in accepted}
        among = [index for index, sentence in enumerate(manuscript.sentences) if sentence.text not in settled]
        if highlights := [text for text in manuscript.highlights if text not in accepted]:
            asked.append(Question(manuscript, highlights, among))
    return asked[:: -(-len(asked) // MOST_PAPERS[model.kind]) or 1]


def alone(model: Model) -> Engine:
    """The model with as little help as can be. THExt reorders GBDT's shortlist, as it does on a CPU."""
    if model.kind == "gbdt":
        return load_engine(ranker="gbdt", fit="none", model=str(model.folder))
    engine = load_engine(fit="auto" if model.kind == "rewriter" else "none", model=str(model.folder))
    if model.kind == "thext" and isinstance(engine.ranker, AutoRanker):
        engine.ranker.thext().load()
        return Engine(replace(engine.ranker, thext_share=1.0), None)
    return engine


def answer(engine: Engine, asked: Sequence[Question], stage: str, report: Report) -> Scores:
    scores = Scores(engine, load_journal(), K)
    for done, question in enumerate(asked):
        report(stage, done, len(asked))
        scores.add(question)
    return scores
