"""Run jobs at the same moment, each on a connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from engine.store.db.connection import Connection


def together(database, jobs):
    """Each job's result or exception."""
    barrier = threading.Barrier(len(jobs))

    def run(job):
        with closing(Connection(database)) as db:
            db.run(lambda _: None, write=False)  # connects
            barrier.wait(30)
            return db.run_together([job], write=True)[0]

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
