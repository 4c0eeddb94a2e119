"""Run jobs at the same moment, each on a connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from engine.store.transaction import Transaction


def together(database, jobs):
    """Each job's result or exception."""
    barrier = threading.Barrier(len(jobs))

    def run(job):
        with closing(Transaction(database)) as tx:
            tx.run(lambda _: None, write=False)  # connects
            barrier.wait(30)
            return tx.run_together([job], write=True)[0]

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
