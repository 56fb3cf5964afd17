"""The machine that a run happens on, within the limits that are set on this process."""

import math
import os
import re
import resource
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

_ROOT = Path("/")


def _text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def _value(file: Path, key: str) -> str:
    """What follows the key on its line, in a file of /proc or /sys."""
    found = re.search(rf"^{key}[ \t:]+(.*)", _text(file), re.MULTILINE)
    return found[1] if found else ""


def processor_name() -> str:
    return _value(Path("/proc/cpuinfo"), "model name") or os.uname().machine  # Arm gives no name


def processor_features() -> str:
    """They decide what -march=native means."""
    return _value(Path("/proc/cpuinfo"), "(?:flags|Features)")


def caches() -> Iterator[tuple[int, str, int]]:
    """The level, type and bytes of each."""
    for folder in sorted(Path("/sys/devices/system/cpu/cpu0/cache").glob("index*")):
        if kibibytes := re.match(r"\d+(?=K)", _text(folder / "size")):
            yield (int(_text(folder / "level")), _text(folder / "type").strip(),
                   int(kibibytes[0]) * 1024)


def usable_cores(root: Path = _ROOT) -> int:
    """As triptych::usableCores() counts them."""
    cores = len(os.sched_getaffinity(0))
    for group in _control_groups("cpu", root):
        # For no quota, cgroup v2 says "max", and v1 says -1.
        text = _text(group / "cpu.max") or " ".join(
            _text(group / f"cpu.cfs_{name}_us") for name in ("quota", "period"))
        if quota := re.match(r"([1-9]\d*)\s+([1-9]\d*)", text):
            cores = min(cores, math.ceil(int(quota[1]) / int(quota[2])))
    return cores


def available_bytes(root: Path = _ROOT) -> int:
    limits = [int(_value(root / "proc/meminfo", "MemAvailable").split()[0]) * 1024]
    if (address_space := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
        limits.append(address_space)
    for group in _control_groups("memory", root):
        # v2, which says "max" for no limit, and v1. Cached files give way, so they do not count.
        for name, taken in (("memory.max", "anon"), ("memory.limit_in_bytes", "total_rss")):
            if (limit := _text(group / name).strip()).isdecimal():
                limits.append(max(0, int(limit) - int(_value(group / "memory.stat", taken) or 0)))
    return min(limits)


def _control_groups(controller: str, root: Path) -> Iterator[Path]:
    """The folders of this process's group, and of those above it."""
    # A line is "4:cpu,cpuacct:/path", or "0::/path" for v2.
    groups = {name: PurePosixPath(path) for names, path in re.findall(
        r"^\d+:([^:]*):(.*)", _text(root / "proc/self/cgroup"), re.MULTILINE)
        for name in names.split(",")}
    # A line is "ID PARENT DEVICE TOP FOLDER ... - TYPE SOURCE OPTIONS".
    for top, folder, is_v2, options in re.findall(
            r"^\S+ \S+ \S+ (\S+) /(\S*) .*- cgroup(2?) \S+ (\S+)",
            _text(root / "proc/self/mountinfo"), re.MULTILINE):
        group = groups.get("" if is_v2 else controller)
        if not is_v2 and controller not in options.split(","):
            continue
        if group and ".." not in group.parts and group.is_relative_to(_unescaped(top)):
            below = group.relative_to(_unescaped(top))
            yield from (root / _unescaped(folder) / each for each in (below, *below.parents))


def _unescaped(path: str) -> str:
    """The kernel writes a space or a backslash as three octal digits."""
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), path)
