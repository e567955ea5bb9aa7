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
