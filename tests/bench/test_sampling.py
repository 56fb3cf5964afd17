"""Further repetitions, on a worker whose times are made up."""

import itertools
from types import SimpleNamespace

import pytest
from cli.lab import experiment, sampling
from cli.lab.plan import Plan, PlannedCase
from cli.lab.worker import CompiledWorkload, Variant
from cli.results.schema import CaseKey, Column, Results

COLUMNS = [Column(name="archetype"), Column(name="dod"), Column(name="doo"),
           Column(name="hybrid", kind="reference")]
# In `noisy`, archetype and dod swing in turn, too widely for the first rounds to decide.
TIMES = {"clear": {"archetype": [1], "dod": [2], "doo": [9], "hybrid": [1]},
         "noisy": {"archetype": [1, 2], "dod": [2, 1], "doo": [9], "hybrid": [1, 2]}}


class MadeUpWorker:
    """Each process takes one second of a clock of its own."""

    def __init__(self, interrupt_at):
        self.seconds, self.interrupt_at = 0, interrupt_at
        self.variants = [Variant(name, column.name) for name in TIMES for column in COLUMNS]
        self.workloads = {name: CompiledWorkload(name) for name in TIMES}
        self.times = {(name, column): itertools.cycle(times) for name in TIMES
                      for column, times in TIMES[name].items()}

    def time(self, request):
        if self.seconds == self.interrupt_at:
            raise KeyboardInterrupt
        self.seconds += 1
        time = next(self.times[request["workload"], request["backend"]]) + self.seconds / 1e6
        return {"step_ns": [time], "checksum": 7, "components": [], "layouts": [], "warm_up": 0,
                "timed_steps": 1, "world_bytes": 0, "allocations": 0}


@pytest.fixture
def run(monkeypatch):
    def counts(budget, interrupt_at=None):
        worker = MadeUpWorker(interrupt_at)
        monkeypatch.setattr(sampling, "time", SimpleNamespace(monotonic=lambda: worker.seconds))
        cases = [PlannedCase(CaseKey(workload=name, entities=1),
                             [each for each in worker.variants if each.workload == name], {})
                 for name in TIMES]
        results = Results(backends=COLUMNS)
        experiment.time_cases(Plan(worker, COLUMNS, cases, 10, 1, False, budget), results)
        return results, [len(result.samples) for result in results.results]
    return counts


def test_only_the_undecided_contenders_of_an_undecided_row_get_more(run):
    results, counts = run(budget=10_000)
    more = counts[4]
    assert more in results.context.looks[1:] and counts == [10, 10, 10, 10, more, more, 10, 10]


def test_the_budget_ends_it_after_a_whole_round(run):
    assert run(budget=7)[1] == [10, 10, 10, 10, 14, 14, 10, 10]


def test_with_no_budget_the_number_of_samples_is_fixed(run):
    results, counts = run(budget=0)
    assert results.context.looks == [] and counts == [10] * 8


def test_an_interrupt_keeps_every_whole_round(run):
    results, counts = run(budget=10_000, interrupt_at=80 + 5)
    assert not results.complete and counts == [10, 10, 10, 10, 12, 12, 10, 10]
