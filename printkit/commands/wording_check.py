"""What an organiser should know of their language and their Phrases table."""

from collections.abc import Sequence

from printkit.event.voice import PHRASES, languages
from printkit.games.base import Game
from printkit.language import counted, listed
from printkit.language.voice import phrase_key
from printkit.papers.phrase_list import all_phrases
from printkit.problems import Answer, Message, Remedy, did_you_mean
from printkit.voting.printing.voting_cards import TITLE


def phrases_of(game: Game) -> list[str]:
    folders = (*game.template_folders, "common", "phone")
    return all_phrases(folders, [*(paper.title for paper in game.papers()), TITLE])


def check_phrases(game: Game) -> None:
    event, voice = game.event, game.event.voice
    event.problems.stop_on_errors()
    rows = [row for row in event.tables.table(PHRASES) if row["Ours"]]
    if not (voice.is_english or voice.phrases):
        event.problems.ask(
            event.settings.place("", "language"),
            f"printkit comes with {listed(['en', *languages()])}, so everything is in English."
            + Message(Remedy(" To supply this language, run: printkit template DIR phrases")),
            "unknown language",
            Answer("english", "Print in English", 'write language = "en".'),
            about=[event.basics.language],
        )
    if not rows:
        return
    known = phrases_of(game)
    # An event's own templates may have phrases of their own.
    own = "".join(p.read_text("utf-8", "replace") for p in event.folder.glob("templates/*.*"))
    for row in rows:
        if phrase_key(row["Phrase"]) not in known and row["Phrase"] not in own:
            guess = did_you_mean(row["Phrase"], known) or " Copy it exactly, with its capitals."
            event.problems.ask(
                row.place("Phrase"),
                f"printkit has no such phrase, so this wording is never printed.{guess}",
                "unknown phrase",
                Answer("leave", "Print without it", "delete the row, or clear its Ours."),
                about=[row["Phrase"]],
            )


def still_in_english(papers: Sequence[str]) -> list[str]:
    if not papers:
        return []
    return [
        f"{counted(len(papers), 'paper is', 'papers are')} still in English: {listed(papers)}.",
        f"To translate one, run: printkit template DIR {papers[0]}",
    ]
