"""Know a poker site's hand histories by the lines that begin them."""

import re

from engine.text.errors import CommandError

POKERSTARS = re.compile(
    r"PokerStars(?:[ \xa0]++(?:Zoom|Home|Game|Hand)){1,4}[ \xa0]++#(?P<number>\d{1,30}):",
    re.IGNORECASE,
)

_OTHERS = {
    "GGPoker": r"Poker Hand #\w+:",
    "888poker": r"#Game No ?:|\*{5} (?:888|Pacific|Cassava|LuckyAce|Snap)",
    "partypoker": r"\*{5} Hand History for Game|Game #\d+ starts\.",
    "Winamax": "Winamax Poker - ",
    "Full Tilt": r"Full ?Tilt ?Poker(?:\.\w+)? (?:Game|Hand) #",
    "iPoker": r"(?:<\?xml.{0,80}>)?<session sessioncode=|GAME #\d+:? .{0,40}(?:Texas|Omaha)",
    "Ignition": r"(?:Ignition|Bovada|Bodog)(?:\.\w+| UK| Canada)? Hand #",
    "the Winning Poker Network": r"Game started at: |(?:Game )?Hand #\d+ - ",
    "Ongame": r"\*{5} History for hand",
    "Absolute Poker": r"Stage #\w+:",
    "Merge": r"<description type=",
    "Microgaming": r"<Game (?:hhversion|id)=",
    "Betfair": r"\*{5} Betfair Poker",
}
# Many smaller rooms copy PokerStars' first line, with their own name.
_IMITATOR = r"(?!PokerStars)(?P<name>(?:[A-Z][\w.]{1,20} ){1,4})(?:Hand|Game) #\w+:"
OTHER_SITE = re.compile(
    f"^[ \t]*+(?:{'|'.join(f'({start})' for start in _OTHERS.values())}|{_IMITATOR})",
    re.IGNORECASE | re.MULTILINE,
)


def refuse_other_site(text: str) -> None:
    if found := OTHER_SITE.search(text):
        sites = (site for site, hit in zip(_OTHERS, found.groups(), strict=False) if hit)
        site = next(sites, None) or found["name"].strip()
        raise CommandError(
            f"This is a hand history from another site, {site}. "
            "Only PokerStars' text and PHH can be read."
        )
