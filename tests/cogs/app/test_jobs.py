import asyncio

import pytest

from cogs.app.jobs import Jobs
from tests.support.loopback import until


@pytest.fixture
async def jobs():
    """A runner whose seconds pass in a millisecond."""
    runner = Jobs()
    runner._tick.change_interval(seconds=0.001)
    runner.start()
    yield runner
    runner.stop()


def counted(work=None):
    async def job(*arguments):
        job.runs.append(arguments)
        return await work(len(job.runs)) if work else None

    job.runs = []
    return job


async def hang(_):
    await asyncio.Event().wait()


async def fail(_):
    raise KeyError("a slip")


async def test_a_job_that_fails_is_logged_and_run_again(jobs, caplog):
    jobs.every(1, job := counted(fail))
    await until(lambda: len(job.runs) > 2)
    assert "a slip" in caplog.text


async def test_a_job_that_hangs_delays_no_other_and_is_not_started_twice(jobs):
    jobs.every(1, stuck := counted(hang))
    jobs.every(1, other := counted())
    await until(lambda: len(other.runs) > 5)
    assert len(stuck.runs) == 1


async def test_a_job_waits_longer_after_each_miss_and_ends_once_it_is_done(jobs):
    seconds, ran_at = counted(), []

    async def third_time(run):
        ran_at.append(len(seconds.runs))
        return run == 3

    jobs.every(1, seconds)
    jobs.until_done(counted(third_time))
    await until(lambda: len(seconds.runs) > 100)
    assert [at - ran_at[0] for at in ran_at] == pytest.approx([0, 10, 30], abs=1)


async def test_a_job_may_skip_its_first_run(jobs):
    jobs.every(3600_000, later := counted(), at_once=False)
    jobs.every(3600_000, sooner := counted())
    await until(lambda: sooner.runs)
    assert not later.runs


@pytest.mark.parametrize("work", [hang, fail])
async def test_a_key_is_held_while_its_run_lasts_and_for_a_while_after_a_fault(jobs, work):
    job = counted(work)
    for key in (1, 2, 1):
        jobs.spawn(job, key, key=key)
        await asyncio.sleep(0)
    assert (job.runs, jobs.count_running(job)) == ([(1,), (2,)], 2)
    jobs.stop()
    await until(lambda: not jobs.count_running(job))
