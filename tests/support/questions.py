"""Meeting questions, and answering them as the desk does."""

from uuid import uuid4

from printkit import api
from printkit.event import journal


def asked(folder, command=api.score):
    """The open questions of a command that has no other error."""
    plan = command(folder)
    assert [str(p) for p in plan.problems if p.severity == "error" and not p.answers] == []
    assert plan.ok == (not plan.problems.questions)
    return plan.problems.questions


def answer(folder, name, command=api.score):
    """Give the one open question this answer, and return the question."""
    [question] = asked(folder, command)
    assert name in [offered.name for offered in question.answers]
    number = len(journal.read(folder)) + 1
    entry = journal.Entry(number, uuid4().hex, number, "Chair", "2027-01-15T08:00:00+00:00")
    row = {"Question": question.message, "Kind": question.kind, "Answer": name}
    journal.append(
        folder, [entry._replace(table=journal.ANSWERS, target=question.question_id, row=row)]
    )
    return question


def press(desk, name):
    """As the Chair of a `LocalDesk`, press this answer to the first open question."""
    question = desk.live.refresh().questions[0]
    form = {"id": uuid4().hex, "question": question.question_id, "answer": name}
    assert desk.chair.post("/questions", data=form).status_code == 303
    assert question not in desk.live.refresh().questions
