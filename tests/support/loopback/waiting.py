"""Wait for something that another process does."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


async def until(condition: Callable[[], T | None], timeout: float = 15) -> T:
    """The first true value of `condition`. Raises TimeoutError if none comes."""
    async with asyncio.timeout(timeout):
        while not (value := condition()):
            await asyncio.sleep(0.01)
    return value
