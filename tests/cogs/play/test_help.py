"""/help"""

from engine.games.registry import GAMES
from engine.text.languages import english


async def test_help_opens_privately_on_a_short_menu_that_leads_to_every_command(server, alice):
    answer = await alice.run("help")
    text = answer.refusal
    assert len(text) < 500
    await alice.press(answer.message, "Commands")
    text += answer.message.text
    commands = {command.name for command in server.bot.tree.get_commands()} - {"help"}
    assert [name for name in commands if f"/{name}" not in text] == []


async def test_each_game_has_a_page_with_its_rules_and_only_its_own_options(server, alice):
    menu = await alice.open("help")
    opening, options = menu.text, {option for game in GAMES.values() for option in game.accepts}
    await server.restart()
    for game in GAMES.values():
        await alice.press(menu, english(game.short_title))
        assert english(game.summary) in menu.text
        picker = "rules" if game.family == "blackjack" else "game"
        picked = "" if game.name == game.family else f" {picker}:{english(game.short_title)}"
        assert f"**/{game.family}{picked}**" in menu.text
        assert {option for option in options if f"`{option}:`" in menu.text} == game.accepts
        assert ("**Rankings**" in menu.text) == (game.name == "showdown")
        await alice.press(menu, "Back")
        assert menu.text == opening


async def test_a_page_that_does_not_exist_is_refused(alice):
    menu = await alice.open("help")
    assert "don't know that button" in (await alice.press_id(menu, "help:game:snap")).refusal
