from printkit.event.journal import ARRIVALS, Entry
from printkit.live import entries
from tests.support.ludium import Convention


def test_a_floor_entry_and_its_undo_are_saved_with_no_scoring(tmp_path, local_desk):
    desk = local_desk(Convention(tmp_path))
    before = desk.live.refresh()
    [tick] = desk.save(Entry(table=ARRIVALS, row={"Code": "O1"})).entries
    assert desk.save(entries.undo(tick)).ok
    after = desk.live.refresh()
    assert after.game is before.game
    assert (len(before.entries), len(after.entries)) == (0, 2)
