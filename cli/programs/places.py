"""Where things are: in a checkout and its build folder, or under a prefix and in a cache."""

import fcntl
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = PACKAGE.parents[2] if (PACKAGE.parent / "meson.build").exists() else None


def cache() -> Path:
    """Every build goes below this folder, which can be deleted at any time."""
    if chosen := os.environ.get("TRIPTYCH_BUILD_DIR"):
        return Path(chosen).resolve() / "programs"
    if CHECKOUT:
        return CHECKOUT / "build-run/programs"
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(home).resolve() / "triptych/programs"


def fingerprint(*facts: object) -> str:
    """Part of a folder's name, so that builds that differ in any of the facts lie apart."""
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:10]


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder, and keeps other threads and commands out of it."""
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "wb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def write_if_changed(path: Path, text: str) -> None:
    """An untouched file keeps its date, so nothing that depends on it is built again."""
    content = os.fsencode(text)
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)
