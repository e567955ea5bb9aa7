"""`language`, the Phrases table, and `printkit template`."""

import csv
import re

import pytest

from printkit.games.ludium.papers.kit_view import _button
from printkit.games.ludium.rules.actions import ACTIONS
from printkit.language.terms import Glossary
from printkit.language.voice import Voice
from tests.support import orange_or_lemon, pdf, polls
from tests.support.cli import errors, run, write_files
from tests.support.kit import only
from tests.support.wording import (
    PLACES,
    everything_printed,
    pages_of_a_vote,
    print_everything,
    text_of,
    with_top,
    words_on,
)

TRANSLATED = (
    "ballots|badges|signs|slips|price-sheet|results-|standings|certificates|screen|tokens"
    "|power-cards|statement-forms|platform|prizes|changes|broadsheet|roll-calls|accounts"
)
NAMES = "ann bob rae quill jo bench oak elm ash fir oakley elmley ashley firley north south"
PEOPLES_OWN = {*NAMES.split(), "plan", "of", "ludium"}
BUTTON_WORDS = {
    word for name in ACTIONS.names() for word in re.findall("[a-z]+", str(_button(name)).lower())
}
NOT_OURS = re.compile(
    rf"\b[A-Z\d]{{4}}-[A-Z\d]{{4}}\b|{PLACES.pattern}|Free the harbour|, (row|line) \d+"
)
GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπθρστυϊωχύζ")


def made_up(text):
    return re.sub(
        r"\{.*?\}|[^{]+", lambda m: m[0] if m[0][0] == "{" else m[0].lower().translate(GREEK), text
    )


def phrases(game):
    run("template", game, "phrases")
    with (game / "phrases.csv").open(encoding="utf-8-sig", newline="") as file:
        return [row["Phrase"] for row in csv.DictReader(file)]


def reword(game, pairs):
    with (game / "phrases.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Phrase", "Ours"), *pairs])
    return game


def in_a_made_up_language(game):
    reword(game, [(text, made_up(text)) for text in phrases(game)])


def english_in(printed, peoples_own):
    found = {
        name: set(re.findall("[a-z]{2,}", NOT_OURS.sub("", text).lower()))
        - peoples_own
        - (BUTTON_WORDS if name.endswith("/slips.pdf") else set())
        for name, text in printed.items()
    }
    return {name: words for name, words in found.items() if words}


@pytest.mark.parametrize("style", ["full", "compact", "write-in"])
@pytest.mark.slow
def test_a_made_up_language_leaves_no_english_on_the_translated_papers(game, style):
    with_top(game, 'language = "qq"', f'[print]\nballots = "{style}"').elect().koithuo("F1", "11")
    in_a_made_up_language(game)
    if style == "full":
        said = print_everything(game, "1,sponsor,Fir,11", "1,power,Oak,11", "2,debate,Elm,,Oak")
        assert "still in English: rules, rulings, briefings and inserts." in said
    else:
        run("ballots", game)
    printed = {
        n: text
        for n, text in everything_printed(game).items()
        if re.search(rf"({TRANSLATED}|wording)[^/]*\.(pdf|html)", n)
    }
    assert len(printed) > (15 if style == "full" else 4)
    assert not (english := english_in(printed, PEOPLES_OWN)), str(english)


@pytest.mark.slow
def test_a_made_up_language_leaves_no_english_on_phones_cards_or_the_screen(game, local_desk):
    in_a_made_up_language(with_top(game, 'language = "qq"', phones=True))
    run("kit", game, "--only", "voting-cards")
    run("score", game.play(1))
    run("ballots", game)
    cards = game / "output/private/voting-cards.pdf"
    pages = pages_of_a_vote(local_desk(game), cards, ("11", "12"), ("11", "21"))
    assert all('<html lang="qq">' in page for page in pages.values())
    shown = {name: words_on(page) for name, page in pages.items()} | {"cards": pdf.text(cards)}
    assert not (english := english_in(shown, PEOPLES_OWN)), str(english)


@pytest.mark.slow
def test_a_made_up_language_leaves_no_english_in_polls(tmp_path, local_desk):
    files = {
        "event.toml": 'language = "qq"\ngame = "deck"\ntitle = "Farm"\n[rules]\nphones = true',
        "scores.csv": "Holder,Amount\nAnn,3\nBo,1",
        "prizes.csv": "Prize,Place\nCup,1",
    }
    farm = polls.event(tmp_path, "rank", ",2,2", ",1", ",1,,,yes", files=files)
    in_a_made_up_language(farm)
    run("kit", farm, "--only", "voting-cards")
    run("ballots", farm)
    polls.cast(farm, "AB", "BA", "CA", "AC", "BC")
    for last in ("A", "C"):
        polls.cast(farm, "AB", "B", "CA", "ABC", last, poll="P2")
        run("score", farm)
    printed = {p.name + p.parent.name: text_of(p) for p in farm.glob("output/**/*.pdf")}
    printed = {name: text for name, text in printed.items() if "audit" not in name}
    printed["slides"] = text_of(farm / "output/public/screen.html")
    assert {"certificates.pdfcontrol", "prizes.pdfcontrol", "standings.pdfpublic"} < set(printed)
    pages = pages_of_a_vote(local_desk(farm), farm / "output/private/voting-cards.pdf", "AB", "A")
    printed |= {name: words_on(page) for name, page in pages.items()}
    own = "farm which crop apples beans corn ann bo cy di ed cup"
    assert not (english := english_in(printed, set(own.split()))), str(english)


