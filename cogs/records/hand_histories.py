"""Send a member their poker hands, as files for poker tools."""

from cogs.app.coach_worker import CoachWorker
from cogs.interactions.reply import Reply
from cogs.render.components import TextMessage
from engine.games.poker.table.choices import NO_HAND_YET
from engine.games.results import Attachment
from engine.store import history
from engine.store.db.workers import Store
from engine.store.members import NO_GUILD
from engine.tables.hand_histories import hand_histories
from engine.text.errors import Refused
from engine.text.messages import msg, plural

_MOST_HANDS = 2_000  # in one file


async def send_hand_history(reply: Reply, attachment: Attachment) -> None:
    here = msg("Here is the hand as you saw it. `croupier replay` and pokerkit read this file.")
    await reply.privately(TextMessage(here, {attachment.filename: attachment.text.encode()}))


async def send_all_hands(reply: Reply, store: Store, worker: CoachWorker, table_id: int) -> None:
    """A member's hands at one table, which may have closed."""
    guild_id, user_id = reply.interaction.guild_id or NO_GUILD, reply.member.user_id
    rows = await store.read(
        lambda db: history.at_table(db, guild_id, user_id, table_id, _MOST_HANDS)
    )
    count, files = await worker.run(user_id, lambda: hand_histories(rows))
    if not count:
        raise Refused(NO_HAND_YET)
    here = plural(
        "Here is your hand, as you saw it. The `.txt` is in PokerStars' format, for trackers and "
        "replayers. The `.phhs` is for pokerkit.",
        "Here are your last {count} hands, as you saw them. The `.txt` is in PokerStars' format, "
        "for trackers and replayers. The `.phhs` is for pokerkit.",
        count,
    )
    await reply.privately(TextMessage(here, files))
