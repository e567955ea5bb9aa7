"""A copy of an event in plain spreadsheets, with the desk's entries written into them."""

import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from printkit.commands.flatten import flattened
from printkit.commands.opening import open_game, planning
from printkit.decoding import decode
from printkit.event import acknowledged
from printkit.event.contents import event_files, without_folders
from printkit.event.folder import STORED_ANSWERS
from printkit.event.plan import Changes, Plan
from printkit.event.records import wrap
from printkit.event.repeats import LIKE_LINES
from printkit.event.settings import FILE
from printkit.games.base import Game
from printkit.problems import NOWHERE, Place, Problem, Refusal, for_any_rows
from printkit.sheets.files import is_litter

_THE_DESKS_OWN = ("records/desk", acknowledged.FILE, "secret/desk-keys.json")


def export_event(plan: Plan, new: Path) -> None:
    if new.exists() and (not new.is_dir() or not all(map(is_litter, new.iterdir()))):
        raise Refusal(Place(str(new)), "this is already there. Choose a name for a new folder.")
    if new.resolve().is_relative_to(plan.folder.resolve()):
        raise Refusal(Place(str(new)), "this is inside the event. Choose a folder beside it.")
    game = open_game(plan)
    game.read()
    paths = event_files(game.event)
    files = flattened(
        game, {n: p.read_bytes() for n, p in paths if not n.startswith(_THE_DESKS_OWN)}
    )
    if not plan.ok:
        raise Refusal
    files[FILE] = without_folders(decode(files[FILE], FILE)).encode()
    answers = for_any_rows(plan.problems.answers)
    results, questions = _score_copy(_with_answers(files, answers))
    # Like lines that were each meant at the desk have become typed lines, which are in doubt.
    if meant := {one.question_id: "both" for one in questions if one.kind == LIKE_LINES}:
        answers |= meant
        results, _ = _score_copy(_with_answers(files, answers))
    files = _with_answers(files, answers)
    # The settings come last, so that the folder is an event only once it is whole.
    files[FILE] = files.pop(FILE)
    if results != _results(game):
        message = "plain spreadsheets would not score the same as this event does."
        raise Refusal(NOWHERE, f"{message} Copy the whole folder instead, journal and all.")
    plan.changes = Changes(once={new / name: content for name, content in files.items()})
    plan.messages.append("The copy scores the same, and holds the event's secrets too.")
    plan.next_step = f"print from {new} as from any event. Its output folder starts empty."


def _results(game: Game) -> object:
    """Return None if the game has no scoring, or the event has errors."""
    with suppress(Refusal):
        return game.results()
    return None


def _with_answers(files: dict[str, bytes], answers: Mapping[str, str]) -> dict[str, bytes]:
    return {**files, f"records/{STORED_ANSWERS}.json": wrap(answers)} if answers else files


def _score_copy(files: Mapping[str, bytes]) -> tuple[object, list[Problem]]:
    """Return the results, or the problems if the copy cannot be opened, and the open questions."""
    with tempfile.TemporaryDirectory() as scratch, planning(scratch) as plan:
        for name, content in files.items():
            path = Path(scratch, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return _results(open_game(plan)), plan.problems.questions
    return plan.problems, []
