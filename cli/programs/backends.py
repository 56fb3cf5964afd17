"""The backends, as the library's own list names them."""

from .places import CHECKOUT, PACKAGE


def _lines() -> list[list[str]]:
    folder = CHECKOUT / "include/triptych" if CHECKOUT else PACKAGE
    text = (folder / "backends.txt").read_text(encoding="utf-8")
    return [line.split() for line in text.strip().splitlines()]


def all_backends() -> list[str]:
    return [words[0] for words in _lines()]


def timed_backends() -> list[str]:
    return [words[0] for words in _lines() if words[-1] != "untimed"]


def macro_of(backend: str) -> str:
    return "TRIPTYCH_BACKEND_" + backend.upper().replace("-", "_")