@pytest.mark.slow
def test_a_made_up_language_leaves_no_english_at_orange_or_lemons_table(tmp_path):
    slips, vote = orange_or_lemon.slips, orange_or_lemon.vote
    motions = (
        "Motion,Text,James,William,Kind\nM1,Dine,for,against,\nM2,Dine,for,for,\nK1,Dine,,,king"
    )
    folder = orange_or_lemon.convention(tmp_path, motions=motions)
    write_files(folder, {"event.toml": 'language = "qq"\ngame = "orange-or-lemon"\ntitle = "Dine"'})
    in_a_made_up_language(folder)
    run("kit", folder, *only("grid", "record-grid", "order-paper", "motion-slips", "counters"))
    run("ballots", folder)
    printed = {p.name: text_of(p) for p in folder.glob("output/*/*.pdf")}
    with (folder / "log.csv").open("a", encoding="utf-8") as log:
        log.write(vote("M1") + vote("M2") + vote("K1"))
    with (folder / "votes.csv").open("a", encoding="utf-8") as votes:
        votes.write(slips("M1", 25, 3) + slips("K1", 30, 1))
    run("score", folder)
    printed |= {path.name: text_of(path) for path in folder.glob("output/public/**/*.*")}
    assert {"voting-slips.pdf", "proclamation.pdf", "board.pdf", "screen.html"} < set(printed)
    own = {"dine", "james", "william", "dundee", "hamilton", "atholl"}
    assert not (english := english_in(printed, own)), str(english)


def test_one_phrase_can_be_corrected_and_is_never_markup(game):
    reword(
        game,
        [("Price sheet", "*Tariff* {{x}} <b>"), ("Page {number} of {count}", "{number}/{count}")],
    )
    run("kit", game, "--only", "price-sheet")
    text = pdf.text(game / "output/public/price-sheet.pdf")
    assert "*Tariff* {x} <b>" in text
    assert text.endswith("1/1")


@pytest.mark.parametrize(
    "ours",
    ["Seite {nummer} von {count}", "Seite {number}", "{number.__class__} {count}", "Seite {"],
)
def test_a_bad_phrase_is_one_error_at_its_cell(game, ours):
    [error] = errors("kit", reword(game, [("Page {number} of {count}", ours)]))
    assert error.startswith("phrases.csv, B2: ")


def test_a_phrase_that_printkit_does_not_have_is_queried(game):
    [said] = errors("kit", reword(game, [("Prize sheet", "Tariff")]), "--only", "badges")
    assert said.startswith("phrases.csv, A2: error: printkit has no such phrase")
    assert said.endswith("Did you mean Price sheet?")


def test_a_language_that_is_not_there_says_how_to_supply_it(game):
    assert (
        "printkit template"
        in run("kit", with_top(game, 'language = "nl"'), "--only", "badges", status=1).stderr
    )
    assert 'such as "de"' in errors("kit", with_top(game, 'language = "German"'))[0]


def test_plurals_numbers_lists_and_dates_are_the_languages_own():
    polish = Voice(
        "pl", Glossary({}), {"{n} crown": "{n} korona", "{n} crowns": "{n} korony | {n} koron"}
    )
    assert [polish.counted(n, "crown") for n in (1, 3, 5, 22)] == [
        "1 korona",
        "3 korony",
        "5 koron",
        "22 korony",
    ]
    german = Voice("de", Glossary({}), {})
    assert (german.number("1,200.5"), german.listed("ABC")) == ("1.200,5", "A, B und C")
    assert german.time("2027-03-09 14:05") == "09.03.2027 14:05"


def test_a_copied_template_lists_its_values_prints_the_same_and_is_never_replaced(game):
    run("kit", game, "--only", "briefings")
    before = pdf.text(game / "output/private/briefings.pdf")
    run("template", game, "briefings")
    comment = (game / "templates/briefing-delegate.md").read_text("utf-8").splitlines()[0]
    assert re.search("It may use .*district, .*person, prices", comment)
    run("kit", game, "--only", "briefings")
    assert pdf.text(game / "output/private/briefings.pdf") == before
    assert "already there" in errors("template", game, "briefings")[0]
    assert "Did you mean rules?" in errors("template", game, "rulse")[0]


def test_a_translated_template_has_its_languages_lists_and_is_not_called_english(game):
    write_files(with_top(game, 'language = "de"'), {"templates/rules.md": "{{ regions | listed }}"})
    said = run("kit", game, "--only", "rules", "--only", "rulings").stdout
    assert "North und South" in pdf.text(game / "output/public/rules.pdf")
    assert "1 paper is still in English: rulings." in said
