"""The command line: triptych-bench COMMAND [FLAGS]."""

import argparse
import importlib
import sys

from .errors import Failure, say


def main() -> None:
    name, *flags = sys.argv[1:]
    command = importlib.import_module(f".commands.{name}", __package__)
    parser = argparse.ArgumentParser(prog=f"triptych-bench {name}", allow_abbrev=False)
    command.add_arguments(parser)
    try:
        sys.exit(command.run(parser.parse_args(flags)))
    except Failure as failure:
        say(f"triptych-bench: {failure}")
        sys.exit(2)


if __name__ == "__main__":
    main()
