"""A server's settings, as /settings shows them."""

from cogs.render.components import Layout, panel
from cogs.render.markdown import channel_list, heading
from engine.games.guild_settings import LEAST_BUYIN, GuildSettings
from engine.games.registry import GAMES
from engine.text.languages import language_for
from engine.text.messages import Text, joined, msg, msg_for, plural

SEASONS = {
    "off": msg_for("seasons", "off"),
    "monthly": msg_for("seasons", "monthly"),
    "manual": msg_for("seasons", "ended by a manager"),
}


def summary(settings: GuildSettings, note: Text) -> Layout:
    channels = channel_list(settings.channels)
    lines = (
        msg("/blackjack deals: **{game}**", game=GAMES[settings.blackjack].title),
        msg("/poker deals: **{game}**", game=GAMES[settings.poker].title),
        msg("Chips: **on**") if settings.chips else msg("Chips: **off**"),
        msg("Opening wallet: **{chips}**", chips=settings.opening_chips),
        msg("Daily chips: **{chips}**", chips=settings.daily_chips),
        plural(
            "Least account age for chips: **{count} day**",
            "Least account age for chips: **{count} days**",
            settings.min_account_days,
        )
        if settings.min_account_days
        else msg("Least account age for chips: **none**"),
        msg("Seasons: **{how}**", how=SEASONS[settings.seasons]),
        msg("Time zone: **{zone}**", zone=settings.timezone),
        msg("Casino bets: **{low} to {high}**", low=settings.min_bet, high=settings.max_bet),
        msg("Poker buy-ins: **{low} to {high}**", low=LEAST_BUYIN, high=settings.max_buyin),
        msg("On soft 17 the dealer: **hits**")
        if settings.hits_soft_17
        else msg("On soft 17 the dealer: **stands**"),
        plural(
            "Turn clock: **{count} second**",
            "Turn clock: **{count} seconds**",
            settings.turn_seconds,
        ),
        msg("Hints: **on**") if settings.hints else msg("Hints: **off**"),
        msg("Public messages: **{language}**", language=language_for(settings.language).name)
        if settings.language
        else msg("Public messages: **in the server's own language**"),
        msg("Games may start in: **{channels}**", channels=channels)
        if channels
        else msg("Games may start in: **any channel**"),
    )
    return panel(heading(msg("House rules")), joined("\n", *lines), note)
