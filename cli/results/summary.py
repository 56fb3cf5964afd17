"""The few sentences that answer a run. The terminal and the report's first screen both show them.

They say who wins, where it loses, how objects compare with data, and why.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .causes import clearest_cause
from .pairs import OBJECTS_AND_DATA
from .phrases import label_of, ratio_text
from .schema import Case, Results
from .statistics import Ratio, ratio_of

DEFAULT_BACKEND = "archetype"


class Loss(NamedTuple):
    case: Case
    loser: str
    winner: str
    ratio: Ratio


def summary_of(results: Results, pair: Sequence[str]) -> list[str]:
    sentences = []
    if results.program and not results.program.equality_proven:
        sentences.append("Equality is unproven: only exit statuses were compared, so the backends "
                         "may have done different work.")
    if pair:
        sentences.append(_head_to_head(results, *pair))
    advice = None if results.sweeps else results.recommendation
    if advice and advice.winners and (advice.outcome != "none"
                                      or len(advice.winners) < len(results.contenders)):
        sentences += _about_leader(results, advice.winners[0], pair)
    elif results.program and len(results.columns) == 2 and not pair:
        sentences.append(_overall(results, *results.columns))
    sentences.append(advice.text if advice else results.finding)
    return [sentence for sentence in sentences if sentence]


def _about_leader(results: Results, leader: str, pair: Sequence[str]) -> Iterator[str]:
    if len(cases := results.shared_cases(results.contenders)) > 1:
        yield _losses_of(results, leader, cases)
    if not pair:
        yield _objects_against_data(results, leader)
    # A program meets each of its rivals, and a workload the best that EnTT can do.
    for column in results.backends:
        if column.kind == "peer" and (results.program or column.name == "entt-best"):
            yield _overall(results, leader, column.name)
    gains = _gains_of(results, leader) if len(results.cases) > 1 else ""
    if cause := gains or clearest_cause(results):
        yield f"Why: {cause}"


def _loss(results: Results, case: Case, loser: str, winner: str) -> Loss | None:
    row = results.of_case(case)
    if loser not in row or winner not in row:
        return None
    return Loss(case, loser, winner, ratio_of(row[loser].samples, row[winner].samples))


def _built_in_reason(results: Results, loss: Loss) -> str:
    """A few built-in workloads exist to show one property of a layout. Empty for any other loss."""
    name = loss.case.workload
    is_built_in = any(workload.name == name and workload.built_in for workload in results.workloads)
    if not is_built_in or loss.loser != "archetype":
        return ""
    if name == "one_field" and loss.winner in ("dod", "dod-sparse", "hybrid"):
        return ", reading only the field in use"
    if (name in ("system_status", "add_remove", "add_remove_wide")
            and loss.winner in ("dod-sparse", "sparse-set", "hybrid")):
        return ", moving no row between tables"
    return ""


def _first_two(results: Results, losses: list[Loss]) -> str:
    return "; ".join(f"on {label_of(results, loss.case)} {loss.winner} is {ratio_text(loss.ratio)} "
                     f"as fast{_built_in_reason(results, loss)}" for loss in losses[:2])


def _gains_of(results: Results, leader: str) -> str:
    """Why the leader beats the default backend, if workloads that isolate a cause show it."""
    gains = [loss for case in results.cases
             if (loss := _loss(results, case, DEFAULT_BACKEND, leader))
             and loss.ratio.faster == "second" and _built_in_reason(results, loss)]
    return f"Against {DEFAULT_BACKEND}, {_first_two(results, gains)}." if gains else ""


def _losses_of(results: Results, leader: str, cases: list[Case]) -> str:
    """Where the backend that leads overall is clearly beaten."""
    losses = [loss for case in cases if case.winners and leader not in case.winners
              and (loss := _loss(results, case, leader, case.winners[0]))]
    if not losses:
        return f"No backend clearly beats {leader} in any of the {len(cases)} cases."
    losses.sort(key=lambda loss: -loss.ratio.value)
    return (f"{leader} loses {len(losses)} of {len(cases)} cases"
            f"{'. The worst' if len(losses) > 2 else ''}: {_first_two(results, losses)}.")


def _overall(results: Results, one: str, other: str) -> str:
    """The overall verdict between two columns. Empty if they share no case."""
    return next((pair.text for pair in results.pairs
                 if not pair.case and {pair.first, pair.second} == {one, other}), "")


def _head_to_head(results: Results, first: str, second: str) -> str:
    text = _overall(results, first, second)
    shared = {case.key for case in results.shared_cases([first, second])}
    if len(shared) < 2:
        return text
    outcomes = [pair.outcome for pair in results.pairs if pair.case and pair.case.key in shared]
    return (f"{text} {first} wins {outcomes.count('first')} of them, "
            f"and {second} {outcomes.count('second')}.")


def _objects_against_data(results: Results, leader: str) -> str:
    """doo against dod, and then the leader against the program that uses no ECS at all."""
    layouts = _head_to_head(results, *OBJECTS_AND_DATA)
    no_ecs = _overall(results, leader, "objects")
    scope = layouts.partition(", ")[0]
    if scope.startswith("By ") and no_ecs.startswith(scope):
        no_ecs = "Overall" + no_ecs.removeprefix(scope)
    text = f"{layouts} {no_ecs}".strip()
    return f"Objects against data. {text}" if text else ""
