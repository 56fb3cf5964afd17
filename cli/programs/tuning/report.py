"""What `tune` prints: a line for each type, and the command that times a workload with it."""

import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...errors import printable
from ...places import tool_name
from .layout_file import Choice
from .proposals import Proposal, Type
from .search import Gain, Outcome


def gain_text(gain: Gain) -> str:
    return f"{gain.factor:.2f}× as fast (95%: {gain.low:.2f} to {gain.high:.2f})"


def step_text(step: Iterable[Choice]) -> str:
    words = [f"{printable(choice.type, 200)} as {choice.layout}" for choice in sorted(step)]
    return ", ".join(words if len(words) <= 4 else [*words[:3], f"and {len(words) - 3} more"])


def result_text(result: Gain | str) -> str:
    """Completes "it ..."."""
    if isinstance(result, str):
        return result
    verdict = "slower" if result.high < 1 else "not measurably faster"
    return "is " + f"{verdict}: " * (not result.is_measurable) + gain_text(result)


def print_types(types: list[Type], chosen: list[Outcome], outcomes: list[Outcome],
                proposals: list[Proposal], whole: Mapping[str, str]) -> None:
    """First those that got a layout, in the order in which they got it."""
    rows = {choice.type: (choice.layout, f"{each.factor:.2f}×", choice.reason + _company(each))
            for each in chosen for choice in sorted(each.step)}
    proposed = {proposal.choice.type for proposal in proposals}
    # The trial that kept a type, or else its first, where it had the least company.
    telling = {choice.type: (choice, each)
               for each in sorted(outcomes[::-1], key=lambda it: it.is_kept)
               for choice in each.step}
    for each in sorted(types, key=lambda it: (-it.work, it.name)):
        if each.name in telling:
            choice, outcome = telling[each.name]
            reason = f"as {choice.layout}{_company(outcome)} it " + (
                "was faster, but see below" if outcome.is_kept else result_text(outcome.result))
        elif each.name in proposed:
            reason = "the search ended before it was tried"
        elif each.name in whole:
            reason = f"not split: {whole[each.name]}"
        else:
            reason = "its profile promises nothing from another layout"
        rows.setdefault(each.name, (each.layout, "-", reason))

    table = [("Type", "Layout", "Gain", "Reason"),
             *((printable(name, 200), *row) for name, row in rows.items())]
    width = max(len(row[0]) for row in table)
    for name, layout, gain, reason in table:
        print(f"{name:<{width}}  {layout:<6}  {gain:>6}  {printable(reason, 400)}")


def _company(outcome: Outcome) -> str:
    others = len(outcome.step) - 1
    return f" (tried with {others} other type{'s' * (others > 1)})" if others else ""


def compare_line(workload_file: str, entities: int | None, flags: list[str], file: Path) -> str:
    flags = [*flags, f'-DTRIPTYCH_LAYOUT_FILE="{file}"']
    size = [f"--entities={entities}"] if entities else []
    return (f"CXXFLAGS={shlex.quote(shlex.join(flags))} "
            + shlex.join([tool_name(), "compare", "--workload-file", workload_file, *size]))
