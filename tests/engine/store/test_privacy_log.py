import stat

from engine.store.privacy_log import Entry, PrivacyLog
from tests.support.reference import FIXTURES

BREAK, LONGER, DELETION = (
    Entry("exclusion", "key", "a", 10),
    Entry("exclusion", "key", "a", 30),
    Entry("deletion", "key", "b", 20),
)


def test_only_the_latest_entries_hold_and_are_kept_only_until_they_expire(tmp_path):
    log = PrivacyLog(tmp_path / "not made yet", 1)
    assert log.in_force("key", 0) == []
    log.add(LONGER, BREAK, DELETION)
    (log.path / ".DS_Store").touch()
    assert set(log.in_force("key", 0)) == {LONGER, DELETION}
    assert log.in_force("another", 0) == []
    PrivacyLog(tmp_path / "not made yet", 2).purge(20)
    assert {file.name for file in log.path.iterdir()} == {"exclusion-key-a-30.0", ".DS_Store"}
    assert stat.S_IMODE(log.path.stat().st_mode) == 0o700


def test_the_saved_folder_is_read_as_it_was_written():
    entries = PrivacyLog(FIXTURES, 10**18).in_force("5d1c0e7a9b3f2468", 0)
    assert [(entry.kind, entry.digest[:8], entry.until) for entry in entries] == [
        ("exclusion", "87428fc5", 1_800_619_200.5),
        ("deletion", "02638299", 1_831_550_400),
        ("unknown", "a3a5e715", 1_831_550_401.25),
    ]
