"""Says whether a program means the same on every layout, and names each line that does not."""

import argparse

from .checking import builds, order, real, references, slips
from .checking.findings import Finding, distinct, print_findings
from .checking.trials import Subject
from .errors import Failure
from .program import Program, count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seeds", type=count, default=4, metavar="N",
                        help="other orders to try on each query (default: 4)")
    parser.add_argument("--optimise", action="store_true",
                        help="build with -O1, which compiles more slowly and runs faster")


def run(program: Program, arguments: argparse.Namespace) -> int:
    findings: list[Finding] = []
    try:
        summary = _examine(program, arguments, findings)
    except Failure:
        print_findings(findings)  # what was found so far still holds
        raise
    print_findings(findings)

    faults = sum(finding.is_fault for finding in distinct(findings))
    warnings = len(distinct(findings)) - faults
    print(f"{program.name}: {_counted(faults, 'fault')}, {_counted(warnings, 'warning')}.", summary)
    if program.ignore_output:
        print("Only the exit status was compared, so equal output is unproven.")
    if faults:
        print(f"Mend {'it' if faults == 1 else 'them'}, and run this again.")
    else:
        print(f"To time it on each backend: {program.command_line('compare')}")
    return 1 if faults else 0


def _examine(program: Program, arguments: argparse.Namespace, findings: list[Finding]) -> str:
    """Adds to the findings, and says how far order was tried."""
    built = builds.Builds(program, findings, arguments.optimise)
    if not findings:
        built.add_archetype()
    subject = Subject(program, built.strict)
    builds.name_types_in_full(findings, subject.baseline)
    findings += slips.warnings(subject)
    findings += references.faults(subject)
    if subject.baseline.run.trouble:
        return "It crashed, so what follows the crash, and the order of its queries, is unchecked."

    # Any of these could be chance, so none is told until the program has proved steady.
    differences = references.late_copies(subject) or references.dependence_on_addresses(subject)
    differences += order.faults(subject, arguments.seeds)
    differences += real.faults(subject, built.real, findings + differences)
    if unsteady := subject.variation():
        findings.append(unsteady)
        return "The order of its queries is unchecked."
    findings += differences

    status = subject.baseline.run.status
    ending = f" It exits with status {status}." if status else ""
    if not (sites := len(subject.baseline.sites("query"))):
        return f"No unordered query had two matches, so none was shuffled.{ending}"
    return (f"Tried {_counted(sites, 'query', 'queries')} in "
            f"{_counted(arguments.seeds, 'other order')}.{ending}")


def _counted(number: int, one: str, many: str = "") -> str:
    return f"{number or 'no'} {one if number == 1 else many or one + 's'}"
