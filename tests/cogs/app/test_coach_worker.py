import asyncio
import time

import pytest

from cogs.app.coach_worker import CoachWorker
from engine.text.errors import Refused


async def test_a_hint_is_answered_between_the_steps_of_a_long_job():
    worker, done = CoachWorker(), []

    def steps():
        for step in range(3):
            time.sleep(0.03)
            done.append(step)
            yield

    await asyncio.gather(worker.run_steps(steps()), worker.run(1, lambda: done.append("hint")))
    assert done == [0, "hint", 1, 2]


def test_a_member_has_one_long_job_at_a_time():
    worker = CoachWorker()
    with worker.reserve(1), worker.reserve(2), pytest.raises(Refused, match="wait a few seconds"):
        worker.reserve(1).__enter__()
    with worker.reserve(1):
        pass
