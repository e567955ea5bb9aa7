"""A copy of an event in plain spreadsheets, with the desk's entries written into them."""

from pathlib import Path

from printkit.commands.copies import check_new_folder, results_of, score_copy, with_answers
from printkit.commands.flatten import flattened
from printkit.commands.opening import open_game
from printkit.decoding import decode
from printkit.event import acknowledged
from printkit.event.contents import event_files, without_folders
from printkit.event.plan import PRINTED, Changes, Plan
from printkit.event.print_marks import PrintMarks
from printkit.event.records import wrap
from printkit.event.repeats import LIKE_LINES
from printkit.event.settings import FILE
from printkit.problems import NOWHERE, Refusal, for_any_rows

_THE_DESKS_OWN = ("records/desk", acknowledged.FILE, "secret/desk-keys.json")


def export_event(plan: Plan, new: Path) -> None:
    check_new_folder(new, plan.folder)
    game = open_game(plan)
    game.read()
    paths = event_files(game.event)
    files = flattened(
        game, {n: p.read_bytes() for n, p in paths if not n.startswith(_THE_DESKS_OWN)}
    )
    if not plan.ok:
        raise Refusal
    files[FILE] = without_folders(decode(files[FILE], FILE)).encode()
    if printed := game.event.records.get(PRINTED):
        marks = PrintMarks(game.event, game.event.entries)
        files[f"records/{PRINTED}.json"] = wrap(printed | marks.without_ticks())
    answers = for_any_rows(plan.problems.answers)
    results, questions = score_copy(with_answers(files, answers))
    # Like lines that were each meant at the desk have become typed lines, which are in doubt.
    if meant := {one.question_id: "both" for one in questions if one.kind == LIKE_LINES}:
        answers |= meant
        results, _ = score_copy(with_answers(files, answers))
    files = with_answers(files, answers)
    # The settings come last, so that the folder is an event only once it is whole.
    files[FILE] = files.pop(FILE)
    if results != results_of(game):
        message = "plain spreadsheets would not score the same as this event does."
        raise Refusal(NOWHERE, f"{message} Copy the whole folder instead, journal and all.")
    plan.changes = Changes(once={new / name: content for name, content in files.items()})
    plan.messages.append("The copy scores the same, and holds the event's secrets too.")
    plan.next_step = f"print from {new} as from any event. Its output folder starts empty."
