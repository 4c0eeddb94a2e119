"""The real bot in a simulated server. Nothing else of ours knows simcord or its internals."""

from tests.support.simulated.message import Message
from tests.support.simulated.person import Person
from tests.support.simulated.server import Server, simulated

__all__ = ["Message", "Person", "Server", "simulated"]
