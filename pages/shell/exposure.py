"""Where the app may listen. Without sign-in every visitor has every role, so that is this computer only."""

import ipaddress
from collections.abc import Mapping

from paper_highlights.errors import InvalidSetting

DEFAULT_PROVIDER = "default"
_SHARED_KEYS = ("redirect_uri", "cookie_secret")
_PROVIDER_KEYS = ("client_id", "client_secret", "server_metadata_url")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def sign_in_providers(auth: object, *, host: str | None) -> list[str]:
    """The providers in the `[auth]` section of the secrets; none means the one local user.

    A section with a mistake in it is refused rather than ignored. Behind a proxy the app listens on
    loopback, and ignoring it would let everybody in.
    """
    if auth is None:
        if not is_loopback(host):
            raise InvalidSetting(
                f"The app will not listen on {host or 'every address'} without sign-in: anyone who "
                "reached it could read every manuscript. Use 127.0.0.1, or set up sign-in in the [auth] "
                "section of secrets.toml, as docs/office.md describes."
            )
        return []

    section = auth if isinstance(auth, Mapping) else {}
    named = {name: keys for name, keys in section.items() if _is_provider(keys)}
    providers = {DEFAULT_PROVIDER: section, **named} if _is_provider(section) or not named else named
    missing = [key for key in _SHARED_KEYS if not section.get(key)]
    missing += [key for keys in providers.values() for key in _PROVIDER_KEYS if not keys.get(key)]
    if missing:
        raise InvalidSetting(
            f"Sign-in is only half set up: the [auth] section of secrets.toml lacks {', '.join(missing)}. "
            "Complete it, as docs/office.md describes, or remove it."
        )
    return list(providers)


def _is_provider(keys: object) -> bool:
    return isinstance(keys, Mapping) and any(key in keys for key in _PROVIDER_KEYS)
