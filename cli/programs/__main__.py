"""The command line: triptych-bench COMMAND --program P [FLAGS] [-- ARGUMENTS]."""

import argparse
import importlib
import os
import resource
import signal
import sys
from types import FrameType

from . import program, tools
from .errors import Failure, say

COMMANDS = ("check", "compare", "tune")


def carry_out(words: list[str]) -> int:
    if not words or words[0] not in COMMANDS:
        raise Failure(f"name a command: {', '.join(COMMANDS)}")
    name, *flags = words
    arguments: list[str] = []
    if "--" in flags:  # argparse would drop a second one, which is the program's
        end = flags.index("--")
        flags, arguments = flags[:end], flags[end + 1:]

    command = importlib.import_module(f".{name}", __package__)
    parser = argparse.ArgumentParser(
        prog=f"{program.tool_name()} {name}", description=command.__doc__, allow_abbrev=False,
        usage="%(prog)s --program P [--target NAME] [FLAGS] [-- ARGUMENTS]",
        epilog="$CXX, $CXXFLAGS and $LDFLAGS apply. What follows -- goes to the program.")
    program.add_arguments(parser, or_workloads=name == "tune")
    command.add_arguments(parser)
    options, unknown = parser.parse_known_args(flags)
    if unknown:
        raise Failure(f"{name} --program does not take '{unknown[0]}'; "
                      "put the program's own arguments after --, or see --help")
    options.typed = words
    describe = getattr(command, "describe", program.describe)
    return int(command.run(describe(options, arguments), options))


def main() -> None:
    ending = signal.SIGINT

    def interrupt(number: int, _: FrameType | None) -> None:
        nonlocal ending
        ending = signal.Signals(number)
        raise KeyboardInterrupt

    # What we start lives in sessions of its own, which no signal meant for us would reach.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    # A crash would leave a core file in the user's folder.
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    try:
        sys.exit(carry_out(sys.argv[1:]))
    except Failure as failure:
        say(f"error: {failure}")
        sys.exit(2)
    except OSError as error:
        say(f"error: {error}; make room there, or name another folder in $TRIPTYCH_BUILD_DIR")
        sys.exit(2)
    except KeyboardInterrupt:
        tools.stop_all()
        sys.stdout.flush()
        # A shell leaves its loop only if the command died of the signal.
        signal.signal(ending, signal.SIG_DFL)
        os.kill(os.getpid(), ending)


if __name__ == "__main__":
    main()
