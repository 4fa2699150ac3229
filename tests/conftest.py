import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own and none of the developer's settings."""
    for name in ("DATABASE_URL", "DEVICE", "ADMIN"):
        monkeypatch.delenv(f"HIGHLIGHTS_{name}", raising=False)
    monkeypatch.setenv("HIGHLIGHTS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
