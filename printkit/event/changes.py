"""This is a copy of part of `printkit.lifecycle`, until its callers import from there."""

from printkit.problems import Problems

RECORD, _LOSS = "sources", "loss"


def accept_losses(problems: Problems) -> None:
    problems.answers = {**problems.answers, _LOSS: "accept"}


def look_past_losses(problems: Problems) -> None:
    for loss in (question for question in problems.questions if question.kind == _LOSS):
        problems.warning(loss.place, loss.message + " These figures are without it.", "known loss")
    problems.dismiss([_LOSS])
