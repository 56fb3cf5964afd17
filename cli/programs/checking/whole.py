"""For `tune`: the types that a program holds on to, and that a layout therefore must not split."""

from ..errors import Failure
from ..program import Program
from . import builds, real, references
from .findings import Finding
from .trials import Subject


def types_to_keep_whole(program: Program) -> dict[str, str]:
    """The reason for each, by its name in componentInfo. The builds are those of `check`."""
    findings: list[Finding] = []
    built = builds.Builds(program, findings)
    subject = Subject(program, built.strict)
    builds.name_types_in_full(findings, subject.baseline)
    findings += references.faults(subject)
    if not subject.baseline.run.trouble:
        findings += references.late_copies(subject)
        findings += [each for each in real.faults(subject, built.real, findings) if each.place]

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
