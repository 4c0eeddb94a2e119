import asyncio
import io
import logging
import runpy
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from PIL import Image, ImageChops

from cogs.render.card_faces import CardFaces
from engine.cards.card import PACK
from engine.cards.reader import read_cards
from tests.support.reference import ROOT

FACES = ROOT / "cogs" / "render" / "faces"
NAMES = [f"card_{card}" for card in (*PACK, "back")]


def answer(status, text):
    return discord.HTTPException(SimpleNamespace(status=status, reason="No"), text)


FAULTS = [
    answer(400, "Invalid Form Body\nIn name: already taken"),
    answer(500, "Internal error"),
    discord.RateLimited(600),
    aiohttp.ServerDisconnectedError(),
    ConnectionResetError(),
    TimeoutError(),
]


class Application:
    """A client's two emoji calls. It takes a name twice, so only our own care prevents that."""

    def __init__(self, names=()):
        self.names = list(names)
        self.images = {}
        self.refusals = {}  # by name: raised in place of an upload
        self.lost_answers = {}  # by name: raised after an upload
        self.list_fault = None
        self.uploading = False

    async def fetch_application_emojis(self):
        if self.list_fault:
            raise self.list_fault
        return [self.emoji(name) for name in self.names]

    async def create_application_emoji(self, *, name, image):
        assert not self.uploading
        self.uploading = True
        await asyncio.sleep(0)
        self.uploading = False
        if name in self.refusals:
            raise self.refusals.pop(name)
        self.names.append(name)
        self.images[name] = image
        if name in self.lost_answers:
            raise self.lost_answers.pop(name)
        return self.emoji(name)

    def emoji(self, name):
        return discord.PartialEmoji(name=name, id=100 + self.names.index(name))


def test_cards_are_text_until_the_faces_are_loaded():
    faces = CardFaces()
    assert (faces.ready, faces.text("TH"), faces.text(None)) == (False, "10♥️", "🎴")


async def test_a_first_start_uploads_each_face_under_its_own_name():
    application, faces = Application(), CardFaces()
    assert await faces.load(application, upload=True)
    assert faces.ready
    assert application.images == {name: (FACES / f"{name}.png").read_bytes() for name in NAMES}
    assert (faces.text("AS"), faces.text(None)) == ("<:card_AS:100>", "<:card_back:152>")


async def test_only_the_missing_faces_are_uploaded():
    application = Application(["lobby", *NAMES[:50]])
    assert await CardFaces().load(application, upload=True)
    assert list(application.images) == NAMES[50:]


async def test_a_process_that_does_not_upload_shows_text_until_the_last_face_is_there():
    application, faces = Application(NAMES[:-1]), CardFaces()
    assert not await faces.load(application, upload=False)
    assert (application.images, faces.text("AS")) == ({}, "A♠️")
    application.names.append(NAMES[-1])
    assert await faces.load(application, upload=False)
    assert faces.text("AS") == "<:card_AS:100>"


@pytest.mark.parametrize("fault", FAULTS, ids=repr)
async def test_a_failed_upload_logs_one_line_and_the_next_load_goes_on_from_there(fault, caplog):
    application, faces = Application(), CardFaces()
    application.refusals["card_5H"] = fault
    assert not await faces.load(application, upload=True)
    assert (faces.ready, faces.text("AS")) == (False, "A♠️")
    (warning,) = [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert len(warning.getMessage().splitlines()) == 1
    assert not warning.getMessage().endswith(": ")
    assert await faces.load(application, upload=True)
    assert application.names == NAMES


@pytest.mark.parametrize("fault", FAULTS, ids=repr)
async def test_an_upload_whose_answer_is_lost_is_not_sent_again(fault):
    application = Application()
    application.lost_answers["card_5H"] = fault
    assert await CardFaces().load(application, upload=True)
    assert application.names == NAMES


async def test_nothing_is_uploaded_when_the_list_cannot_be_read():
    application = Application()
    application.list_fault = answer(500, "Internal error")
    assert not await CardFaces().load(application, upload=True)
    assert application.names == []


async def test_every_face_pastes_back_as_its_card():
    faces = CardFaces()
    await faces.load(Application(NAMES), upload=False)
    assert read_cards(" ".join(map(faces.text, PACK))) == PACK


def test_the_images_are_all_different_and_of_the_size_that_discord_asks_for():
    files = {path.stem: path.read_bytes() for path in FACES.iterdir()}
    assert sorted(files) == sorted(NAMES)
    assert len(set(files.values())) == 53
    for data in files.values():
        assert len(data) < 8_000
        assert Image.open(io.BytesIO(data)).size == (128, 128)


def test_the_shipped_images_are_what_the_script_draws():
    for name, drawn in runpy.run_path(ROOT / "scripts" / "draw_cards.py")["draw_all"]().items():
        with Image.open(FACES / f"{name}.png") as shipped:
            difference = ImageChops.difference(drawn, shipped.convert("RGBA"))
        # The files have a palette, which moves some colours a little.
        assert max(most for _, most in difference.getextrema()) < 64, name
