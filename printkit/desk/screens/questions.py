"""Questions: what printkit is in doubt about, what each answer would change, and one press."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flask import request, url_for
from werkzeug import Response

from printkit.desk.pages import done, in_words, page, save
from printkit.desk.screen import Screen
from printkit.desk.screens.publish import way_back
from printkit.desk.state import current, desk
from printkit.event.journal import answers
from printkit.games.figures import Figure, by_label
from printkit.live import entries
from printkit.live.roles import RUN_EVENT
from printkit.problem_kinds import PRINTING
from printkit.problems import Answer, Problem

screen = Screen("questions")
_AT_A_TIME = 3
"""Each answer that is shown costs a scoring."""


class AnswerPreview(NamedTuple):
    answer: Answer
    figures: Mapping[str, str]
    fault: str
    """This says why the answer cannot be given as things are."""


class Asked(NamedTuple):
    question: Problem
    choices: Sequence[AnswerPreview]

    @property
    def differences(self) -> dict[str, list[str]]:
        """By each figure that depends on the answer, what it would be under each."""
        figures = [choice.figures for choice in self.choices if choice.figures]
        labels = dict.fromkeys(label for own in figures for label in own)
        return {
            label: [choice.figures.get(label, "") for choice in self.choices]
            for label in labels
            if len({own.get(label) for own in figures}) > 1
        }


@screen.get("/questions", RUN_EVENT, wait="everything")
def show() -> Response:
    return _page()


@screen.post("/questions", RUN_EVENT, atomic=True)
def answer() -> Response:
    sent = request.form.get("question", ""), request.form.get("answer", "")
    validation = save(
        [
            entries.answer(question, offered, in_words(question.message))
            for question in _open(sent[0])
            for offered in question.answers
            if (question.question_id, offered.name) == sent
        ]
    )
    if not validation.ok:
        return _page(422, " ".join(validation.by_column.values()))
    said = (
        "Your answer is saved."
        if validation.entries
        else "Nothing was saved, as that question has been answered or has changed."
    )
    back = way_back()
    return done(url_for("questions.show", back=back) if _open("") else back, said)


@screen.post("/questions/restore", RUN_EVENT)
def restore() -> Response:
    desk.live.restore_journal()
    return done(
        "/", "" if desk.live.journal.fault else "The journal is whole again, and the desk can save."
    )


def _open(first: str) -> list[Problem]:
    """List the open questions of the event and of its printings, starting with `first`."""
    given = answers(current().entries)
    met = (problem for job in desk.jobs.stopped() for problem in job.problems if problem.answers)
    found = [
        *current().questions,
        *(p for p in met if p.question_id == first or p.kind in PRINTING),
    ]
    still_open = {p.question_id: p for p in found if p.question_id not in given}
    return sorted(still_open.values(), key=lambda question: question.question_id != first)


def _choice(question: Problem, offered: Answer) -> AnswerPreview:
    validation = desk.live.validate([entries.answer(question, offered)])
    after = validation.after
    game = after.game if after and after.ok else None
    figures = (
        after.memoize(Figure, lambda: by_label(game.figures_for_chair())) if after and game else {}
    )
    return AnswerPreview(offered, figures, " ".join(validation.by_column.values()))


def _page(status: int = 200, error: str = "") -> Response:
    found = _open(request.values.get("question", ""))
    shown = [
        Asked(question, [_choice(question, offered) for offered in question.answers])
        for question in found[:_AT_A_TIME]
    ]
    more = len(found) - len(shown)
    return page("questions.html", status, asked=shown, more=more, error=error, back=way_back())
