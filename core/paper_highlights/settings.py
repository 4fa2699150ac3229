"""What the environment may set: each field is the variable `HIGHLIGHTS_<NAME>`."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from paper_highlights.errors import InvalidSetting


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HIGHLIGHTS_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("paper-highlights", appauthor=False))
    database_url: str | None = None
    device: str = "auto"
    # What the app ranks and shortens with; the commands have `--ranker` and `--fit`.
    ranker: str = "auto"
    fit: Literal["auto", "rules"] = "auto"
    # The e-mail address that is made an admin when it signs in.
    admin: str | None = None


def load_settings() -> Settings:
    """The settings as the environment has them now."""
    settings = _parse(frozenset(os.environ.items()))
    return settings.model_copy(update={"home": settings.home.expanduser().absolute()})


@lru_cache(maxsize=1)
def _parse(_environment: frozenset[tuple[str, str]]) -> Settings:
    """Parsing takes milliseconds, and one click in the app asks for the settings a dozen times."""
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        raise InvalidSetting(f"HIGHLIGHTS_{str(fault['loc'][0]).upper()}: {fault['msg']}.") from None
