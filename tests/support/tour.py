"""Every command and game, played once through the simulator, and all that the members saw."""

from engine.coach.drills.screens import KIND_NAMES
from engine.text.languages import language_for
from tests.support.recorder import Recorder


class Tour(Recorder):
    def __init__(self, server):
        super().__init__(server)
        self.ann, self.bob, self.cat = map(server.member, ("Ann", "Bob", "Cat"))
        self.manager = server.member("Manager", manager=True)

    async def take(self):
        for part in (
            *(self._newcomer, self._simple, self._classroom, self._casino, self._shared_casino),
            *(self._showdown, self._holdem, self._computers, self._records, self._mistakes),
            *(self._settings, self._privacy, self._proofs, self._late_clicks, self._side_pots),
            *(self._short_of_chips, self._more_mistakes, self._hosting, self._early_moves),
            *(self._help, self._tournament, self._seasons, self._waiting_list, self._league),
            *(self._moderating, self._study, self._omaha, self._group),
        ):
            self._channel = self.server.new_channel()
            await part()
            await self._close_tables()
        return self.seen

    async def _close_tables(self):
        for _ in range(8):
            await self.server.wait(1000)

    async def _newcomer(self):
        for command in ("help", "stats", "leaderboard", "history", "verify", "chips"):
            await self.run(self.ann, command)
        await self.run(self.ann, "daily")
        await self.run(self.ann, "daily")

    async def _simple(self):
        self.server.deal("TS 2H 3D 9C 8D", "AS AH", "AS KH", "TS 9H TD 4C 5S", "TS 5H 6D AS AH")
        self.server.deal("9S 4H TD 8C")
        table = await self.run(self.ann, "blackjack")
        await self.press(self.bob, table, "hit")
        await self.press(self.ann, table, "hint", "hit", "stand", "review")
        await self.run(self.ann, "stats")
        await self.press(self.ann, table, "again", "again", "again")
        await self.wait(601)
        await self.press(self.ann, table, "again", "hit", "cut=good luck!", "again")
        table = await self.run(self.ann, "poker")
        await self.press(self.ann, table, "shuffle", "shuffle", "stand")
        await self.run(self.ann, "verify")

    async def _classroom(self):
        table = await self.run(self.ann, "blackjack", rules="classroom")
        await self.press(self.ann, table, "hint", "hit", "hit", "review", "again", "stand")
        await self.run(self.ann, "verify")
        await self.wait(601)
        self.server.deal("5S 6H 2D 3C 9S 7D 4H")
        options = {"rules": "classroom", "deck": "shuffled", "seats": 2, "dealer": self.cat}
        table = await self.run(self.ann, "blackjack", **options)
        await self.press(self.bob, table, "cut", "join", "cut=mine")
        await self.press(self.cat, table, "leave", "accept")
        await self.press(self.bob, table, "start", "hit")
        await self.press(self.ann, table, "shuffle", "stand")
        await self.wait(61)
        await self.press(self.cat, table, "stand", "cut=and mine", "again")
        await self.run(self.cat, "verify")
        await self.wait(1801)

    async def _casino(self):
        self.server.deal("8S TH 8D 8H 3C KC 9C", "AS AH 6S 7H TD", "TS AH 9S KH", "AS 5H KS 9H")
        self.server.deal("TS 9H 6S 9D", "TS 6H 8S TD 9C")
        table = await self.run(self.ann, "blackjack", bet="100")
        await self.press(self.ann, table, "hint", "split", "double", "hit", "review", "again")
        await self.press(self.ann, table, "hint", "insure", "hint", "stand", "review")
        ambiguous = f"rebet=1{language_for(self.server.locale).decimal_mark}000"
        await self.press(self.ann, table, "rebet=lots", ambiguous, "rebet=5", "rebet=9k")
        await self.press(self.ann, table, "rebet=11", "insure", "again", "again", "surrender")
        await self.press(self.ann, table, "again", "stand")
        await self.run(self.ann, "chips")
        self.server.deal("TS 9H 8S 9D")
        await self.press(self.bob, await self.run(self.bob, "blackjack", rules="casino"), "stand")

    async def _shared_casino(self):
        self.server.deal("TS 9S AH KS 7S 8H")
        table = await self.run(self.bob, "blackjack", bet="all", seats=3)
        await self.press(self.cat, table, "start", "join=half")
        await self.press(self.bob, table, "start")
        await self.press(self.bob, table, "decline")
        await self.press(self.cat, table, "leave", "hit")
        await self.press(self.bob, table, "stand", "again", "leave")

    async def _showdown(self):
        self.server.deal("KS KH 2D 3C 4H AS AH 5D 6C 7H", "KS KH 2D 3C 4H KD KC 5D 6C 7H")
        self.server.deal("2S 3S 4S 5S 6S 9H 9D 9C 4H 4D")
        await self.run(self.ann, "poker")
        table = await self.run(self.ann, "poker", opponent=self.bob, ranking="standard")
        await self.press(self.bob, table, "accept", "again")
        await self.wait(21)
        await self.press(self.ann, table, "accept", "again")
        await self.press(self.bob, table, "decline")
        await self.run(self.ann, "compare", black="2H 7H 3H 5H JH", white="2C 3H 4S 8C KH")
        hands = {"black": "AS KS QS JS TS", "white": "2C 2H 4S 4C KH", "ranking": "category"}
        await self.run(self.ann, "compare", **hands)

    async def _holdem(self):
        ann, bob, cat = self.ann, self.bob, self.cat
        self.server.deal("QS QD AH KH 9C 9D 2H 7H QC 4S 3H")
        table = await self.run(ann, "poker", buyin="300")
        await self.press(bob, table, "cards", "join")
        await self.press(cat, table, "join")
        await self.tap(cat, "more", "cut=deep")
        await self.tap(ann, "start", "more", "hint", "raise=2", "raise=+1", "raise=pot")
        await self.tap(bob, "call")
        await self.wait(21)
        await self.tap(cat, "time", "call")
        await self.tap(bob, "fold", "less", "raise-half")
        await self.press(cat, table, "cards")
        await self.tap(cat, "more", "hint", "raise-min")
        await self.tap(ann, "fold", "more", "rebuy", "more", "leave", "less")
        await self.tap_unseen(ann, "hint", "rebuy", "phh")
        await self.tap(bob, "allin", "!allin", "more", "leave")
        await self.tap(cat, "call", "!call")
        await self.run_out()
        await self.tap(cat, "more", "phh", "results", "hands", "less")
        await self.tap(bob, "rebuy")
        await self.wait(9)
        await self.tap(ann, "more", "show", "more", "commitments", "less", "more", "sit-out")
        await self.wait(61)
        await self.tap(ann, "more", "leave", "!leave")
        await self.run(cat, "verify")
        await self.run(cat, "history")
        for seconds in (61, 61, 601):
            await self.wait(seconds)

    async def _computers(self):
        ann = self.ann.in_dm
        await self.run(ann, "poker", computers=4)
        await self.tap(ann, "fold", "next", "allin", "!allin", "more", "leave")

    async def _records(self):
        await self.run(self.bob, "stats", member=self.ann)
        await self.run(self.ann, "chips")
        board = await self.run(self.ann, "leaderboard")
        await self.run(self.ann, "leaderboard", by="wins")
        await self.press(self.bob, board, f"wins:1:{self.ann.id}")
        page = await self.run(self.ann, "history")
        for back in range(1, 20):
            await self.press(self.ann, page, f"page:{back}")
        await self.press(self.ann, page, "biggest:19", "page:19")
        await self.run(self.ann, "verify", round=9999)

    async def _mistakes(self):
        ann, alone = self.ann, self.ann.in_dm
        await self.run(ann, "blackjack", rules="simple", bet="10")
        await self.run(ann, "poker", game="holdem", ranking="standard")
        await self.run(ann, "poker", computers=2, buyin="500")
        await self.run(ann, "poker", buyin="199.5")
        await self.run(ann, "poker", opponent=ann)
        await self.run(
            ann, "blackjack", rules="classroom", dealer=self.server.member("B", bot=True)
        )
        await self.run(alone, "blackjack", seats=2)
        await self.run(alone, "poker", game="holdem")
        for black in ("2H 3D 5S 9C 1X", "2H 3D", "2H 2H 5S 9C KD", "🎴", "White: 2H Black: 3D"):
            await self.run(ann, "compare", black=black, white="2C 3H 4S 8C AH")

    async def _moderating(self):
        manager, ann, bob = self.manager, self.ann, self.bob
        await self.run(bob, "moderate log")
        await self.run(manager, "settings grant", member=bob, amount="500")
        await self.run(manager, "moderate take", member=bob, amount="1m")
        await self.run(manager, "moderate take", member=bob, amount="100")
        for _ in range(2):
            await self.run(manager, "moderate bar", member=bob)
        for command in ("daily", "chips", "leaderboard"):
            await self.run(bob, command)
        await self.run(manager, "moderate ledger", member=bob)
        for _ in range(2):
            await self.run(manager, "moderate unbar", member=bob)
        await self.run(manager, "settings change", min_account_days=3650)
        await self.run(ann, "daily")
        await self.run(manager, "moderate log")
        await self.run(manager, "settings change", min_account_days=0)

    async def _settings(self):
        manager = self.manager
        await self.run(manager, "settings show")
        await self.run(manager, "settings grant", member=self.bob, amount="1")
        await self.run(manager, "settings reset", member=self.bob)
        await self.run(manager, "settings change")
        await self.run(manager, "settings change", min_bet=500, max_bet=20)
        await self.run(manager, "settings change", chips=False, hints=False, hits_soft_17=True)
        await self.run(self.bob, "daily")
        await self.run(manager, "settings channels", add=self.server.channel)
        await self.run(self.bob, "blackjack")
        await self.run(manager, "settings channels", remove=self._channel)
        await self.run(manager, "settings channels", anywhere=True)
        await self.run(manager, "settings change", chips=True, hints=True)
        await self.run(self.bob, "chips")

    async def _privacy(self):
        menu = await self.run(self.cat, "privacy")
        await self.press(self.cat, menu, "download", "break", "7", "7")
        await self.run(self.cat, "blackjack", bet="10")
        await self.run(self.cat, "chips")
        table = await self.run(self.cat, "poker", opponent=self.bob)
        await self.press(self.bob, table, "accept")
        await self.press(self.cat, await self.run(self.cat, "privacy"), "delete", "erase")
        await self.wait(5)

    async def _proofs(self):
        """No card is chosen here, so every proof holds."""
        ann, bob = self.ann, self.bob
        table = await self.run(ann, "poker", ranking="interview")
        for moves in ((), ("again",), ("cut=once", "again")):
            await self.press(ann, table, *moves)
            await self.run(ann, "verify")
        table = await self.run(ann, "poker", opponent=bob)
        await self.press(bob, table, "cut=his")
        await self.press(ann, table, "cut= ", "cut=hers")
        await self.press(bob, table, "accept")
        await self.run(bob, "verify")
        table = await self.run(ann, "blackjack", rules="classroom", deck="shuffled")
        await self.press(ann, table, "shuffle", "hit")
        for _ in range(12):  # which leaves too few cards for another deal
            while (first := table.custom_ids[0]).endswith(":hit"):
                await ann.click(table, first.replace(":hit", ":stand"))
            await ann.click(table, first)
        await self.press(ann, table, "stand", "stand")
        await self._close_tables()
        await self.run(ann, "verify")

    async def _late_clicks(self):
        self.server.deal("2S 3H 4D TC 9C 8D")
        table = await self.run(self.ann, "blackjack")
        hit = table.custom_ids[0]
        await self.press(self.ann, table, "stand")
        await self.press_id(self.ann, table, hit)
        await self.press(self.ann, table, "review")
        await self.press_id(self.ann, table, "unknown")
        await self._close_tables()
        await self.press_id(self.ann, table, hit)

    async def _side_pots(self):
        ann, bob, dan = self.ann, self.bob, self.server.member("Dan")
        self.server.deal("2S 7D 3S 8D 4S 9D", "AH KH QH KC QD KS 2C 3D 8H 9S KD")
        table = await self.run(ann, "poker", game="holdem")
        await self.press(bob, table, "join", "join")
        await self.press(dan, table, "join")
        await self.press(ann, table, "start")
        await self.tap(ann, "raise=lots", "raise=100k", "raise=100")
        await self.tap(bob, "call")
        await self.tap(dan, "fold")
        await self.tap(bob, "more", "hint", "raise=50")
        await self.tap(ann, "fold")
        await self.tap_unseen(bob, "rebuy")
        await self.wait(5)
        for member in (bob, dan, ann):
            await self.tap(member, "allin", "!allin")
        await self.tap(ann, "more", "rankings", "guide", "less")
        await self.run_out()

    async def _waiting_list(self):
        await self.run(self.ann, "poker", computers=7)
        await self.tap(self.ann, "fold", "more", "sit-out-at-blind", "more", "host", "invite")
        await self.press(self.bob, await self.run(self.bob, "poker", game="holdem"), "join")
        question = await self.run(self.cat, "poker", game="holdem")
        await self._note("[New table]", lambda: self.cat.click(question, question.custom_ids[-1]))
        await self.tap(self.ann, "more", "host", "removing", "remove-Owl")
        await self.run(self.ann, "blackjack", bet="10")

    async def _short_of_chips(self):
        eve = self.server.member("Eve")
        self.server.deal("6S TH 5S TD TC 9C")
        table = await self.run(eve, "blackjack", bet="995")
        await self.press(eve, table, "hint")
        await self.press_id(eve, table, table.custom_ids[0].replace(":hit", ":double"))
        await self.press(eve, table, "stand", "again")
        await self.run(eve, "poker", buyin="200")

    async def _more_mistakes(self):
        ann, manager, bot = self.ann, self.manager, self.server.member("C", bot=True)
        await self.run(ann, "blackjack", rules="classroom", dealer=ann)
        await self.run(ann, "poker", opponent=bot)
        await self.run(ann, "blackjack", bet="9" * 30)
        await self.run(ann, "compare", black="Black: 2H", white="Black: 3D")
        await self.run(manager, "settings grant", member=bot, amount="1")
        await self.run(manager, "settings grant", member=ann, amount="0")
        await self.run(manager, "settings channels")
        table = await self.run(ann, "blackjack", rules="classroom", dealer=self.bob)
        await self.press(ann, table, "accept")
        await self.wait(1801)

    async def _hosting(self):
        ann, bob = self.ann, self.bob
        for blinds in ("1/2/3", "10/5", "1"):
            await self.run(ann, "poker", blinds=blinds)
        await self.run(ann, "poker", computers=1, blinds="10-20", clock=30)
        await self.run(ann, "poker")
        await self.tap(ann, "more", "host", "invite")
        *_, table = self.server.public_in(self._channel)
        await self.press(bob, table, "join")
        await self.tap_unseen(bob, "host")
        for control in ("add-computer", "blinds=50", "lock", "pause"):
            await self.tap(ann, "more", "host", control)
        await self.press(self.manager, table, "join", "cards")
        await self.tap(ann, "resume", "more", "host", "removing", "remove", "!remove")
        await self.press(bob, table, "join")
        await self.tap(ann, "more", "host", "end", "!end", "more", "host", "fold")
        await self.press(bob, table, "hands")

    async def _early_moves(self):
        ann, bob, dan = self.ann, self.bob, self.server.member("Dan")
        table = await self.run(ann, "poker", game="holdem")
        await self.press(bob, table, "join")
        await self.press(self.server.member("Eve"), table, "join", "start")
        await self.press(dan, table, "join")
        await self.tap(dan, "post", "more", "sit-out")
        await self.tap(bob, "early-call", "undo", "early-call-any")
        await self.tap(ann, "call")

    async def _help(self):
        menu = await self.run(self.ann, "help")
        for page in [custom_id.rpartition(":")[2] for custom_id in menu.custom_ids]:
            await self.press(self.ann, menu, page, "menu")

    async def _tournament(self):
        ann, bob, manager = self.ann, self.bob, self.manager
        for starts in ("8", "1 month"):
            await self.run(ann, "tournament", starts=starts)
        await self.press(ann, await self.run(ann, "tournament", starts="2h", computers=7), "host")
        await self.tap(ann, "removing", "less", "more", "host", "cancel", "!cancel")
        lobby = await self.run(ann, "tournament", buyin="10", late=1, speed="turbo")
        others = [self.server.member("Dan") for _ in range(7)]
        for member in (bob, *others):
            await self.press(member, lobby, "join")
        await self.press(ann, lobby, "start")
        await self.tap(bob, "more", "standings", "less", "more", "watch", "less", "more")
        await self.tap(bob, "forfeit")
        await self.press(manager, lobby, "cards")
        await self.tap(manager, "more", "host", "pause", "resume")
        members = [member.at(self._channel) for member in (ann, bob, *others)]
        await self.press(self.cat, lobby, "watch")
        await self.wait(11)
        while lobby.offers("cards"):
            for member in members:
                if member.seat.offers("allin"):
                    await self.tap(member, "allin", "!allin")
                elif member.seat.offers("call"):
                    await self.tap(member, "call")
            await self.wait(9)
        await self.run(ann, "stats")
        await self.run(ann, "history")
        await self.run(ann, "leaderboard", by="tournaments")

    async def _league(self):
        ann, bob, manager = self.ann, self.bob, self.manager
        await self.run(ann, "league standings")
        await self.run(ann, "league skip")
        await self.run(
            manager, "league start", name="Ann", when="Friday 20:00 UTC", events=True, late=1
        )
        await self.run(manager, "league skip")
        await self.wait(2)
        await self.run(manager, "league change", when="Tuesday 20:00 UTC", buyin="10", late=0)
        for _ in range(30):
            await self.wait(12 * 60 * 60)
            if (lobby := self.server.public_in(self._channel)[-1]).offers("join"):
                break
        for member in (ann, bob):
            await self.press(member, lobby, "join")
        await self.press(manager, lobby, "host")
        await self.tap(manager, "move=1m")
        for seconds in (61, 61):
            await self.wait(seconds)
        await self.tap(ann, "more", "sit-out")
        await self.tap(bob, "more", "forfeit", "!forfeit")
        await self.wait(31)
        await self.run(ann, "league standings")
        question = await self.run(manager, "league end")
        await self._note("[End]", lambda: manager.click(question, question.custom_ids[0]))
        for _ in range(4):
            await self.wait(6)

    async def _study(self):
        ann, bob = self.ann, self.bob
        for kind in KIND_NAMES:
            drill = await self.run(ann, "train", kind=kind)
            for at in (0, -1):
                await self.press(ann, drill, drill.custom_ids[at].rpartition(":")[2], "deal")
        await self.press_id(ann, drill, "train:all:1:fold")
        await self.press_id(ann, drill, "train:all:record")
        for member, at in ((ann, 0), (bob, 1)):
            puzzle = await self.run(member, "puzzle")
            move = puzzle.custom_ids[at].rpartition(":")[2]
            await self.press(member, puzzle, move, "share", "share")
        self.server.deal("AS AH 7C 2D KS KH 9D 4C 3S")
        table = await self.run(ann, "poker", game="holdem")
        await self.press(bob, table, "join")
        await self.tap(ann, "start", "raise-pot")
        await self.tap(bob, "allin", "!allin")
        await self.tap(ann, "call", "!call")
        await self.run_out()
        await self.tap(ann, "more", "host", "end", "!end")
        await self.wait(2)
        for member in (ann, bob):
            await self.press(member, self.server.public_in(self._channel)[-1], "review-night")

    async def _omaha(self):
        ann, bob = self.ann, self.bob
        table = await self.run(ann, "poker", game="omaha")
        await self.press(bob, table, "join")
        await self.tap(ann, "start", "guide", "less", "more", "hint", "raise=500", "raise-pot")
        await self.tap(bob, "call", "check")
        await self.tap(ann, "raise-pot")
        await self.tap(bob, "fold", "more", "review")
        await self.run(ann, "stats")

    async def _group(self):
        group = self.server.new_group_dm()
        self._channel = group
        ann = self.ann.at(group)
        for command in ("help", "stats"):
            await self.run(ann, command)
        await self.run(ann, "tournament", starts="2h")
        await self.run(ann, "blackjack", bet="10")

    async def _seasons(self):
        ann, bob, manager = self.ann, self.bob, self.manager
        await self.run(ann, "leaderboard", by="winners")
        await self.run(manager, "settings end_season")
        await self.run(manager, "settings change", seasons="monthly", daily_chips=0)
        await self.run(bob, "daily")
        for by in ("week", "season"):
            await self.run(ann, "leaderboard", by=by)
        await self.run(manager, "tournament", buyin="10", starts="1d")
        self.server.deal("TS TH KS 8H")
        table = await self.run(ann, "blackjack", bet="10")
        await self.press(manager, await self.run(manager, "settings end_season"), "keep")
        await self.press(manager, await self.run(manager, "settings end_season"), "end:1")
        await self.wait(2)
        await self.run(manager, "settings end_season")
        await self.press(ann, table, "stand")
        await self.wait(7)
        await self.run(ann, "chips")
        for by in ("season", "winners"):
            await self.run(bob, "leaderboard", by=by)
