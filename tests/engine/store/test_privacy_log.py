import stat

from engine.store.privacy_log import Entry, PrivacyLog
from tests.support.reference import FIXTURES

BREAK, LONGER, DELETION = (
    Entry("exclusion", "a", 10),
    Entry("exclusion", "a", 30),
    Entry("deletion", "b", 20),
)


def test_only_the_latest_entries_are_kept_and_only_until_they_expire(tmp_path):
    log = PrivacyLog(tmp_path / "not made yet")
    assert log.in_force(0) == []
    for entry in (LONGER, BREAK, DELETION):
        log.append(entry)
    assert set(log.in_force(0)) == {LONGER, DELETION}
    log.purge(20)
    assert log.path.read_text() == '{"kind":"exclusion","digest":"a","until":30.0}\n'
    assert stat.S_IMODE(log.path.stat().st_mode) == 0o600


def test_a_line_that_a_power_cut_tore_costs_no_other(tmp_path, caplog):
    log = PrivacyLog(tmp_path)
    log.append(BREAK)
    with log.path.open("ab") as file:
        file.write(b'{"kind":"dele\xff')
    log.append(DELETION)
    assert (log.in_force(0), "damaged" in caplog.text) == ([BREAK, DELETION], True)


def test_the_saved_file_is_read_as_it_was_written():
    entries = PrivacyLog(FIXTURES).in_force(0)
    assert [(entry.kind, entry.digest[:8], entry.until) for entry in entries] == [
        ("exclusion", "87428fc5", 1_800_619_200.5),
        ("deletion", "02638299", 1_831_550_400),
    ]
