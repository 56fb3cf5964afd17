"""What the checks could not have seen, in these very builds and in this environment.

No report means no fault only if a fault would have been reported. So faults are planted: in each
source file (planted.hpp), and in each allocator (strict's testAllocators). And strict's journal
must show that it moved the values and reordered the queries, as it was told to.
"""

import re
from collections import Counter
from collections.abc import Iterable

from ...errors import printable
from ..building import Build
from ..program import Program
from . import sanitizer
from .trials import Subject

_PLANTED = re.compile(r"^planted\t(\w+)\t(0x[0-9a-f]+)\t(.*)$", re.MULTILINE)
_KINDS = {
    "read": "a read of freed memory",
    "write": "a write to freed memory",
    "library": "freed memory given to memcpy or strlen",
    "scope": "a use of a local after its scope",
    "return": "a use of a local after its function has returned",
}
_SETTINGS = {
    "SPARE": "strict was told to move values, and did not. Let the program leave the "
             "TRIPTYCH_STRICT_* variables alone.",
    "SITES": "strict was told to reorder a query, and did not. Let the program leave the "
             "TRIPTYCH_STRICT_* variables alone, and keep `;` out of the paths of its sources.",
}


def of_builds(program: Program, builds: Iterable[Build]) -> list[str]:
    """Each blind spot is a cause and its remedy."""
    return list(dict.fromkeys(spot for build in builds for spot in _unseen_plants(program, build)))


def of_runs(subject: Subject) -> list[str]:
    """To be asked after the trials."""
    spots = [_SETTINGS[name] for name in sorted(subject.ignored_settings)]
    baseline = subject.baseline
    unwatched = baseline.details("unwatched")
    if baseline.named("world") and not unwatched and not baseline.named("watched"):
        return ["strict did not test the allocators. Update any copy of Triptych that the project "
                "has, and link it statically or with the sanitizer."]
    if "blocks" in unwatched:
        spots.append("AddressSanitizer does not see strict free a component. Take out whatever "
                     "changes the sanitizer's allocator.")
    elif unwatched:
        spots.append(
            f"AddressSanitizer does not see memory freed by the program's own "
            f"{' and '.join(sorted(unwatched))}. Pointers to stored components were checked, but "
            "not those to the rest of the heap, such as a string's text or what a queued `add` "
            "returned. Put the replacement inside `#ifndef TRIPTYCH_BACKEND_STRICT`, or take it "
            "out of $LD_PRELOAD.")
    return spots


def _unseen_plants(program: Program, build: Build) -> list[str]:
    run, reports = sanitizer.run(
        program, build, {"TRIPTYCH_CHECK_PLANT": "1"}, program.time_limit,
        "symbolize=0", "detect_stack_use_after_return=1", "suppress_equal_pcs=0")
    printed = run.stdout.decode(errors="replace")
    plants = _PLANTED.findall(printed)
    if not plants or "\nplanted all\n" not in printed:
        return ["The program did not go on after a planted fault, so a real one may go unreported. "
                "Take out its __asan_on_error, or whatever else ends it before `main`."]

    reported = Counter(report.address for report in reports)
    unseen: dict[str, str] = {}  # a file for each kind
    for kind, address, file in plants:
        reported[int(address, 16)] -= 1
        if reported[int(address, 16)] < 0:
            unseen.setdefault(kind, file)
    if not unseen:
        return []
    file = next(iter(unseen.values()))
    # Clang does not say which file it is compiling.
    where = "" if file.startswith("<") else f" in {printable(file.rpartition('/')[2], 100)}"
    return [f"AddressSanitizer missed what was planted{where}: "
            f"{'; '.join(_KINDS[kind] for kind in unseen)}. Take out the compiler flags that limit "
            "it, such as `--param asan-...`, and any __asan_default_suppressions."]
