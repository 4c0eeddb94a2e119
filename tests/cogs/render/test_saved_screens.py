"""What members read is kept in tests/fixtures/screens.txt, so that a change of wording shows."""

import os

from tests.support.fits import check_it_fits
from tests.support.reference import FIXTURES
from tests.support.tour import Tour
from tests.support.transcript import transcript

SCREENS = FIXTURES / "screens.txt"


async def test_every_screen_fits_and_reads_as_it_is_saved(server):
    seen = await Tour(server).take()
    check_it_fits(seen)
    text = transcript(seen)
    if os.environ.get("SAVE_SCREENS"):
        SCREENS.write_text(text, encoding="utf-8")
    saved = SCREENS.read_text(encoding="utf-8")
    assert text == saved, "If the change is meant, run this test again with SAVE_SCREENS=1."
