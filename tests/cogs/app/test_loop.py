import asyncio

from cogs.app.loop import Loop


async def test_a_job_that_fails_is_logged_and_run_again(caplog):
    runs = []

    async def job():
        runs.append(len(runs))
        if len(runs) == 1:
            raise KeyError("a slip")
        loop.stop()

    loop = Loop(job, seconds=0.001)
    await asyncio.wait([loop.start()])
    assert runs == [0, 1]
    assert "a slip" in caplog.text
