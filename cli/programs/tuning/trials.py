"""Builds a program with some layouts, and times it in turns with a rival."""

import math
from collections.abc import Callable

from ...errors import Failure, printable, say
from ...results.statistics import ratio_of
from ..building import Build, BuildFailure, Variant, build, build_all
from ..profiles import Profile, run_profiled
from ..program import Program
from ..running import Run, run_build
from ..timing import turns
from .layout_file import Choice, text_of
from .search import Gain, Layouts

NO_LAYOUTS: Layouts = frozenset()

_MOST_BATCHES = 3  # of repetitions, for a lead that is not sure yet


class _Spoilt(Exception):
    """A build does not give the program's result. The text completes "it ..."."""


class Trials:
    def __init__(self, program: Program, repetitions: int, flags: tuple[str, ...] = (),
                 seconds_of: Callable[[Run], float] = lambda run: run.seconds) -> None:
        self.program, self._repetitions = program, repetitions
        self._flags, self._seconds_of = flags, seconds_of
        self._builds: dict[Layouts, Build] = {}
        self.expected: Run  # the default's
        self.doubt: str | None = None  # about its build; no tool can be asked after an interruption
        self.left_alone = NO_LAYOUTS  # lines that the written file will have, whatever is chosen

    @property
    def default(self) -> Build:
        return self._builds[NO_LAYOUTS]

    @property
    def confirmation_seconds(self) -> float:
        return 2 * (2 * self._repetitions + 1) * self.expected.seconds + 1

    def begin(self) -> Profile:
        """Profiles the program, and finds the result and the build that all others must match."""
        recording = self._variant(NO_LAYOUTS, "TRIPTYCH_PROFILE")
        plain = Variant("archetype", flags=self._flags, release=True)
        built, archetype = build_all(self.program, [recording, plain]).values()
        if isinstance(built, BuildFailure):
            raise built
        say(f"Profiling {self.program.name}")
        run, profile = run_profiled(self.program, built)
        if run.trouble:
            raise Failure(f"{self.program.name} {run.explain()}")
        if profile is None:
            last = "".join(f' It last printed "{printable(it, 200)}".' for it in run.last_lines(1))
            raise Failure(f"{self.program.name} left no profile: it made no World, or ended "
                          f"without exit().{last} After --, give it arguments that make it play by "
                          "itself and return from main.")

        # A program that chooses layouts in its source is on hybrid already, and one that prints
        # its backend's name can only be compared on hybrid.
        if (isinstance(archetype, Build)
                and all(each["layout"] == "table" for each in profile["components"])
                and run_build(self.program, archetype).result == run.result):
            self._builds[NO_LAYOUTS] = archetype
        self.expected = run_build(self.program, self._build(NO_LAYOUTS))
        if self.expected.trouble:
            raise Failure(f"{self.program.name} {self.expected.explain()}")
        self._time(NO_LAYOUTS)
        self.doubt = self.default.doubt()
        return profile

    def trial(self, step: Layouts, best: Layouts) -> Gain | str:
        """The gain of adding the step to the best, or else why it has none."""
        samples: dict[Layouts, list[float]] = {best: [], best | step: []}
        try:
            self._time(best | step)  # which warms the file cache
            for _ in range(_MOST_BATCHES):
                gain = self._race(samples, self._repetitions)
                if gain.is_measurable or gain.factor <= 1.01:
                    break
            return gain
        except BuildFailure as failure:
            return f"does not compile: {failure.summary}"
        except _Spoilt as spoilt:
            return str(spoilt)

    def confirm(self, layouts: Layouts) -> Gain | str:
        """Against the default, from new samples: the best of several trials was partly lucky."""
        try:
            return self._race({NO_LAYOUTS: [], layouts: []}, 2 * self._repetitions)
        except _Spoilt as spoilt:
            return str(spoilt)

    def _variant(self, layouts: Layouts, *defines: str) -> Variant:
        # Even with no layouts there is a file, to overrule one that the project names. It gives no
        # reasons, so that a later run finds the same build.
        text = text_of(Choice(choice.type, choice.layout) for choice in layouts | self.left_alone)
        return Variant("hybrid", defines, self._flags, text, release=True)

    def _build(self, layouts: Layouts) -> Build:
        if layouts not in self._builds:
            self._builds[layouts] = build(self.program, self._variant(layouts))
        return self._builds[layouts]

    def _time(self, layouts: Layouts) -> float:
        run = run_build(self.program, self._build(layouts))
        if not run.trouble and run.result == self.expected.result:
            return self._seconds_of(run)
        if layouts:
            self._time(NO_LAYOUTS)  # a result that changes by itself is no layout's fault
            raise _Spoilt(run.trouble or f"gives another result: {run.difference(self.expected)}")
        if run.trouble:
            raise Failure(f"{self.program.name} {run.explain()}")
        raise Failure(f"the result of {self.program.name} varies from run to run: "
                      f"{run.difference(self.expected)}. Fix its random seed and its time step, "
                      "and print times to stderr, or pass --ignore-output.")

    def _race(self, samples: dict[Layouts, list[float]], rounds: int) -> Gain:
        """Adds to the samples of a rival and of its challenger, and judges all that there are."""
        sides = dict(zip(("rival", "challenger"), samples))
        for side in turns(sides, rounds):
            samples[sides[side]].append(self._time(sides[side]))
        return gain_of(*samples.values())


def gain_of(before: list[float], after: list[float]) -> Gain:
    ratio = ratio_of(before, after)
    low, high = ratio.interval or (0, math.inf)
    return Gain(ratio.value, low, high, ratio.faster == "second")
