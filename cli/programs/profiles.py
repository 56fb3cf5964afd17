"""Runs a build that has TRIPTYCH_PROFILE, and reads what it recorded."""

import json
import tempfile
from pathlib import Path
from typing import Any

from .building import Build, Variant
from .program import Program
from .running import Run, run_build

Profile = dict[str, Any]  # as <triptych/profile.hpp> writes it


def profiled(backend: str) -> Variant:
    return Variant(backend, defines=("TRIPTYCH_PROFILE",), release=True)


def run_profiled(program: Program, build: Build) -> tuple[Run, Profile | None]:
    """There is no profile if the program made no World, or did not leave through exit()."""
    with tempfile.TemporaryDirectory(prefix="triptych-") as scratch:
        file = Path(scratch, "profile.json")
        run = run_build(program, build, {"TRIPTYCH_PROFILE_FILE": str(file)})
        try:
            return run, json.loads(file.read_text(encoding="utf-8", errors="replace"))
        except (FileNotFoundError, json.JSONDecodeError):
            return run, None


def place_of(query: dict[str, Any], program: Program, build: Build) -> str:
    """FILE:LINE, from the program's folder, or as the header is included if it is Triptych's."""
    path = build.source_path(query["file"])
    _, ours, header = str(path).rpartition("/include/triptych/")
    if ours:
        return f"triptych/{header}:{query['line']}"
    inside = path.is_relative_to(program.folder)
    return f"{path.relative_to(program.folder) if inside else path}:{query['line']}"
