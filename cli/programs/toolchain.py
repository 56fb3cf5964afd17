"""The user's compiler and flags, from $CXX, $CXXFLAGS and $LDFLAGS."""

import os
import re
import shlex
import shutil
from dataclasses import dataclass

from .errors import Failure
from .tools import run_tool

_TAKES_A_PATH = re.compile(r"(-I|-L|-isystem|-iquote|-idirafter|-include|)([^-].*)")


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    flags: tuple[str, ...]
    link_flags: tuple[str, ...]

    def version(self) -> str:
        return run_tool([self.compiler, "--version"])[1].partition("\n")[0]


def from_environment() -> Toolchain:
    words = _words("CXX")
    if words and os.path.basename(words[0]) in ("ccache", "sccache"):
        del words[0]  # every compilation goes through ccache as it is
    compiler, *own_flags = words or ["c++"]
    found = shutil.which(compiler)
    if not found:
        raise Failure(f"there is no compiler '{compiler}'; install it, or name another in $CXX")
    return Toolchain(os.path.abspath(found), _anchored(own_flags + _words("CXXFLAGS")),
                     _anchored(_words("LDFLAGS")))


def _words(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise Failure(f"${variable} has an open quote or ends in a backslash; close it") from error


def _anchored(flags: list[str]) -> tuple[str, ...]:
    """The same flags for a compiler that runs in another folder."""
    anchored = []
    for before, flag in zip(["", *flags], flags):
        match = _TAKES_A_PATH.fullmatch(flag)
        if match and before not in ("-D", "-U", "-l", "-x") and os.path.exists(match[2]):
            flag = match[1] + os.path.abspath(match[2])
        anchored.append(flag)
    return tuple(anchored)
