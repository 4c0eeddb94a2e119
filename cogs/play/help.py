"""/help"""

from collections.abc import Iterator

from discord import app_commands

from cogs.app import user_install
from cogs.app.client import Croupier
from cogs.app.cog import Cog, guarded
from cogs.app.translator import localized
from cogs.interactions import custom_ids
from cogs.interactions.reply import Reply
from cogs.render.components import Button, Layout, panel
from cogs.render.host_details import host_details
from cogs.render.markdown import heading, small, with_faces
from engine.games.game import Game
from engine.games.poker.guide import GUIDE_LABEL, HAND_RANKINGS, HOLDEM_GUIDE, RANKINGS_LABEL
from engine.games.registry import GAMES
from engine.text.messages import Text, Verbatim, joined, markup, msg, msg_for, typed

_ROUTE = "help"  # takes "menu", "commands", a guide's name, or "game" and a game's name
_BUTTONS_A_ROW = 2  # a row of three would wrap on a phone

_OPENING = [
    heading(Verbatim("Croupier")),
    msg("**/blackjack** and **/poker** deal at once. Pick a game below for its rules and options."),
    msg(
        "At a table, **Hint** asks the coach, **Shuffle** shuffles the cards not yet dealt, and "
        "**Cut** mixes a phrase of yours into the next deck."
    ),
    small(
        msg(
            "You have one game in each channel, and either command brings it back. If your clock "
            "runs out, you stand, check or fold."
        )
    ),
]
_COMMANDS = joined(
    "\n",
    heading(msg("Other commands")),
    msg("**/tournament** hosts a poker tournament."),
    msg("**/league** runs one every week, and keeps the standings."),
    msg("**/train** drills you, one decision at a time."),
    msg("**/puzzle** is the Hold'em spot of the day."),
    msg("**/compare** judges two poker hands."),
    msg("**/daily** gives free chips."),
    msg("**/chips** shows your wallet."),
    msg("**/stats** shows your record."),
    msg("**/leaderboard** ranks this server."),
    msg("**/history** retells your rounds."),
    msg("**/verify** checks a deal against its 🔒 code."),
    msg("**/privacy** downloads or deletes your data, or starts a break from betting."),
    msg("**/settings** sets a server's house rules."),
    msg("**/moderate** is for a server's moderators."),
    small(msg("Chips cannot be bought or cashed out.")),
)
_RANKINGS = joined(
    "\n",
    msg("**Rankings**"),
    small(msg("`standard`: the usual order, with kickers.")),
    small(msg("`category`: only the category counts, so any pair ties any pair.")),
    small(msg("`interview`: only flush, three of a kind, pair and high card count.")),
)
_GUIDES = {"rankings": (RANKINGS_LABEL, HAND_RANKINGS), "guide": (GUIDE_LABEL, HOLDEM_GUIDE)}
_BACK = Button(msg_for("button", "Back"), custom_ids.join(_ROUTE, "menu"))


class Help(Cog):
    async def cog_load(self) -> None:
        self.bot.click_handlers[_ROUTE] = self._click

    @app_commands.command(description=localized(msg("The commands, and the rules of each game")))
    @guarded()
    async def help(self, reply: Reply) -> None:
        await reply.privately(_menu(self.bot))

    async def _click(self, reply: Reply, arguments: list[str]) -> None:
        match arguments:
            case ["menu"]:
                layout = _menu(self.bot)
            case ["commands"]:
                layout = panel(_COMMANDS, buttons=[_BACK])
            case [name] if name in _GUIDES:
                text = with_faces(reply.language.render(_GUIDES[name][1]), self.bot.faces.text)
                layout = panel(Verbatim(text), buttons=[_BACK])
            case ["game", name] if name in GAMES:
                layout = self._game_page(GAMES[name])
            case _:
                raise custom_ids.UnknownButton
        await reply.update(layout)

    def _game_page(self, game: type[Game]) -> Layout:
        return panel(
            joined("\n", heading(game.title), game.summary),
            joined("\n", *self._usage(game)),
            _RANKINGS if "ranking" in game.accepts else None,
            buttons=[_BACK],
        )

    def _usage(self, game: type[Game]) -> Iterator[Text]:
        """The command that starts `game`, then its options as that command describes them."""
        command = self.bot.tree.get_command(game.family)
        assert isinstance(command, app_commands.Command)
        if game.name == game.family:
            yield markup("**/{}**", typed(command.name))
        else:
            picker = typed(command.parameters[0].name)
            yield markup("**/{} {}:{}**", typed(command.name), picker, game.short_title)
        for option in command.parameters:
            if option.name in game.accepts and (described := option.locale_description):
                yield small(markup("`{}:` {}", typed(option.name), described.extras["text"]))


def _menu(bot: Croupier) -> Layout:
    pages = [(game.short_title, ("game", name)) for name, game in GAMES.items()]
    buttons = [
        Button(label, custom_ids.join(_ROUTE, *page), line=at // _BUTTONS_A_ROW)
        for at, (label, page) in enumerate([*pages, (msg_for("button", "Commands"), ("commands",))])
    ]
    guides = enumerate(_GUIDES.items(), len(buttons))
    buttons += [
        Button(label, custom_ids.join(_ROUTE, name), line=at) for at, (name, (label, _)) in guides
    ]
    return panel(_OPENING, _install_offer(bot), host_details(bot.settings), buttons=buttons)


def _install_offer(bot: Croupier) -> Text | None:
    if not (url := user_install.public_link(bot)):
        return None
    link = markup("[{}](<{}>)", msg("Add me to your account"), Verbatim(url))
    return small(msg("{link} to play in any group chat. Your friends install nothing.", link=link))
