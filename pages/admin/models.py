"""The models: which are active, retraining one on feedback, promoting it, and going back."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

import streamlit as st

from pages.shell.services import getting_ready
from pages.shell.visit import Callback
from pages.widgets.desk import Office, current_office
from pages.widgets.listing import when
from pages.widgets.markup import Html, badge, counted, facts, heading, notice, show, tag
from pages.widgets.progress import POLL_SECONDS, watch
from paper_highlights.models import hub
from paper_highlights.models.card import ModelKind
from paper_highlights.models.registry import Model, Registry
from paper_highlights.settings import load_settings
from paper_highlights.training.background import Retraining, Status
from paper_highlights.training.verdict import Verdict
from paper_highlights.workflow import feedback, policies
from paper_highlights.workflow.policies import Action

_KINDS: dict[ModelKind, tuple[str, str]] = {
    "gbdt": ("GBDT", "Ranks sentences by their features, and makes THExt's shortlist"),
    "thext": ("THExt", "Ranks sentences with a transformer"),
    "rewriter": ("Rewriter", "Rewords a sentence to fit the limit"),
}


def page(office: Office) -> None:
    registry, status = Registry(), Retraining().status()
    models = registry.models()
    with st.container(key="narrow"):
        heading("Models", "Retraining never changes the active model. You promote the new one, or leave it.")
        with st.container(key="news"):
            if getting_ready():
                watch(getting_ready)
            if status and status.busy:
                _progress(office)
            elif status:
                _outcome(office, status, registry)
        for kind in _KINDS:
            of_kind = [it for it in models if it.kind == kind]
            _kind(office, kind, of_kind, registry, busy=bool(status and status.busy))


def _as_admin(office: Office, action: Callable[[], object], *, waiting: str | None = None) -> Callback:
    """The models are files, which know nothing of roles, so the core's policy is asked first."""

    def act() -> None:
        policies.check(office.db, office.user, Action.MANAGE_MODELS)
        action()

    return office.visit.will(act, waiting=waiting)


def _kind(office: Office, kind: ModelKind, models: list[Model], registry: Registry, *, busy: bool) -> None:
    title, job = _KINDS[kind]
    trained = [datetime.fromisoformat(it.card.created) for it in models if not it.shipped and it.card.created]
    fresh = feedback.since(office.db, office.user, max(trained, default=None))
    write = partial(feedback.export, office.db, office.user)
    retrain = partial(Retraining().start, kind, write_feedback=write)

    with st.container(key=f"list-{kind}", gap=None):
        with st.container(key=f"row-{kind}", horizontal=True, vertical_alignment="center", wrap=False):
            since = "since the last training" if trained else "so far"
            amount = f"Feedback {since}: {counted(fresh.manuscripts, 'manuscript')}"
            withheld = f"{fresh.withheld:,} more without consent" if fresh.withheld else None
            show(tag("h2", title), tag("div", job), facts(amount, withheld))
            start = _as_admin(office, retrain, waiting="Gathering the feedback")
            st.button("Retrain", key=f"retrain-{kind}", disabled=busy or not models, on_click=start)
        for model in reversed(models):
            _model(office, model, registry)


def _model(office: Office, model: Model, registry: Registry) -> None:
    card, active = model.card, registry.is_active(model)
    details = facts(
        "Shipped" if model.shipped or not card.created else when(datetime.fromisoformat(card.created)),
        f"from {card.parent}" if card.parent else None,
        counted(sum(card.papers.values()), "paper") if card.papers else None,
        _where(model) if active else None,
    )
    figures = facts(*(f"{name} {value:g}" for name, value in card.figures.items()))
    name = tag("summary", tag("span", model.name, kind="row-title"), " ", details)
    with st.container(
        key=f"row-model-{model.name}", horizontal=True, vertical_alignment="center", wrap=False
    ):
        show(tag("details", name, figures, tag("div", card.command, kind="muted")))
        if active:
            show(badge("Active", "good"), width="content")
        else:
            label = "Roll back to this" if model.shipped else "Use this"
            st.button(label, key=f"use-{model.name}", size="small", on_click=_uses(office, model.name))


def _where(model: Model) -> str:
    settings = load_settings()
    unused = {"gbdt": False, "thext": settings.ranker == "gbdt", "rewriter": settings.fit == "rules"}
    if unused[model.kind]:
        return "turned off in the settings"
    if model.card.base is None:
        return "on the CPU"
    if hub.cached(model.card.base) is None:
        return f"not running: its base, {model.card.base.name}, is not on this machine"
    # This imports torch, which an app that uses only GBDT and rules never needs.
    from paper_highlights.models.devices import choose_device

    device = choose_device()
    return "on the CPU" if device.type == "cpu" else f"on the GPU ({device})"


def _uses(office: Office, name: str) -> Callback:
    def use() -> None:
        Registry().use(name)
        office.visit.tell(f"{name} is now active. Suggestions that were made already stay as they are.")

    return _as_admin(office, use)


@st.fragment(run_every=POLL_SECONDS)
def _progress(office: Office) -> None:
    status = Retraining().status()
    if status is None or not status.busy or office.visit.intents:
        st.rerun()
    with st.container(key="card-training", horizontal=True, vertical_alignment="center", wrap=False):
        with st.container(gap="xsmall"):
            show(tag("strong", f"Training {status.name}"), " ", tag("span", status.stage, kind="muted"))
            st.progress(min(1.0, status.done / (status.total or 1)))
        st.button("Cancel", on_click=_as_admin(office, Retraining().cancel))


def _outcome(office: Office, status: Status, registry: Registry) -> None:
    if status.state == "cancelled":
        notice(f"The training of {status.name} was cancelled. The active model is as it was.")
    elif status.state == "failed":
        notice(f"{status.name} could not be trained. {status.error}", tone="warning")
    elif (verdict := status.verdict) and (model := registry.find(status.name)):
        with st.container(key="card-verdict", gap="xsmall"):
            finding = (
                badge("Better", "good") if verdict.better else badge("Not shown to be better", "warning")
            )
            show(tag("div", tag("h3", status.name), finding, kind="card-head"), tag("p", verdict.reason))
            show(_comparison(status.name, verdict), kind="table")
            if registry.is_active(model):
                st.button("Roll back", on_click=_uses(office, verdict.rival))
            elif verdict.better:
                st.button("Promote", type="primary", on_click=_uses(office, status.name))


def _comparison(name: str, verdict: Verdict) -> Html:
    held_out = f"Mean ROUGE on {counted(verdict.papers, 'held-out manuscript')}"
    scores = (
        ("The model alone", verdict.new_score, verdict.active_score),
        ("Both rankers together", verdict.new_auto, verdict.active_auto),
    )
    rows = [
        tag("tr", *(tag("td", it) for it in (label, f"{new:.3f}", f"{old:.3f}")))
        for label, new, old in scores
        if new is not None and old is not None
    ]
    heads = tag("tr", *(tag("th", it) for it in (held_out, name, verdict.rival)))
    return tag("table", heads, *rows) if rows else tag("span")


page(current_office())
