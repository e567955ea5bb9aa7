"""A draft of any file is previewed without being saved, and never saved over another's edit."""

import pytest

from printkit.commands.preview import preview_drafts
from printkit.live.drafts import Draft, saved_text
from printkit.problems import Refusal
from tests.support.cli import snapshot, write_files

FILES = {
    "event.toml": 'game = "deck"',
    "cards.csv": "Title,Layout\nStorm,plain",
    "handouts/map.md": "# The map",
    "layouts/plain.toml": '[[box]]\ntext = "{Title}"\nat = [5, 5, 50, 20]',
    "templates/deck-list.md": "# The cards",
}


@pytest.mark.parametrize(
    ("name", "paper", "old", "new"),
    [
        ("event.toml", "handouts/map", '"deck"', '"deck"\ntitle = "Another title"'),
        ("handouts/map.md", "handouts/map", "map", "plan"),
        ("layouts/plain.toml", "cards", "{Title}", "A {Title}"),
        ("templates/deck-list.md", "deck-list", "cards", "deck"),
    ],
)
def test_a_draft_is_previewed_as_it_prints_once_it_is_saved(tmp_path, name, paper, old, new):
    folder = write_files(tmp_path, FILES)
    before, text = snapshot(folder), saved_text(folder, name)
    draft = Draft(name, text.replace(old, new), text)
    unchanged = preview_drafts(folder, paper, {}, False)
    drafted = preview_drafts(folder, paper, {name: draft.text}, False)
    assert not drafted.problems and snapshot(folder) == before
    draft.save(folder)
    assert unchanged.picture != drafted.picture == preview_drafts(folder, paper, {}, False).picture
    with pytest.raises(Refusal):
        draft._replace(text="A later save of the same form").save(folder)
    assert saved_text(folder, name) == draft.text
