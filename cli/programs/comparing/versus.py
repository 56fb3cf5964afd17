"""Other programs that run in the same turns, such as the original of a port."""

import os
import shlex
import shutil
from collections.abc import Collection

from ...errors import Failure


def peers_of(commands: list[str], taken: Collection[str]) -> dict[str, list[str]]:
    """Each command's words, under the name of its column."""
    peers: dict[str, list[str]] = {}
    for command in commands:
        words = _words(command)
        name = stem = os.path.basename(words[0])
        number = 1
        while name in taken or name in peers:
            number += 1
            name = f"{stem}-{number}"
        peers[name] = words
    return peers


def _words(command: str) -> list[str]:
    """A shell's quoting, but no shell: its start would be timed on one side only."""
    if os.path.isfile(command) and "/" in command:
        command = shlex.quote(command)  # a path with spaces, and no arguments
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise Failure(f"--versus: {command} has an open quote; close it") from error
    if not words:
        raise Failure("--versus is empty; give it a command, such as './original --frames 600'")
    unquoted = (word for word in words if f" {word} " in f" {command} ")
    if any(word in ("|", "&&", "||", ";", "<", ">", "2>&1") for word in unquoted):
        raise Failure("--versus runs one executable, with no shell; for a pipe or a redirection, "
                      f"give it {shlex.quote(shlex.join(['sh', '-c', command]))}")
    words[0] = os.path.expanduser(words[0])
    if not shutil.which(words[0]):
        remedy = (f"write ./{words[0]}" if shutil.which(f"./{words[0]}") else
                  "build it first, and give its path")
        raise Failure(f"--versus: there is no executable '{words[0]}'; {remedy}")
    return words
