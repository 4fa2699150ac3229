import pytest
from streamlit.runtime.state import SafeSessionState, SessionState

from pages.shell.server import keep_every_click


def test_the_next_click_interrupts_a_run_only_after_this_ones_callbacks(monkeypatch):
    def next_click_has_come():
        raise InterruptedError

    applied = []
    monkeypatch.setattr(SessionState, "on_script_will_rerun", lambda _, clicks, **__: applied.append(clicks))
    monkeypatch.setattr(SafeSessionState, "on_script_will_rerun", SafeSessionState.on_script_will_rerun)
    state = SafeSessionState(SessionState(), next_click_has_come)

    keep_every_click()
    state.on_script_will_rerun("kept")
    assert applied == ["kept"]
    with pytest.raises(InterruptedError):
        state["key"] = "value"
