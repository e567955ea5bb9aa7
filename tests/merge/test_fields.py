import re

import pytest

from tests.support import pdf
from tests.support.cli import errors
from tests.support.decks import deck, printed, table


def test_each_makes_a_card_a_row_and_its_fields_stay_plain_text(tmp_path):
    towns = table([{"Town": "York"}, {"Town": "*Ely* {Toll} :fire:"}])
    row = {"Title": "Plague", "Text": "**{town}** pays {Toll} {{7*7}}", "Each": "towns", "Toll": 5}
    text = pdf.text(printed(deck(tmp_path, [row | {"Count": 2}], {"Towns.csv": towns})))
    assert text.count("York pays 5 {7*7}") == 2
    assert text.count("*Ely* {Toll} :fire: pays 5 {7*7}") == 2


@pytest.mark.parametrize(
    ("text", "each", "complaint"),
    [
        ("{Twon}", "Towns", 'B2: error: the field "{Twon}" names no column.*Did you mean Town'),
        ("{Lord}", "Towns", "B2: error: .*has no value, since towns.csv, B3 is blank"),
        ("{Town", "Towns", "B2: error: Text has a { that is never closed"),
        ("{Town.upper}", "Towns", "B2: error: .*names no column"),
        ("Plain", "Tonws", "C2: error: .*Did you mean towns"),
        ("Plain", "Ports", "C2: error: .*has no rows"),
    ],
)
def test_a_field_or_table_that_gives_nothing_is_an_error(tmp_path, text, each, complaint):
    files = {"towns.csv": "Town,Lord\nYork,Percy\nEly,\n", "ports.csv": "Port\n"}
    [error] = errors("kit", deck(tmp_path, [{"Title": "A", "Text": text, "Each": each}], files))
    assert re.search(complaint, error)


TOWNS = {
    "towns.csv": "Town,County,Motto,Who?,St. day\nYork,Riding,**Bold** {Town},Ann,May\n",
    "counties.csv": "County,Lord,Toll\nriding,Percy,\n",
    "lord.csv": "Name,Seat\nPercy,Alnwick\n",
}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("{County.Lord} of {County.Lord.Seat}", "Percy of Alnwick"),
        ("a{County.Toll?}b", "ab"),
        ("{Motto}", "**Bold** {Town}"),
        ("say {Motto:markdown} now", "say Bold {Town} now"),
        ("{Who?} in {St. day}", "Ann in May"),
    ],
)
def test_what_a_field_may_say(tmp_path, typed, shown):
    row = {"Title": "Card", "Text": f"({typed})", "Each": "Towns"}
    assert f"({shown})" in pdf.text(printed(deck(tmp_path, [row], TOWNS)))


def test_a_serial_never_repeats_among_the_cards(tmp_path):
    rows = [{"Title": "Bond {#}", "Count": 2}, {"Title": "Note {#:000}", "Count": 2}]
    found = re.findall(r"(?:Bond|Note) \d+", pdf.text(printed(deck(tmp_path, rows))))
    assert found == ["Bond 1", "Bond 2", "Note 003", "Note 004"]


def test_a_card_cannot_look_into_a_secret_table(tmp_path):
    files = {"towns.csv": "Town,Plot\nYork,A\n", "secret/plots.csv": "Plot,Aim\nA,Regicide\n"}
    row = {"Title": "Card", "Text": "{Plot.Aim}", "Each": "Towns"}
    [error] = errors("kit", deck(tmp_path, [row], files))
    assert 'B2: error: the field "{Plot.Aim}" names "plots", which is secret' in error


def test_a_cell_may_name_an_icon(tmp_path):
    rows = [{"Title": "A", "Text": "Pay {Sign:icon}", "Sign": "Ankor"}]
    [error] = errors("kit", deck(tmp_path, rows))
    assert re.search('there is no icon named "ankor".*anchor', error)
    by_field = printed(deck(tmp_path, [rows[0] | {"Sign": "Anchor"}])).read_bytes()
    assert (
        by_field == printed(deck(tmp_path, [{"Title": "A", "Text": "Pay :anchor:"}])).read_bytes()
    )
