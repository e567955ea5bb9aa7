"""What every copy of an event needs: a new folder, and a check that it scores the same."""

import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from printkit.commands.opening import open_game, planning
from printkit.event.folder import STORED_ANSWERS
from printkit.event.records import wrap
from printkit.games.base import Game
from printkit.problems import Place, Problem, Refusal
from printkit.sheets.files import is_litter


def check_new_folder(new: Path, original: Path) -> None:
    if new.exists() and (not new.is_dir() or not all(map(is_litter, new.iterdir()))):
        raise Refusal(Place(str(new)), "this is already there. Choose a name for a new folder.")
    if new.resolve().is_relative_to(original.resolve()):
        raise Refusal(Place(str(new)), "this is inside the event. Choose a folder beside it.")


def results_of(game: Game) -> object:
    """Return None if the game has no scoring, or the event has errors."""
    with suppress(Refusal):
        return game.results()
    return None


def with_answers(files: dict[str, bytes], answers: Mapping[str, str]) -> dict[str, bytes]:
    return {**files, f"records/{STORED_ANSWERS}.json": wrap(answers)} if answers else files


def score_copy(files: Mapping[str, bytes]) -> tuple[object, list[Problem]]:
    """Return the results, or the problems if the copy cannot be opened, and the open questions."""
    with tempfile.TemporaryDirectory() as scratch, planning(scratch) as plan:
        for name, content in files.items():
            path = Path(scratch, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return results_of(open_game(plan)), plan.problems.questions
    return plan.problems, []
