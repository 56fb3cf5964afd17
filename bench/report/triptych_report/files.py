"""Reading and writing. A failed or interrupted run leaves earlier files as they were."""

import json
import os
from pathlib import Path
from typing import Any

FORMAT = 1


class ReportError(Exception):
    """A fault in what the user gave, worded for them."""


def read_document(path: Path, key: str) -> dict[str, Any]:
    """Reads a JSON document of a known format that has a list under `key`."""
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise ReportError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise ReportError(f"{path} is damaged, or is not JSON: {error}") from error
    if not isinstance(document, dict) or "format" not in document:
        raise ReportError(f'{path} was not written by Triptych: it has no "format"')
    if document["format"] != FORMAT:
        raise ReportError(f"{path} has format {document['format']!r}, and this version reads "
                          f"format {FORMAT}; a higher one needs a newer Triptych")
    if not isinstance(document.get(key), list):
        raise ReportError(f'{path} is the wrong kind of file: it has no "{key}" list')
    return document


def check_figure(path: Path) -> None:
    """Fails if there is a file that a chart would replace, and that is no earlier chart."""
    try:
        content = path.read_bytes()
    except OSError:
        return  # there is none, or writing will say what is wrong
    is_undated_pdf = b"/Creator (Matplotlib" in content and b"/CreationDate" not in content
    is_ours = b'id="small-print"' in content if path.suffix == ".svg" else is_undated_pdf
    if content and not is_ours:
        raise ReportError(f"{path} is not a chart of a report, and writing one there would lose "
                          "it. Name another folder with --figures, or delete the file")


def write_atomically(path: Path, content: bytes) -> None:
    target = path.resolve()  # write through a link, not over it
    draft = target.parent / f".triptych-{os.getpid()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise ReportError(f"cannot write {path}: it is not an ordinary file")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ReportError(f"cannot write {path}: {error.strerror}") from error
