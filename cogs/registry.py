"""Every cog, in the order that they are loaded."""

from cogs.app.health import Health
from cogs.app.maintenance import Maintenance
from cogs.blackjack import Blackjack
from cogs.chips import Chips
from cogs.compare import Compare
from cogs.deadlines import Sweeper
from cogs.help import Help
from cogs.history import History
from cogs.poker import Poker
from cogs.privacy import Privacy
from cogs.records import Records
from cogs.seat_buttons import SeatButtons
from cogs.settings import ServerSettings
from cogs.table_buttons import TableButtons
from cogs.tournament import Tournaments

COGS = (
    *(
        Blackjack,
        Poker,
        Tournaments,
        Compare,
        Help,
        Chips,
        Records,
        History,
        ServerSettings,
        Privacy,
    ),
    *(TableButtons, SeatButtons),
    Sweeper,
    Maintenance,  # after every command, since it registers them
    Health,
)
