"""Runs several builds in turns, and keeps the times of those that reach the same result.

An untimed round warms the file cache, and finds the result that most of them give. Then each
round runs every build once, starting one further on, so that a slow minute costs them all alike.
"""

import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..errors import Failure, printable
from ..results.sequential import more_samples
from .running import Run

Contestants = Mapping[str, Callable[[], Run]]


@dataclass
class Timings:
    runs: dict[str, list[Run]] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)  # why, as a sentence
    complete: bool = True  # if not, the user interrupted: report, then raise KeyboardInterrupt

    def seconds(self, names: Collection[str]) -> dict[str, list[float]]:
        return {name: [run.seconds for run in runs] for name, runs in self.runs.items()
                if name in names}


def turns(names: Collection[str], repetitions: int) -> Iterator[str]:
    """Whose turn it is. The caller may remove a name after its turn."""
    for repetition in range(repetitions):
        order = list(names)
        first = repetition % max(1, len(order))
        yield from order[first:] + order[:first]


def time_in_turns(contestants: Contestants, repetitions: int,
                  peers: Collection[str] = ()) -> Timings:
    """Peers are other programs. They have no vote, and need only end with the same status."""
    timings = Timings()
    expected = _agree(contestants, peers, timings.left_out)
    timings.runs = {name: [] for name in expected}
    try:
        for name in turns(timings.runs, repetitions):
            run = contestants[name]()
            if reason := _fault(run, expected[name], name in peers):
                timings.left_out[name] = reason
                del timings.runs[name]
                if all(other in peers for other in timings.runs):
                    raise Failure(f"no backend is left to time. On {name}: {reason}")
            else:  # one copy of the output is enough
                timings.runs[name].append(
                    replace(run, stdout=expected[name].stdout, stderr=expected[name].stderr))
    except KeyboardInterrupt:
        rounds = min(map(len, timings.runs.values()), default=0)
        if rounds == 0:
            raise
        timings.runs = {name: runs[:rounds] for name, runs in timings.runs.items()}
        timings.complete = False
    return timings


def time_further(contestants: Contestants, timings: Timings, looks: Sequence[int],
                 budget: float) -> None:
    """Adds whole rounds of those that are undecided, starting none after `budget` seconds."""
    end = time.monotonic() + budget
    while wanted := more_samples(timings.seconds(contestants), looks):
        latest: dict[str, Run] = {}
        for name in turns(wanted, max(wanted.values())):
            if not latest and time.monotonic() >= end:
                return
            run, expected = contestants[name](), timings.runs[name][0]
            if reason := _fault(run, expected, False):
                timings.left_out[name] = reason
                del timings.runs[name]
                return
            latest[name] = replace(run, stdout=expected.stdout, stderr=expected.stderr)
            if len(latest) == len(wanted):
                for each in wanted:
                    timings.runs[each].append(latest.pop(each))


def _agree(contestants: Contestants, peers: Collection[str],
           left_out: dict[str, str]) -> dict[str, Run]:
    """The untimed round. Returns the runs of those that go on."""
    trials: dict[str, Run] = {}
    for name in (name for name in contestants if name not in peers):
        trials[name] = contestants[name]()
        if len(trials) == 2 and all(run.timed_out for run in trials.values()):
            break  # it is the program, so spare the user the wait for the rest
    sound = {name: run for name, run in trials.items() if not run.trouble}
    if not sound:
        name, run = next(iter(trials.items()))
        raise Failure(f"no backend gives a result. On {name}, the program {run.explain()}")
    left_out.update({name: _trouble(run) for name, run in trials.items() if run.trouble})

    if len({run.result for run in sound.values()}) > 1:
        # A result that changes by itself is no backend's fault.
        for name in list(sound):
            if reason := _fault(contestants[name](), sound[name], False):
                left_out[name] = reason
                del sound[name]
                if not sound:
                    raise Failure(f"no backend is left to time. On {name}: {reason}")

    votes = Counter(run.result for run in sound.values())
    judge = max(sound, key=lambda name: (sound[name].status == 0, votes[sound[name].result]))
    for name, run in sound.items():
        if run.result != sound[judge].result:
            left_out[name] = _disagreement(name, run, judge, sound[judge])
    for name in peers:
        run = sound[name] = contestants[name]()
        if reason := _fault(run, sound[judge], True):
            left_out[name] = reason
    return {name: run for name, run in sound.items() if name not in left_out}


def _fault(run: Run, expected: Run, is_peer: bool) -> str | None:
    if run.trouble:
        return _trouble(run)
    if is_peer and run.status != expected.status:
        return (f"It exited with status {run.status}, not {expected.status}{_last_words(run)}. "
                "Try the command by itself.")
    if not is_peer and run.result != expected.result:
        flag = ", or pass --ignore-output" if run.status == expected.status else ""
        return (f"Its result varies from run to run: {run.difference(expected)}. Fix its random "
                f"seed and its time step, and print times to stderr{flag}.")
    return None


def _trouble(run: Run) -> str:
    return f"It {run.trouble}{_last_words(run)}." + (" Raise --time-limit." * run.timed_out)


def _last_words(run: Run) -> str:
    return "".join(f', after printing "{printable(line, 200)}"' for line in run.last_lines(1))


def _disagreement(name: str, run: Run, judge: str, expected: Run) -> str:
    reason = f"It disagrees with {judge}: {run.difference(expected)}."
    if run.stdout != expected.stdout == run.stdout.replace(name.encode(), judge.encode()):
        reason += " Only the backend's name differs: print that to stderr."
    return reason
