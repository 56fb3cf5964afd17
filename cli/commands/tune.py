"""Find a layout for each component type by measuring, and write them to a layout file."""

import argparse
import math
import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..errors import Failure, printable, say
from ..programs import program as programs
from ..programs.checking.whole import types_to_keep_whole
from ..programs.program import Program
from ..programs.tuning import layout_file, report, workloads
from ..programs.tuning.budget import Budget, OutOfTime, minutes
from ..programs.tuning.layout_file import Choice, key_of
from ..programs.tuning.proposals import Proposal, Type, propose, types_in
from ..programs.tuning.search import MOST_TRIALS, Gain, Layouts, Outcome, kept_in, search
from ..programs.tuning.trials import NO_LAYOUTS, Trials

_FEWEST_REPETITIONS = 4  # that can give a 95% interval
_BRIEF = 0.05  # seconds; starting a process takes a millisecond or two


@dataclass
class Progress:
    """All that is known so far, which an interruption must not lose."""

    types: list[Type] = field(default_factory=list)
    whole: dict[str, str] = field(default_factory=dict)  # why those may not be split
    proposals: list[Proposal] = field(default_factory=list)
    earlier: list[Outcome] = field(default_factory=list)  # the trial of that file
    outcomes: list[Outcome] = field(default_factory=list)
    confirmation: Gain | str | None = None

    def winners(self) -> list[Outcome]:
        """The steps that the search kept, unless the earlier file does better."""
        found, earlier = ([each for each in side if each.is_kept]
                          for side in (self.outcomes, self.earlier))
        if kept_in(found) == kept_in(earlier):
            return found
        return max(found, earlier, key=lambda steps: math.prod(each.factor for each in steps))

    def is_refuted(self) -> bool:
        return self.confirmation is not None and not Outcome(NO_LAYOUTS, self.confirmation).is_kept


def add_arguments(parser: argparse.ArgumentParser) -> None:
    programs.add_arguments(parser, or_workloads=True)
    group = parser.add_argument_group("the search")
    group.add_argument("--output", required=True, metavar="FILE", help="the layout file to write")
    group.add_argument("--budget", type=minutes, metavar="MINUTES",
                       help="end by then, with the best so far (default: no limit)")
    group.add_argument("--repetitions", type=programs.count, default=9, metavar="N",
                       help="timed runs of each side in a trial (default: %(default)s)")
    group.add_argument("--check-arguments", type=shlex.split, metavar="'WORDS'",
                       help="the program's arguments for a shorter run under the sanitizer")
    group.add_argument("--entities", type=workloads.entities, metavar="N",
                       help="the size of a --workload-file (default: 100k)")


def _describe(options: argparse.Namespace) -> Program:
    if options.workload_file is not None:
        return workloads.as_program(options, options.passed)
    if options.entities:
        raise Failure("--entities is for --workload-file; give a program its arguments after --")
    return programs.describe(options, options.passed)


def run(options: argparse.Namespace) -> int:
    program = _describe(options)
    if options.repetitions < _FEWEST_REPETITIONS:
        raise Failure(f"--repetitions: fewer than {_FEWEST_REPETITIONS} can prove no gain")
    file = layout_file.destination(options.output)
    before = layout_file.choices_in(file)
    trials, short_run = Trials(program, options.repetitions), program.arguments
    if options.workload_file:
        short_run = workloads.ARGUMENTS_FOR_CHECK
        trials = Trials(program, options.repetitions, workloads.flags_for(program),
                        workloads.seconds_of_a_step)
    if options.check_arguments is not None:
        short_run = tuple(options.check_arguments)

    progress, budget = Progress(), Budget(options.budget)
    cut: KeyboardInterrupt | None = None
    try:
        with budget.spending():
            profile = trials.begin()
            progress.types = types_in(profile)
            earlier = _about_known_types(before, progress.types, file)
            known = {key_of(choice.type) for choice in earlier}
            trials.left_alone = frozenset(each for each in before if key_of(each.type) not in known)
            _plan(replace(program, arguments=short_run), progress, len(profile["frames"]), earlier)
        try:
            with budget.spending(reserve=trials.confirmation_seconds):
                _search(trials, progress, earlier)
        except OutOfTime as out_of_time:
            cut = out_of_time
        if winner := kept_in(progress.winners()):
            say("Timing the winner afresh against the default")
            with budget.spending():
                progress.confirmation = trials.confirm(winner)
    except KeyboardInterrupt as interruption:
        cut = interruption

    _conclude(trials, progress, options, file, cut)
    if cut and not isinstance(cut, OutOfTime):
        raise cut
    return 0


