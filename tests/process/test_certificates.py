"""A start that cannot verify Discord's certificate says why."""

import asyncio
import ssl

import pytest
import trustme


@pytest.mark.parametrize(
    ("has_root", "name", "reason"),
    [(False, "127.0.0.1", "unable to get local issuer"), (True, "other.test", "mismatch")],
)
async def test_only_a_missing_root_is_blamed_on_python(discord, tmp_path, has_root, name, reason):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    roots = tmp_path / "roots.pem"
    if has_root:
        authority.cert_pem.write_to_path(roots)
    loop = asyncio.get_running_loop()
    async with await loop.create_server(asyncio.Protocol, "127.0.0.1", 0, ssl=context) as server:
        discord.api_url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/v10"
        bot = discord.spawn(tmp_path, {"SSL_CERT_FILE": str(roots), "SSL_CERT_DIR": str(tmp_path)})
        assert await bot.exited() == 75
    verdict = bot.log.splitlines()[-1]
    assert verdict.startswith("croupier: Cannot reach Discord: its certificate cannot be verified")
    assert reason in verdict
    assert ("Install Certificates.command" in verdict) != has_root
