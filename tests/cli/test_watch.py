import os
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from tests.support import pdf
from tests.support.cli import snapshot, write_files
from tests.support.decks import deck, svg
from tests.support.ludium import Convention


@contextmanager
def watching(*arguments):
    """Gives a function that gives what the command's next run says."""
    command = [sys.executable, "-m", "printkit", *arguments, "--watch"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env={**os.environ, "PYTHONUTF8": "1"}, **options) as process:
        lines = queue.Queue()
        threading.Thread(target=lambda: list(map(lines.put, process.stdout)), daemon=True).start()

        def next_report(patience=120):
            said = lines.get(timeout=patience)
            while "Watching for saved files" not in said:
                said += lines.get(timeout=120)
            return said

        try:
            yield next_report
        finally:
            process.terminate()


@pytest.fixture
def watched(tmp_path):
    game = Convention(tmp_path)
    with watching("score", game) as next_report:
        yield game, next_report


@pytest.mark.slow
def test_the_kit_is_printed_again_when_a_layout_or_its_art_is_saved(tmp_path):
    layout = 'background = "art/a.svg"\n[[box]]\nat = [5, 5, 50, 10]\ntext = "First"'
    files = {"layouts/own.toml": layout, "art/a.svg": svg('<circle r="9"/>')}
    deck(tmp_path, [{"Title": "Writ", "Layout": "own"}], files)
    with watching("kit", tmp_path, "--only", "cards") as next_report:
        assert "cards.pdf" in next_report()
        write_files(tmp_path, {"layouts/own.toml": layout.replace("First", "Second")})
        next_report()
        write_files(tmp_path, {"art/a.svg": "<svg"})
        assert "last good papers are still in place" in next_report()
        assert pdf.text(tmp_path / "output/public/cards.pdf") == "Second"
        with pytest.raises(queue.Empty):
            next_report(patience=2)


@pytest.mark.slow
def test_watch_rescores_on_each_save_and_survives_a_half_saved_file(watched):
    game, next_report = watched
    assert "No ballot has been entered" in next_report()
    game.vote(1, "O1 11 21, O2 11 21, E1 11 21")
    assert "Missing: Bob Elmley (E2)" in next_report()
    game.play(1)
    assert "Round 1 is final" in next_report()
    good = snapshot(game / "output")

    write_files(game, {"ballots/round-1/half.xlsx": b"PK\x03\x04 half"})
    said = next_report()
    assert "half.xlsx: error" in said
    assert "last good results are still in place" in said
    assert snapshot(game / "output") == good

    (game / "ballots/round-1/half.xlsx").unlink()
    game.log("1,ip,Oak,,,1,Style")
    assert "Oak 51 → 52" in next_report()
    with pytest.raises(queue.Empty):
        next_report(patience=2)

    write_files(game, {"log/second desk.csv": "Round,Action,District,Amount,Text\n1,ip,Oak,2,Wit"})
    assert "Oak 52 → 54" in next_report()
