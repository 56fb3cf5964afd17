"""Carries out a plan. An interrupted one leaves what was finished, marked incomplete."""

import re
from collections.abc import Sequence
from statistics import median

from ..errors import Failure
from ..progress import progress_bar
from ..results.schema import Case, Component, Frames, MemoryStudy, Result, Results, Workload
from .plan import Plan, PlannedCase
from .worker import Answer, Variant

Round = dict[Variant, Answer]  # one measurement for each variant of a case, taken back to back

MEMORY_WORKLOADS = ("turnover", "frame", "iterate")
_MOVER_BYTES = 16  # the Position and Velocity of `iterate`
_OUR_SCOPE = re.compile(r"^(triptych::bench::builtin::|\{anonymous\}::|\(anonymous namespace\)::)+")


def time_cases(plan: Plan, results: Results) -> None:
    """Fails, naming the workload, if two checksums differ."""
    rounds: list[list[Round]] = [[] for _ in plan.cases]
    total = sum(len(case.variants) for case in plan.cases) * plan.repetitions
    try:
        with progress_bar(total) as bar:
            # Repetitions are the outer loop. A slow minute then costs every result one sample,
            # which the median ignores, instead of costing one result all of its samples.
            for repetition in range(plan.repetitions):
                for case, so_far in zip(plan.cases, rounds):
                    first = repetition % len(case.variants)  # no column is always first
                    answers = {}
                    for variant in (*case.variants[first:], *case.variants[:first]):
                        bar.set_description_str(f"{variant.workload} on {variant.backend}")
                        # Weighing needs a full teardown, so only one repetition does it.
                        answers[variant] = plan.worker.time(
                            case.request(variant, weigh=int(repetition == 0)))
                        bar.update()
                    _check_agreement(plan, case, [*so_far, answers])
                    so_far.append(answers)
    except KeyboardInterrupt:
        results.complete = False
    for case, so_far in zip(plan.cases, rounds):
        if so_far:
            _add_case(results, plan, case, so_far)


def _check_agreement(plan: Plan, case: PlannedCase, rounds: Sequence[Round]) -> None:
    expected = rounds[0][case.variants[0]]["checksum"]
    checksums = {variant: rounds[-1][variant]["checksum"] for variant in case.variants}
    odd = next((variant for variant in case.variants if checksums[variant] != expected), None)
    if odd is None:
        return
    lines = [f"\n  {expected:016x}  every column, earlier"] * (len(rounds) > 1)
    lines += [f"\n  {checksum:016x}  {variant.backend} {variant.form}"
              for variant, checksum in checksums.items()]
    raise Failure(f"the checksums of workload '{case.key.workload}' disagree at "
                  f"{case.key.entities:,} entities, so no time is reported:{''.join(lines)}\n"
                  f"{_first_difference(plan, case, case.variants[0], odd)} Look there for what "
                  "depends on the order of a query, on entity ids or on the clock")


def _first_difference(plan: Plan, case: PlannedCase, one: Variant, other: Variant) -> str:
    """Plays two columns again with a checksum after every step, and says where they part."""
    sides = (plan.worker.time(case.request(variant, checksums=1))["checksums"]
             for variant in (one, other))
    for step, (left, right) in enumerate(zip(*sides)):
        if left != right:
            who = (f"Two runs on {one.backend}" if one == other else
                   f"{one.backend} and {other.backend}")
            return f"{who} first differ after {f'step {step:,}' if step else 'the set-up'}."
    return "Played again they agreed, so it varies from run to run."


def _add_case(results: Results, plan: Plan, case: PlannedCase, rounds: Sequence[Round]) -> None:
    workload = plan.worker.workloads[case.key.workload]
    if not results.workloads or results.workloads[-1].name != workload.name:
        results.workloads.append(Workload(name=workload.name, description=workload.description,
                                          variant_of=workload.variant_of,
                                          built_in=plan.is_built_in))
    for answer in rounds[0].values():
        if answer["components"]:
            results.workloads[-1].components = [
                Component(name=_OUR_SCOPE.sub("", each["name"]), split=each["split"])
                for each in answer["components"]]
    results.cases.append(Case(**case.key.key_fields()))
    for column in plan.columns:
        forms = [_result_of(case, variant, [each[variant] for each in rounds],
                            workload.times_frames)
                 for variant in case.variants if variant.backend == column.name]
        if forms:
            results.results.append(min(forms, key=lambda form: form.ns_per_entity.median))


def _result_of(case: PlannedCase, variant: Variant, answers: Sequence[Answer],
               times_frames: bool) -> Result:
    entities, first = case.key.entities, answers[0]
    frames = [ns / 1e6 for answer in answers for ns in answer["step_ns"]]
    # Steps within a process share its heap and its luck, so a process is one sample.
    return Result.of(
        case.key, variant.backend, [median(answer["step_ns"]) / entities for answer in answers],
        form=variant.form, checksum=f"{first['checksum']:016x}",
        steps=first["warm_up"] + first["timed_steps"], warm_up=first["warm_up"],
        bytes_per_entity=first["world_bytes"] / entities,
        allocations_per_step=first["allocations"] / first["timed_steps"],
        frame_ms=Frames.of(frames) if times_frames else None)


def study_memory(plan: Plan, results: Results, rounds: int) -> None:
    """The plan's cases are those of the workload `turnover`."""
    runs = [(case, variant) for case in plan.cases for variant in case.variants]
    try:
        with progress_bar(len(runs)) as bar:
            for case, variant in runs:
                bar.set_description_str(f"{variant.workload} on {variant.backend}")
                results.memory.append(_study(plan, case, variant, rounds))
                bar.update()
    except KeyboardInterrupt:
        results.complete = False


def _study(plan: Plan, case: PlannedCase, variant: Variant, rounds: int) -> MemoryStudy:
    creep = plan.worker.time(case.request(variant, warm_up=0, steps=rounds, follow_memory=1))
    # By then every soldier has been replaced, and every buffer has met its largest frame or nearly.
    steady = plan.worker.time(case.request(variant, workload="frame", warm_up=200, steps=100))
    shrunk = plan.worker.time(case.request(variant, workload="iterate", shrink=1, weigh=1))
    return MemoryStudy(
        backend=variant.backend, entities=case.key.entities,
        held_bytes=creep["held_bytes"], heap_bytes=creep["heap_bytes"],
        steady_frame_allocations=steady["allocations"] / steady["timed_steps"],
        overhead_bytes_per_entity=shrunk["world_bytes"] / case.key.entities - _MOVER_BYTES)
