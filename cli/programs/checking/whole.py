"""For `tune`: the types that a program holds on to, and that a layout therefore must not split."""

from ...errors import Failure
from ..program import Program
from . import builds, proof, real, references
from .findings import Finding
from .trials import Subject


def types_to_keep_whole(program: Program) -> dict[str, str]:
    """The reason for each, by its name in componentInfo. The builds are those of `check`.

    Any other type is cleared. So where a check could not look, this raises Failure.
    """
    findings: list[Finding] = []
    built = builds.Builds(program, findings)
    built.add_dod()
    blind_spots = proof.of_builds(program, built.sanitized())
    subject = Subject(program, built.strict)
    if subject.baseline.run.status != 0:
        raise Failure(f"{program.name} may have stopped early. {subject.ending()}"
                      "Let it end with status 0.")
    builds.name_types_in_full(findings, subject.baseline)
    findings += references.faults(subject)
    findings += _late_copies(subject)
    findings += [each for each in real.faults(subject, built.real, findings) if each.place]
    if blind_spots := blind_spots + proof.of_runs(subject):
        raise Failure(f"check cannot see every fault of {program.name}. {' '.join(blind_spots)}")

    reasons: dict[str, str] = {}
    for finding in findings:
        reason = finding.sentence
        if finding.place:
            reason = f"{finding.place.path.name}:{finding.place.line}: {reason}"
        if not finding.type:
            raise Failure(f"{program.name} has a fault that is traced to no type ({reason}); "
                          f"for its remedy, run: {program.command_line('check')}")
        reasons.setdefault(finding.type, reason)
    return reasons


def _late_copies(subject: Subject) -> list[Finding]:
    """Only the result shows these, so without a steady one, every suspect is kept whole."""
    found = references.late_copies(subject)
    suspects = subject.with_strict_loans.named("copy")
    if not suspects or not (subject.program.ignore_output or subject.variation()):
        return found
    return [Finding(event.place, "`*get<{type}>()` may be read after the true value has changed, "
                    "and there is no steady output to tell by", "", event.detail)
            for event in suspects]
