"""The faults that a compiler finds, and the builds in which the rest are sought.

Only dod's compile errors can say which types a program reaches by T* or T&, in code that runs and
code that does not. strict is then told to keep those whole, so that the same run finds the other
faults too.
"""

from dataclasses import replace
from pathlib import Path

from ...errors import printable
from ..building import Build, BuildFailure, Variant, build
from ..program import Program
from .diagnostics import Error, errors_of, own_name
from .findings import KEEP_WHOLE, Finding, Place
from .trials import Trial

_HERE = Path(__file__).parent
# These follow the project's own flags, and so overrule them.
_SANITIZED = ("-fsanitize=address", "-fsanitize-recover=address", "-fno-omit-frame-pointer", "-g1",
              "-fsanitize-address-use-after-scope", "-include", str(_HERE / "planted.hpp"))
_FLAGS = {
    "strict": (*_SANITIZED, "-w", "-include", str(_HERE / "watch_strings.hpp")),
    # A function that returns `*handle` by reference compiles, and on dod returns a dead copy.
    "dod": (*_SANITIZED, "-Wno-error", "-Werror=return-local-addr", "-Wno-unknown-warning-option"),
    "archetype": ("-g0", "-w"),
}
_REMEDIES = {
    "archetype": "there `add` and `getOrAdd` return a T&, and `get` a T*. For `e.add<T>()->x = 1`, "
                 "pass the values to `add`, or use `patchOrAdd`.",
    "dod": f"if a component is reached by T* or T& here, {KEEP_WHOLE}",
}


class Builds:
    """Adds to the findings what keeps the program from compiling on a real backend."""

    def __init__(self, program: Program, findings: list[Finding], optimise: bool = False) -> None:
        self._program, self._findings = program, findings
        self._level = "-O1" if optimise else "-O0"
        self._is_clang = "clang" in program.toolchain.version()
        self.real: dict[str, Build] = {}  # by backend, where it compiles

        on_dod = self._attempt("dod")
        if isinstance(on_dod, Build):
            self.real["dod"] = on_dod
            self.strict = build(program, self._variant("strict"))
        else:
            self.strict = self._keeping_whole(on_dod)

    def sanitized(self) -> list[Build]:
        return [self.strict, *([self.real["dod"]] if "dod" in self.real else [])]

    def add_dod(self) -> None:
        """If it does not compile as it is, then with the types kept whole that are on strict."""
        if "dod" not in self.real:
            variant = self._variant("dod", *self.strict.variant.defines)
            self.real["dod"] = build(self._program, replace(
                variant, flags=(*variant.flags, "-include", str(_HERE / "keep_whole.hpp"))))

    def add_archetype(self) -> None:
        """Some source is allowed only by dod's handles."""
        built = self._attempt("archetype")
        if isinstance(built, Build):
            self.real["archetype"] = built
            return
        causes = [(error.place, error.message) for error in errors_of(built)]
        self._findings += [_does_not_compile("archetype", *cause)
                           for cause in causes or [(None, built.summary)]]

    def _keeping_whole(self, on_dod: BuildFailure) -> Build:
        # One error can hide another, and Clang stops after twenty, so each attempt adds to them.
        errors = errors_of(on_dod)
        remaining = list(errors)
        tried: list[str] = []
        while (whole := _names_in(errors)) != tried:
            built = self._attempt("strict", f"TRIPTYCH_STRICT_WHOLE={'+'.join(whole)}")
            if isinstance(built, Build):
                remaining = []
                break
            remaining = errors_of(built)
            errors += remaining
            tried = whole
        else:
            # An error that has nothing to do with layouts ends the command here.
            build(self._program, self._variant("archetype"))
            built = build(self._program, self._variant("strict", "TRIPTYCH_STRICT_ALL_WHOLE"))

        self._findings += (_explained(errors, remaining)
                           or [_does_not_compile("dod", None, on_dod.summary)])
        return built

    def _variant(self, backend: str, *defines: str) -> Variant:
        # Without NDEBUG, a broken `unaliased` promise is reported.
        flags = (self._level, "-UNDEBUG", *_FLAGS[backend])
        # Clang can be given a list of files and functions to leave out, where nothing is planted.
        return Variant(backend, defines, flags + ("-fno-sanitize-ignorelist",) * self._is_clang)

    def _attempt(self, backend: str, *defines: str) -> Build | BuildFailure:
        try:
            return build(self._program, self._variant(backend, *defines), keep_going=True)
        except BuildFailure as failure:
            if not failure.log:
                raise
            return failure


def name_types_in_full(findings: list[Finding], trial: Trial) -> None:
    """A compiler may spell a type as the source did, and a remedy needs its scope."""
    known = trial.details("type") | {f.type for f in findings if "::" in f.type}
    for index, finding in enumerate(findings):
        full = [name for name in known if f"::{name}".endswith(f"::{finding.type}")]
        if finding.type and finding.type not in known and len(full) == 1:
            findings[index] = replace(finding, type=full[0])


def _names_in(errors: list[Error]) -> list[str]:
    return sorted(filter(str.isidentifier, {own_name(error.component()) for error in errors}))


def _explained(errors: list[Error], remaining: list[Error]) -> list[Finding]:
    """`remaining` are those that keeping the named types whole did not mend."""
    findings = [
        Finding(error.place, "{type} is reached by pointer or reference, and dod splits it",
                f"take it as `auto p = e.get<T>()` or through `patch`; or {KEEP_WHOLE}",
                error.component())
        for error in errors if error.component()]
    # In a file that has such an error, the others mostly follow from it.
    files = {finding.place and finding.place.path for finding in findings}
    return findings + [
        _does_not_compile("dod", error.place, error.message) for error in errors
        if not error.component()
        and (error in remaining or (error.place and error.place.path) not in files)]


def _does_not_compile(backend: str, place: Place | None, message: str) -> Finding:
    return Finding(place, f"this does not compile on {backend}", _REMEDIES[backend],
                   evidence=f"The compiler says: {printable(message, 300)}")
