"""What this copy of the tool belongs to: its version, its sources and its headers."""

import hashlib
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .places import CHECKOUT, ROOT
from .processes import run_tool


@dataclass
class Settings:
    """Meson's options. The script that Meson makes of bench/launcher.py.in fills them in."""

    version: str = ""
    commit: str = "unknown"
    arch: str = ""
    flags: str = ""
    entt: str = ""
    includes: str = ""  # the folder of the installed headers, from ROOT


settings = Settings()


def version() -> str:
    if not CHECKOUT:
        return settings.version
    project = (CHECKOUT / "meson.build").read_text(encoding="utf-8")
    return str(re.findall(r"\bversion: '(.*)'", project)[0])


def commit() -> str:
    if not CHECKOUT:
        return settings.commit
    describe = ["git", "--no-optional-locks", "describe", "--always", "--dirty", "--exclude=*"]
    found, name = run_tool(describe, folder=CHECKOUT) if shutil.which("git") else (False, "")
    return name.strip() if found else "unknown"


def modules() -> list[Path]:
    """The library's folders that have sources."""
    return sorted(folder.parent for folder in ROOT.glob("*/src"))


def bench_includes() -> list[Path]:
    """The folders that hold <triptych/bench/...> and <triptych/xray/...>."""
    return sorted(ROOT.glob("bench/*/include")) if CHECKOUT else [_installed_headers()]


def includes() -> list[Path]:
    """Every folder of public headers. In a checkout, triptych/config.hpp is in none of them."""
    if not CHECKOUT:
        return [_installed_headers()]
    folders = sorted(file.with_name("include") for file in ROOT.glob("*/meson.build"))
    return [ROOT / "include", *filter(Path.is_dir, folders), *bench_includes()]


def _installed_headers() -> Path:
    return (ROOT / settings.includes).resolve()


def source_hash(*more: str) -> str:
    """Of the C++ sources. Unlike a commit, it tells apart two sets of uncommitted changes."""
    folders = [*(ROOT / "bench" / name for name in ("baselines", "worker", "workloads", "xray")),
               *(module / "src" for module in modules()),
               *(folder / "triptych" for folder in includes())]
    ours = digest_of(file for folder in folders for file in folder.rglob("*.[ch]pp")
                     if file.parts[-2:] != ("triptych", "config.hpp"))
    return hashlib.sha256(" ".join([ours, *more]).encode()).hexdigest()[:16]


def digest_of(files: Iterable[Path]) -> str:
    """Of their contents, wherever they lie."""
    digests = {hashlib.sha256(file.read_bytes()).digest() for file in files}
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()[:16]
