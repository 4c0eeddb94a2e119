"""Every cog, in the order that they are loaded."""

from cogs.app.backups import Backups
from cogs.app.deadlines import Sweeper
from cogs.app.maintenance import Maintenance
from cogs.app.restores import Restores
from cogs.play.blackjack import Blackjack
from cogs.play.compare import Compare
from cogs.play.finding_tables import FindingTables
from cogs.play.help import Help
from cogs.play.poker import Poker
from cogs.play.seat_buttons import SeatButtons
from cogs.play.table_buttons import TableButtons
from cogs.play.tournament import Tournaments
from cogs.records.chips import Chips
from cogs.records.history import History
from cogs.records.leaderboard import Leaderboard
from cogs.records.privacy import Privacy
from cogs.records.stats import Stats
from cogs.server.leagues.commands import Leagues
from cogs.server.leagues.weeks import LeagueWeeks
from cogs.server.moderate import Moderate
from cogs.server.season_buttons import SeasonButtons
from cogs.server.seasons import Seasons
from cogs.server.settings import ServerSettings
from cogs.study.puzzle import Puzzle
from cogs.study.train import Train

COGS = (
    Backups,  # first, so that a checkpoint comes before any other write
    Restores,  # before any that loads a table
    *(Blackjack, Poker, Tournaments, Compare, Help),
    *(Train, Puzzle),
    *(Chips, Stats, Leaderboard, History, Privacy),
    *(ServerSettings, Moderate, Leagues),
    *(TableButtons, SeatButtons, FindingTables, SeasonButtons),
    *(Sweeper, Seasons, LeagueWeeks, Maintenance),
)
