"""triptych-gbench: every workload on every column, as an ordinary Google Benchmark program."""

from contextlib import suppress

from ..errors import Failure
from ..processes import become
from . import catalogue
from .building import Builder, Contents, entt_folder


def run(words: list[str]) -> int:
    columns = [name for name in catalogue.COLUMNS if name not in catalogue.PEERS]
    with suppress(Failure):  # EnTT takes part if it is there
        entt_folder()
        columns += catalogue.PEERS
    become([Builder().google_worker(Contents(list(catalogue.WORKLOADS), columns)).program, *words])
