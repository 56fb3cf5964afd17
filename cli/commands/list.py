"""Name the workloads, columns and factors."""

import argparse
from collections.abc import Iterable

from ..lab import catalogue
from ..lab.factors import sweep_values
from ..lab.worker import Worker, linked_program
from ..results.columns import description_of
from ..results.printing import print_columns
from ..results.schema import FACTORS, Column
from ..results.terminal import print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(arguments: argparse.Namespace) -> int:
    workloads: Iterable[catalogue.Workload] = catalogue.WORKLOADS.values()
    names: Iterable[str] = catalogue.COLUMNS
    if program := linked_program():
        worker = Worker(program)
        workloads = worker.workloads.values()
        names = dict.fromkeys(variant.backend for variant in worker.variants)

    print_table([("workload", "group", "work, per entity", "factors besides entities"),
                 *((each.name, each.group, each.description, each.factors) for each in workloads)],
                numbers=slice(0))
    print("\nColumns")
    print_columns([Column(name=name, description=description_of(Column(name=name)))
                   for name in names])
    print()
    print_table([("factor", "unit", "default", "swept over"),
                 *((name, unit, str(default), " ".join(map(str, sweep_values(name))))
                   for name, (unit, default) in FACTORS.items())], numbers=slice(0))
    return 0
