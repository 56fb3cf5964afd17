"""The user's compiler and flags, from $CXX, $CXXFLAGS and $LDFLAGS."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping
from dataclasses import dataclass

from .errors import Failure, quoted
from .processes import run_tool

_TAKES_A_PATH = re.compile(r"(-I|-L|-isystem|-iquote|-idirafter|-include|)([^-].*)")


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    flags: tuple[str, ...]
    link_flags: tuple[str, ...]

    def version(self) -> str:
        return run_tool([self.compiler, "--version"])[1].partition("\n")[0]


def from_environment() -> Toolchain:
    compiler, *own_flags = chosen_compiler()
    return Toolchain(compiler, (*own_flags, *flags_in_variable("CXXFLAGS")),
                     flags_in_variable("LDFLAGS"))


def chosen_compiler() -> tuple[str, ...]:
    """Its path, and any flags that are part of $CXX."""
    words = _words(os.environ.get("CXX", ""), "$CXX")
    if words and os.path.basename(words[0]) in ("ccache", "sccache"):
        del words[0]  # every compilation goes through ccache as it is
    compiler, *own_flags = words or ["c++"]
    found = shutil.which(compiler)
    if not found:
        raise Failure(f"there is no compiler '{compiler}'; install it, or name another in $CXX")
    return (os.path.abspath(found), *_anchored(own_flags))


def flags_in(text: str, source: str) -> tuple[str, ...]:
    """`source` is the option or variable to blame."""
    return _anchored(_words(text, source))


def flags_in_variable(name: str) -> tuple[str, ...]:
    return flags_in(os.environ.get(name, ""), f"${name}")


def package_flags(package: str, which: str, env: Mapping[str, str] = {}) -> list[str]:
    found, output = run_tool(["pkg-config", which, package], env)
    if not found:
        raise Failure(f"pkg-config failed:\n{quoted(output.splitlines())}"
                      "Install the package that it names.")
    return shlex.split(output)


def _words(text: str, source: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise Failure(f"{source} has an open quote or ends in a backslash; close it") from error


def _anchored(flags: list[str]) -> tuple[str, ...]:
    """The same flags for a compiler that runs in another folder."""
    anchored = []
    for before, flag in zip(["", *flags], flags):
        match = _TAKES_A_PATH.fullmatch(flag)
        if match and before not in ("-D", "-U", "-l", "-x") and os.path.exists(match[2]):
            flag = match[1] + os.path.abspath(match[2])
        anchored.append(flag)
    return tuple(anchored)
