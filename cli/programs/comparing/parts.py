"""Where the time goes: frames, systems and queries, from builds of their own that record it."""

from collections import Counter
from dataclasses import dataclass, field

from ...errors import say
from ...results.programs import PartSamples
from ...results.schema import Component
from ...words import plain_name
from ..building import Build, BuildFailure, build_all
from ..profiles import Profile, place_of, profiled, run_profiled
from ..program import Program
from ..running import Run
from ..timing import turns

_ENOUGH_FRAMES = 50_000  # further runs would only swell the results file
_CHANGES = "(applying queued changes)"


@dataclass
class Parts:
    """One backend's, over all of its profiled runs."""

    frame_ms: list[float] = field(default_factory=list)
    seconds: list[dict[tuple[str, str], float]] = field(default_factory=list)  # by kind and name
    calls: Counter[tuple[str, str]] = field(default_factory=Counter)
    components: list[Component] = field(default_factory=list)
    layouts: dict[str, str] = field(default_factory=dict)

    def add(self, profile: Profile, program: Program, build: Build) -> None:
        if len(self.frame_ms) < _ENOUGH_FRAMES:
            self.frame_ms += [seconds * 1000 for seconds in profile["frames"]]
        named = [(("system", system["name"]), system) for system in profile["systems"]]
        if profile["frames"]:
            named.append((("system", _CHANGES), {"seconds": profile["changes_seconds"],
                                                 "calls": len(profile["frames"])}))
        named += [(("query", place_of(query, program, build)), query)
                  for query in profile["queries"]]
        seconds: dict[tuple[str, str], float] = {}
        self.calls.clear()
        for key, record in named:  # a line in a template can hold several queries
            seconds[key] = seconds.get(key, 0) + record["seconds"]
            self.calls[key] += record["calls"]
        self.seconds.append(seconds)
        types = {plain_name(each["name"]): each for each in profile["components"]}
        self.components = [
            Component(name=name, split=each["splittable"], why_whole=each.get("why_whole", ""))
            for name, each in types.items() if not each["tag"]]
        self.layouts = {name: each["layout"] for name, each in types.items()
                        if each["layout"] != "table"}

    def samples(self) -> list[PartSamples]:
        return [PartSamples(kind, name, calls, [run.get((kind, name), 0) for run in self.seconds])
                for (kind, name), calls in self.calls.items()]


def measure_parts(program: Program, expected: dict[str, Run], repetitions: int,
                  parts: dict[str, Parts], notes: list[str]) -> None:
    """Fills `parts` as it goes, so that an interruption loses nothing."""
    missing: dict[str, list[str]] = {}  # backends, by the reason
    builds = {}
    for variant, built in build_all(program, map(profiled, expected)).items():
        if isinstance(built, BuildFailure):
            missing.setdefault(f"it does not build: {built.summary}", []).append(variant.backend)
        else:
            builds[variant.backend] = built

    say("Timing systems and queries")
    for backend in turns(builds, repetitions):
        run, profile = run_profiled(program, builds[backend])
        if run.trouble:
            reason = f"it {run.trouble}"
        elif run.result != expected[backend].result:
            reason = f"its result changes: {run.difference(expected[backend])}"
        elif profile is None:
            reason = "it records nothing, because it makes no World or does not return from main"
        else:
            parts.setdefault(backend, Parts()).add(profile, program, builds[backend])
            continue
        missing.setdefault(reason, []).append(backend)
        parts.pop(backend, None)
        del builds[backend]
    if parts and not any(part.frame_ms for part in parts.values()):
        notes.append("There are no times of frames or systems, because the program never calls "
                     "World::update.")
    notes += [f"Systems and queries were not timed on {', '.join(backends)}. "
              f"With TRIPTYCH_PROFILE defined, {reason}." for reason, backends in missing.items()]
