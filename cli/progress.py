"""A progress bar on standard error, if that is a terminal. It erases itself at the end."""

import sys
import threading
from typing import Any


def progress_bar(total: int | None) -> Any:
    from tqdm import tqdm  # only the commands that take time need its package

    tqdm.monitor_interval = 0  # no thread of ours may wake while something is being timed
    tqdm.set_lock(threading.RLock())  # its own would need a semaphore in /dev/shm
    return tqdm(total=total, disable=not sys.stderr.isatty(), leave=False,
                bar_format="[{bar:24}] {percentage:3.0f}%  {desc}")
