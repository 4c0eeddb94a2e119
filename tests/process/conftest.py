import pytest
import pytest_asyncio

from tests.process.running_bot import RunningBot
from tests.support import postgres
from tests.support.loopback import Loopback

# No test here is about speed, so a busy machine may take its time over an answer.
DEADLINE = 30
HASTE = 10


@pytest.fixture
async def discord():
    async with Loopback(deadline=DEADLINE, haste=HASTE) as discord:
        yield discord


@pytest.fixture
def postgres_url():
    with postgres.fresh_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def each_database(request):
    """Settings that name a new database of each kind in turn."""
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgres_url")}


# One for each file: the stand-in is silent while other tests run, and a bot would give up on it.
@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def shared_bot(tmp_path_factory):
    async with Loopback(deadline=DEADLINE, haste=HASTE) as discord:
        bot = await discord.launch(tmp_path_factory.mktemp("shared"), {"LOG_LEVEL": "DEBUG"})
        yield RunningBot(discord, bot)


@pytest_asyncio.fixture(loop_scope="session")
async def running(shared_bot):
    """One process for many tests, since each is slow to start. It is checked after every one."""
    yield shared_bot
    for fault in shared_bot.discord.rest.faults:
        fault.release()
    shared_bot.discord.rest.faults.clear()
    await shared_bot.check()
