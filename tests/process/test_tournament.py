from benchmarks.tournaments.process import Tournament
from tests.process.running_bot import RunningBot


async def test_ten_members_play_to_a_winner_through_kills(discord, tmp_path, each_database):
    running = RunningBot(discord, await discord.launch(tmp_path, each_database))
    tournament = Tournament(running, members=10, kills=2, think=0.05)
    await tournament.play()
    await running.bot.terminate()
    assert "🥇" in tournament.lobby.text
    assert tournament.kills
    untimed = [figure for figure in tournament.figures() if figure.at_most == 0]
    assert [f for f in untimed if not f.met and not f.name.startswith("Kills")] == []
