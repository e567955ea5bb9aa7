from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.voting.read.items import AmbiguousAnswer, ItemReader
from printkit.voting.read.timestamps import answered_at
from tests.support.ballot_files import KNOWN, entries_of, piles_of, votes_of
from tests.support.spreadsheets import xlsx

ITEMS = ItemReader(KNOWN.wordings)


@pytest.mark.parametrize(
    ("answer", "codes"),
    [
        ("101;204;", "101 204"),
        ("101, 204", "101 204"),
        ("101 204 007", "101 204 7"),
        ("101\n204 Feed", "101 204"),
        ("101 Open a kitchen, 204 Feed, then teach", "101 204"),
        ("204 Feed, 7 1,000 trees by 2030", "204 7"),
        ("305 Join rooms 7, 101 and 204; paint them;7", "305 7"),
        ("101. OPEN  A KITCHEN; 204: feed", "101 204"),
        ("101 Open a kitchen (Oakham), 204 Feed, then teach (Elm)", "101 204"),
        ("101 Kitchen, 204 Food, and so on", "101 204"),
        ("101 Kitchen;Something else;204", "101 something 204"),
        ("101 Kitchen, 999 Ban cars", "101 999"),
        ("101;999;204", "101 999 204"),
        ("999 Ban cars, or not, 101", "999 101"),
        ("101;101", "101 101"),
    ],
)
def test_an_answer_is_split_into_its_codes(answer, codes):
    assert ITEMS.codes(answer) == codes.split()


@pytest.mark.parametrize(
    "answer",
    [
        "305 Rooms 7, 101 and 204",
        "101 and 204",
        "204 Food, 999 Ban cars",
        "101 2O4",
        "101 Feed",
    ],
)
def test_a_doubtful_answer_is_not_guessed(answer):
    with pytest.raises(AmbiguousAnswer):
        ITEMS.codes(answer)


def test_an_answer_that_two_wordings_fit():
    with pytest.raises(AmbiguousAnswer, match="could mean 1 or 1, 2"):
        ItemReader({"1": ["Rooms", "Rooms, 2"], "2": ["Halls"]}).codes("1 Rooms, 2")


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.text("ab 123,;.-\n", min_size=1, max_size=12).filter(str.strip), min_size=3, max_size=3
    ),
    st.lists(st.sampled_from("123"), min_size=1, unique=True),
    st.sampled_from([";", ", "]),
)
def test_whatever_the_wordings_an_answer_is_read_rightly_or_refused(texts, chosen, separator):
    wordings = dict(zip("123", ([text] for text in texts), strict=True))
    answer = separator.join(f"{code} {wordings[code][0].strip()}" for code in chosen)
    try:
        codes = ItemReader(wordings).codes(answer)
    except AmbiguousAnswer:
        return
    assert codes == chosen


def test_google_forms_own_csv(tmp_path):
    text = """
        "Timestamp","Username","Delegate","Choose your statements","Any comments?"
        "2026/03/04 9:59:00 AM GMT+1","a@b.c","D1","101 Open a kitchen;204 Feed, then teach","7!"
        "2026/03/04 1:05:00 PM GMT+1","a@b.c","D1","7 1,000 trees by 2030;101 Open a kitchen",""
    """
    first, second = ballots = entries_of(tmp_path, text)
    assert votes_of(ballots) == [("D1", "101 204"), ("D1", "7 101")]
    assert (first.answered, second.answered) == (
        datetime(2026, 3, 4, 9, 59),
        datetime(2026, 3, 4, 13, 5),
    )


def test_microsoft_forms_workbook(tmp_path):
    start, end = datetime(2026, 3, 4, 9), datetime(2026, 3, 4, 9, 5)
    sheets = {
        "Sheet1": [],
        "_56F9": [["TZAVOtk"], ["Form1"]],
        "Form1": [
            ["ID", "Start time", "Completion time", "Email", "Name", "Delegate", "Your votes"],
            [7, start, end, "anonymous", None, "Ada Byron", "101 Open a kitchen;204 Feed;"],
        ],
    }
    content = xlsx(sheets, lambda book: setattr(book["_56F9"], "sheet_state", "hidden"))
    ballots = entries_of(tmp_path, content)
    assert votes_of(ballots) == [("Ada Byron", "101 204")]
    assert ballots[0].answered == end


def test_a_form_with_no_answers_yet(tmp_path):
    assert entries_of(tmp_path, "Timestamp,Delegate,Choose ten") == []


def test_a_doubt_is_reported_with_its_cell(tmp_path):
    entries_of(tmp_path, "Delegate,Votes\nD1,101 and 204", "B2: error ... read in two ways")


@pytest.mark.parametrize(
    "text",
    [
        "12/25/2026 0:03:12",
        "25/12/2026 00:03:12",
        "12/25/26 12:03:12\u202fAM",
        "25.12.2026 00.03.12",
    ],
)
def test_timestamps_as_text(text):
    assert answered_at(text) == datetime(2026, 12, 25, 0, 3, 12)


def test_day_and_month_are_read_so_that_a_rounds_answers_stay_together(tmp_path):
    files = {
        "round-1/early.csv": "Timestamp,Delegate,Votes\n04/03/2026 09:00:00,D1,101;7",
        "round-1/late.xlsx": [
            ["Timestamp", "Delegate", "Votes"],
            [datetime(2026, 3, 4, 10), "D1", "7;204"],
        ],
    }
    early, _ = piles_of(tmp_path, files)[1]
    assert early.answered == datetime(2026, 3, 4, 9)
