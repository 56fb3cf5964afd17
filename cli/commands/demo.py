"""Play a battle in the terminal. Every other flag goes to the game."""

import argparse

from ..backends import timed_backends
from ..meson import run_example
from ..words import choose_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--backend", default=timed_backends()[0], metavar="NAME")


def run(arguments: argparse.Namespace) -> int:
    backend = choose_name(arguments.backend, timed_backends(), "backend")
    run_example(f"docs/game/battle-{backend}", with_game=True, arguments=arguments.passed)
