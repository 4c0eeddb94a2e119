from engine.store import history, leaderboard, stats
from engine.store.members import Member
from engine.store.schema import DAY
from engine.tables import past_rounds
from tests.support.backend import (
    ANN,
    BOB,
    GUILD,
    LOSING,
    NOON,
    OTHER_SERVER,
    TIED,
    WINNING,
)


def test_statistics_count_rounds_streaks_and_staked_chips_by_game_and_server(backend):
    for top in (WINNING, TIED, WINNING, WINNING, LOSING, WINNING):
        backend.casino_round(ANN, top)
    backend.casino_round(ANN, LOSING, bet=None)
    backend.casino_round(ANN, LOSING, place=OTHER_SERVER)
    backend.open(ANN, "showdown")
    records = {record.game: record for record in backend.run(stats.records, GUILD, ANN.user_id)}
    assert records.keys() == {"casino", "showdown"}
    assert records["casino"] == stats.Record("casino", 4, 2, 1, best_streak=3, net=300)


def test_history_pages_from_the_newest(backend):
    for top in (WINNING, TIED, LOSING):
        backend.casino_round(ANN, top)
    backend.casino_round(ANN, WINNING, place=OTHER_SERVER)
    backend.casino_round(BOB, WINNING)
    pages = [backend.run(past_rounds.recent, GUILD, ANN.user_id, 2, skip) for skip in (0, 2)]
    assert [[played.result.net for played in page] for page in pages] == [[-100, 0], [100]]
    assert backend.run(history.count, GUILD, ANN.user_id) == 3
    assert backend.run(past_rounds.find, ANN.user_id, pages[1][0].id) == pages[1][0]


def test_a_proof_holds_and_keeps_the_next_rounds_seed_back(backend):
    table = backend.open(ANN, "showdown")
    ((proof,),) = (played.proofs for played in backend.run(past_rounds.everywhere, ANN.user_id))
    assert proof.mismatch() is None
    assert proof.seed != backend.load(table).game.next_deck.seed


def test_a_classroom_deck_is_withheld_until_it_runs_out_or_its_table_goes(backend):
    table = backend.open(ANN, "classroom", deck="shuffled")
    first = backend.load(table).game.round.deck.seed
    proved = set()
    while not proved:
        game = backend.load(table).game
        table = backend.press(table, ANN, "stand" if game.phase == "playing" else "again")
        rounds = backend.run(past_rounds.everywhere, ANN.user_id)
        proved = {proof.seed for played in rounds for proof in played.proofs}
    assert proved == {first} != {backend.load(table).game.round.deck.seed}
    backend.run_out_the_clocks()
    assert all(
        p.proofs and not p.withheld for p in backend.run(past_rounds.everywhere, ANN.user_id)
    )


def test_old_rounds_are_purged_in_portions_and_statistics_stay(backend):
    backend.casino_round(ANN, LOSING)
    columns = "user_id, guild_id, table_id, at, round"
    for _ in range(10):
        backend.sql(f"INSERT INTO history ({columns}) SELECT {columns} FROM history")
    backend.now += 2 * DAY
    backend.casino_round(ANN, WINNING)
    assert [backend.run(history.purge, NOON + DAY) for _ in range(2)] == [True, False]
    assert [played.at for played in backend.run(past_rounds.everywhere, ANN.user_id)] == [
        backend.now
    ]
    assert backend.run(stats.records, GUILD, ANN.user_id)[0].lost == 1


def test_a_damaged_round_does_not_hide_the_others(backend):
    backend.casino_round(ANN, LOSING)
    backend.sql("UPDATE history SET round = substr(round, 2)")
    backend.casino_round(ANN, WINNING)
    assert [played.result.net for played in backend.run(past_rounds.everywhere, ANN.user_id)] == [
        100
    ]


def test_equal_scores_share_a_rank_across_pages(backend):
    grants = [900, 800, 800, *[500] * 9, 400, 300, *[0] * 9]
    for number, chips in enumerate(grants, 1):
        backend.grant(member := Member(number, f"player{number}"), chips)
        backend.casino_round(member, TIED)
    backend.casino_round(ANN, WINNING, place=OTHER_SERVER)
    pages = [backend.do(leaderboard.page, GUILD, "chips", number, 13) for number in (0, 2, 99)]
    standings = [standing for page in pages for standing in page.standings]
    assert [(page.number, page.pages) for page in pages] == [(1, 3), (2, 3), (3, 3)]
    assert [standing.rank for standing in standings] == [1, 2, 2, *[4] * 9, 13, 14, *[15] * 9]
    assert [standing.score - 1000 for standing in standings] == grants
    assert len({standing.user_id for standing in standings}) == len(grants)
    assert {page.own for page in pages} == {leaderboard.Standing(13, 13, "player13", 1400)}


def test_only_staked_wins_count_on_the_leaderboard(backend):
    for member, top, bet in ((ANN, WINNING, None), (ANN, TIED, "10"), (BOB, WINNING, "10")):
        backend.casino_round(member, top, bet)
    page = backend.do(leaderboard.page, GUILD, "wins", 1, ANN.user_id)
    assert [(each.name, each.score) for each in page.standings] == [(BOB.name, 1), (ANN.name, 0)]


def test_a_server_with_no_wallets_has_one_empty_page(backend):
    page = backend.do(leaderboard.page, GUILD, "chips", 1, 1)
    assert (page.number, page.pages, page.standings, page.own) == (1, 1, (), None)
