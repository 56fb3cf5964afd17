"""The backends, as the library's own list names them."""

from .places import ROOT


def _lines() -> list[list[str]]:
    text = (ROOT / "include/triptych/backends.txt").read_text(encoding="utf-8")
    return [line.split() for line in text.strip().splitlines()]


def all_backends() -> list[str]:
    return [words[0] for words in _lines()]


def timed_backends() -> list[str]:
    return list(timed_worlds())


def timed_worlds() -> dict[str, tuple[str, str]]:
    """The header and the World of each backend that is timed."""
    return {words[0]: (words[1], words[2]) for words in _lines() if words[-1] != "untimed"}


def macro_of(backend: str) -> str:
    return "TRIPTYCH_BACKEND_" + backend.upper().replace("-", "_")
