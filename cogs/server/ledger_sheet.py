"""What one page of /moderate ledger says."""

from cogs.render.components import Layout, panel
from cogs.render.markdown import heading, small
from cogs.render.movements import movement_text
from cogs.render.names import fill_names, member_name
from cogs.server.page_buttons import page_buttons
from cogs.server.short_lists import some_of
from engine.games.screen import who
from engine.store import bars, ledger_pages, wallets
from engine.store.db.connection import Connection
from engine.store.ledger_pages import Line
from engine.store.members import ERASED, Member
from engine.tables.moderation import NO_WALLET
from engine.text.languages import Language
from engine.text.messages import Number, Text, Verbatim, joined, markup, msg

# With these, a page fits in a message whatever the names.
_MOST_NAMED, _MOST_IDS, _LONGEST_NAME = 5, 8, 20


def ledger_sheet(
    db: Connection, guild_id: int, user_id: int, start: int, language: Language, now: float
) -> Layout:
    barred = msg("⛔ They are barred.") if bars.is_barred(db, guild_id, user_id) else None
    if not (member := wallets.owner(db, guild_id, user_id)):
        return panel(joined("\n", NO_WALLET, barred))
    held = wallets.statement(db, guild_id, user_id, now)
    page = ledger_pages.page(db, guild_id, user_id, start)
    named = (other for line in page.rows for other, _ in line.others[:_MOST_NAMED])
    # Numbered as a game's players are, so that a second account with the same name gets a mark.
    numbers = {each: number for number, each in enumerate(dict.fromkeys((member, *named)))}
    members = {number: each for each, number in numbers.items()}

    def with_names(*lines: Text) -> Text | None:
        text = fill_names(language.render(joined("\n", *lines)), members, language, _LONGEST_NAME)
        return Verbatim(text) if text else None

    # One who has left the server can be named in a command only by their id.
    ids = [
        small(markup("{} `{}`", who(number), Verbatim(str(each.user_id))))
        for each, number in numbers.items()
        if each != ERASED
    ]
    return panel(
        joined(
            "\n",
            heading(msg("Ledger of {name}", name=member_name(member))),
            msg("Balance: **{chips}**", chips=held.balance),
            msg("At stake: **{chips}**", chips=held.at_stake),
            barred,
        ),
        with_names(*(_line_text(line, numbers) for line in page.rows)),
        with_names(*ids[:_MOST_IDS]),
        buttons=page_buttons(page, "ledger", user_id),
    )


def _line_text(line: Line, numbers: dict[Member, int]) -> Text:
    if not line.others:
        return movement_text(line.movement)
    against_dealer = line.movement.reason == "payout"  # so no chips passed between the players
    others = [
        who(numbers[other])
        if against_dealer
        else markup("{} **{}**", who(numbers[other]), Number(net, "+,"))
        for other, net in line.others[:_MOST_NAMED]
    ]
    company = msg("With {names}", names=some_of(others, len(line.others)))
    return joined("\n", movement_text(line.movement), small(company))