def _about_known_types(choices: list[Choice], types: list[Type], file: Path) -> list[Choice]:
    names = {key_of(each.name): each.name for each in types}
    for choice in choices:
        if key_of(choice.type) not in names:
            say(f'warning: {file}: "{printable(choice.type, 200)}" matches no component type that '
                "this run uses, so its line stays as it is")
    return [replace(choice, type=names[key_of(choice.type)]) for choice in choices
            if key_of(choice.type) in names]


def _plan(program: Program, progress: Progress, frames: int, earlier: list[Choice]) -> None:
    """Nothing is run with a type split before `check` has cleared that type."""
    wanted = [*(proposal.choice for proposal in propose(progress.types, frames)), *earlier]
    to_split = {choice.type for choice in wanted if choice.layout == "fields"}
    if to_split:
        say("Looking for kept references, as check does")
        try:
            kept = {key_of(name): why for name, why in types_to_keep_whole(program).items()}
            # An error may have known a type by only the end of its name.
            progress.whole = {name: why for name in to_split for key, why in kept.items()
                              if f"::{key_of(name)}".endswith(f"::{key}")}
        except Failure as failure:
            say(f"warning: no type will be split, since {failure}")
            progress.whole = dict.fromkeys(to_split, "check could not clear it")
    progress.proposals = propose(progress.types, frames, progress.whole)


def _search(trials: Trials, progress: Progress, earlier: list[Choice]) -> None:
    def trial(step: Layouts, best: Layouts) -> Gain | str:
        number = len(progress.earlier) + len(progress.outcomes) + 1
        say(f"Trial {number} of at most {MOST_TRIALS}: {report.step_text(step)}")
        result = trials.trial(step, best)
        say(f"  It {report.result_text(result)}")
        return result

    if allowed := frozenset(choice for choice in earlier
                            if choice.layout != "fields" or choice.type not in progress.whole):
        say("First, the layouts that the file has now")
        progress.earlier.append(Outcome(allowed, trial(allowed, NO_LAYOUTS)))
    search(progress.proposals, trial, progress.outcomes, MOST_TRIALS - len(progress.earlier))


def _conclude(trials: Trials, progress: Progress, options: argparse.Namespace, file: Path,
              cut: KeyboardInterrupt | None) -> None:
    chosen = [] if progress.is_refuted() else progress.winners()
    stopped = "The budget ran out" if isinstance(cut, OutOfTime) else "Interrupted"
    if cut and not chosen:
        print(f"{stopped} before any layout proved faster, so {file} was not written."
              + " Raise --budget: the builds so far are kept." * isinstance(cut, OutOfTime))
        return

    # Before anything is printed, since the reader of our output may be gone.
    overruled = layout_file.update(file, kept_in(chosen), [each.name for each in progress.types])

    report.print_types(progress.types, chosen, progress.outcomes, progress.proposals,
                       progress.whole)
    print()
    program, default = trials.program, trials.default.variant.backend
    default += " as the source has it" * (default == "hybrid")
    if cut:
        print(f"{stopped}, so this is the best so far.")
    if progress.confirmation is None and chosen:
        print("It was not confirmed in a fresh run.")
    elif progress.confirmation is not None:
        print(f"In a fresh run against {default}, {report.step_text(kept_in(progress.winners()))} "
              f"{report.result_text(progress.confirmation)}." if not chosen else
              f"Confirmed in a fresh run against {default}: {program.name} "
              f"{report.result_text(progress.confirmation)}.")
    if not chosen:
        print(f"Nothing helps: no layout makes {program.name} measurably faster than {default}.")
    _print_doubts(trials, options)
    for choice in overruled:
        print(f"The line that had {report.step_text([choice])} is now a comment.")

    if not chosen:
        print(f"Wrote {file}, which chooses nothing for the types of this run.")
    elif options.workload_file:
        flags = [*program.toolchain.flags,
                 *(f"-I{Path(folder).resolve()}" for folder in options.includes),
                 *(f"-D{macro}" for macro in options.options)]
        print(f"Wrote {file}. To build with it, for the column hybrid:\n  "
              + report.compare_line(options.workload_file, options.entities, flags, file))
    else:
        print(f"Wrote {file}. To build with it:\n  "
              + trials.default.line(program, "hybrid", file))


def _print_doubts(trials: Trials, options: argparse.Namespace) -> None:
    run = trials.expected
    if trials.doubt:
        print(trials.doubt)
    if run.status != 0:
        print(f"The program exits with status {run.status}. If that is a failure, give it what it "
              "needs after --.")
    if not run.result[1].strip():
        print("Only the exit status was compared, so equal results are unproven.")
    if run.seconds < _BRIEF and not options.workload_file:
        print(f"A run takes under {_BRIEF * 1000:g} ms, so starting the process hides part of any "
              "gain. Give the program more frames or entities.")
