"""Every cog, in the order that they are loaded."""

from cogs.app.backups import Backups
from cogs.app.checkpoints import Checkpoints
from cogs.app.maintenance import Maintenance
from cogs.app.restores import Restores
from cogs.blackjack import Blackjack
from cogs.chips import Chips
from cogs.compare import Compare
from cogs.deadlines import Sweeper
from cogs.help import Help
from cogs.history import History
from cogs.leaderboard import Leaderboard
from cogs.poker import Poker
from cogs.privacy import Privacy
from cogs.season_buttons import SeasonButtons
from cogs.seasons import Seasons
from cogs.seat_buttons import SeatButtons
from cogs.settings import ServerSettings
from cogs.stats import Stats
from cogs.table_buttons import TableButtons
from cogs.tournament import Tournaments

COGS = (
    Checkpoints,  # first, so that one is made before any move
    Restores,  # before any that loads a table
    Backups,
    *(Blackjack, Poker, Tournaments, Compare, Help),
    *(Chips, Stats, Leaderboard, History, ServerSettings, Privacy),
    *(TableButtons, SeatButtons, SeasonButtons),
    *(Sweeper, Seasons),
    Maintenance,  # after every command, since it registers them
)
