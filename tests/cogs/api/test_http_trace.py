import asyncio

import aiohttp
import pytest

from cogs.api import http_trace


@pytest.mark.parametrize("sent", [b"", b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf"])
async def test_a_request_that_hangs_times_out_and_its_caller_goes_on(monkeypatch, sent):
    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(sent)
        await reader.read()
        writer.close()

    monkeypatch.setattr(http_trace, "REQUEST_SECONDS", 0.05)
    async with (
        await asyncio.start_server(answer, "127.0.0.1", 0) as server,
        aiohttp.ClientSession(trace_configs=[http_trace.http_trace()]) as session,
        asyncio.timeout(15),
    ):
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        with pytest.raises(TimeoutError):
            await session.get(url, headers={"Authorization": "Bot token"})
        assert not asyncio.current_task().cancelling()
