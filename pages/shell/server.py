"""Starts Streamlit on app.py. Whatever would stop the app from working is refused before it listens."""

import errno
import os
import socket
import sys
import threading
import time
import tomllib
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pages.shell.exposure import is_loopback, sign_in_providers
from paper_highlights.errors import InvalidSetting
from paper_highlights.settings import load_settings

APP = Path(__file__).resolve().parents[2] / "app.py"
DEFAULT_PORTS = range(8501, 8521)


def serve(*, host: str, port: int | None, open_browser: bool, announce: Callable[[str], None]) -> None:
    secrets = _secrets_files()
    has_sign_in = bool(sign_in_providers(_auth_section(secrets), host=host))
    port = _free_port(host, DEFAULT_PORTS if port is None else [port])

    options = [f"--server.address={host}", f"--server.port={port}", "--logger.hideWelcomeMessage=true"]
    options += [f"--secrets.files={path}" for path in secrets]
    if not has_sign_in:
        # Otherwise any web site could reach the app by pointing a name of its own at this computer.
        options += [f"--server.allowedHosts={name}" for name in ("localhost", "127.0.0.1", "::1", host)]

    def greet() -> None:
        reachable = "localhost" if host in ("0.0.0.0", "::") else host
        _wait_until_listening(reachable, port)
        url = f"http://[{reachable}]:{port}" if ":" in reachable else f"http://{reachable}:{port}"
        announce(f"The app is at {url}. Stop it with Ctrl+C.")
        if open_browser and is_loopback(reachable) and _has_desktop():
            webbrowser.open(url)

    threading.Thread(target=greet, daemon=True).start()
    _run_streamlit(options)


def _run_streamlit(options: Sequence[str]) -> None:
    from streamlit import net_util
    from streamlit.runtime.pages_manager import PagesManager
    from streamlit.web import cli

    # Before it turns away a foreign origin, Streamlit asks a public service for this machine's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Streamlit takes any folder called pages for its older kind of navigation until app.py has run
    # once, and would tell the first visitor that the page of their link does not exist.
    PagesManager.uses_pages_directory = False
    keep_every_click()
    cli.main(["run", str(APP), *options], prog_name="streamlit", standalone_mode=False)


def keep_every_click() -> None:
    """Streamlit drops a click if the next arrives just before its callback runs, as on a busy machine."""
    from streamlit.runtime.state import SafeSessionState

    run_callbacks = SafeSessionState.on_script_will_rerun

    def uninterrupted(state: SafeSessionState, *arguments: Any, **options: Any) -> None:
        interrupt = getattr(state, "_yield_callback", lambda: None)
        # The class takes a plain assignment for a key of the session state.
        object.__setattr__(state, "_yield_callback", lambda: None)
        try:
            run_callbacks(state, *arguments, **options)
        finally:
            object.__setattr__(state, "_yield_callback", interrupt)

    SafeSessionState.on_script_will_rerun = uninterrupted  # type: ignore[assignment, method-assign]


def _secrets_files() -> list[Path]:
    """Streamlit's own places, then the data folder, which an installed app can always find."""
    if named := os.environ.get("STREAMLIT_SECRETS_FILES"):
        return [Path(name) for name in named.split()]
    folders = [folder / ".streamlit" for folder in (Path.home(), Path.cwd(), APP.parent)]
    return [folder / "secrets.toml" for folder in dict.fromkeys([*folders, load_settings().home])]


def _auth_section(files: Sequence[Path]) -> object:
    secrets: dict[str, object] = {}
    for path in filter(Path.is_file, files):
        try:
            secrets |= tomllib.loads(path.read_text(encoding="utf-8"))
        except (OSError, ValueError) as error:
            raise InvalidSetting(f"{path} cannot be read ({error}). Correct it or remove it.") from None
    return secrets.get("auth")


def _free_port(host: str, ports: Sequence[int]) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InvalidSetting(
                    f"The app cannot listen on {host}, port {port}: {error.strerror}. "
                    "Check --host and --port."
                ) from None
        else:
            return port
    raise InvalidSetting(f"Port {ports[0]} is in use, perhaps by this app. Choose another with --port.")


def _wait_until_listening(host: str, port: int) -> None:
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            return


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in the server's own terminal."""
    return sys.platform != "linux" or any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY"))
