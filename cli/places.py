"""Where things are: in a checkout and its build folder, or under a prefix and in a cache."""

import fcntl
import hashlib
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import say

# Holds cli/, bench/ and the library's sources: the checkout, or PREFIX/share/triptych.
ROOT = Path(__file__).resolve().parents[1]
CHECKOUT = ROOT if (ROOT / "meson.build").exists() else None


def builds() -> Path:
    """Every build goes below this folder, which can be deleted at any time."""
    if chosen := os.environ.get("TRIPTYCH_BUILD_DIR"):
        return Path(chosen).resolve()
    if CHECKOUT:
        return CHECKOUT / "build-run"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "triptych"


def cache() -> Path:
    """For the builds of users' programs."""
    return builds() / "programs"


def tool_name() -> str:
    """As the user would type it."""
    if not CHECKOUT:
        return "triptych-bench"
    return "./run" if Path.cwd() == CHECKOUT else str(CHECKOUT / "run")


def fingerprint(*facts: object) -> str:
    """Part of a folder's name, so that builds that differ in any of the facts lie apart."""
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:10]


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder, and keeps other threads and commands out of it."""
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "wb") as lock:
        notice = threading.Timer(5, say, [f"Waiting for another build in {folder}"])
        notice.start()
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
        finally:
            notice.cancel()
        yield


def write_if_changed(path: Path, text: str) -> None:
    """An untouched file keeps its date, so nothing that depends on it is built again."""
    content = os.fsencode(text)
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)
