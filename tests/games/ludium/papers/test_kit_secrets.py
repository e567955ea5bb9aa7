import pytest

from tests.support import pdf
from tests.support.cli import errors, run, snapshot, write_files
from tests.support.kit import only, small_event

AIMS = ["Free the river", "Open the border to Koithuo and keep it open for good"]
MANY_AIMS = [f"Demand {n} is " + "a long and weighty one " * (n % 7) for n in range(45)]


def test_the_floor_and_the_terminal_do_not_depend_on_who_the_agents_are(tmp_path, monkeypatch):
    seen = []
    for agent in ("D1", "D5"):  # One is a nominee, and the other never came.
        monkeypatch.chdir(small_event(tmp_path / agent, agents=[agent], aims=AIMS))
        said = run("kit").output, run("kit", "--for", "D1").output
        seen.append((said, snapshot("output/public")))
    assert seen[0] == seen[1]
    assert "rules.pdf" in seen[0][1]


def test_only_an_agents_insert_and_the_key_hold_the_mission(tmp_path):
    run("kit", small_event(tmp_path, agents=["D3"], aims=AIMS))
    holding = {path.stem for path in tmp_path.glob("output/*/*.pdf") if AIMS[0] in pdf.text(path)}
    assert holding == {"inserts", "key"}
    inserts = pdf.page_texts(tmp_path / "output/private/inserts.pdf")[::2]
    assert ["You are an Agent" in page for page in inserts] == [False, False, True, False]
    assert [AIMS[1] in page for page in inserts] == [False, False, True, False]
    assert "Carla Reyes D3 Elm" in pdf.text(tmp_path / "output/control/key.pdf")


@pytest.mark.parametrize("aims", [AIMS, MANY_AIMS], ids=["few", "many"])
def test_inserts_look_alike_from_across_a_table(tmp_path, aims):
    run("kit", small_event(tmp_path, agents=["D3"], aims=aims), *only("inserts"))
    path = tmp_path / "output/private/inserts.pdf"
    each = len(pdf.page_texts(path)) // 4
    assert [hit.page for hit in pdf.find(path, "read it alone")] == [0, each, 2 * each, 3 * each]
    endings = pdf.find(path, "At the end")
    assert len({hit.page % each for hit in endings}) == 1
    assert max(hit.top for hit in endings) - min(hit.top for hit in endings) < 16


def test_an_insert_reprinted_alone_is_as_thick_as_any_other(tmp_path):
    small_event(tmp_path, agents=["D3"], aims=MANY_AIMS)
    lopsided = "# {{ person.name }}\n{% for aim in aims %}\n{{ aim }}\n\n{% endfor %}"
    write_files(tmp_path, {"templates/inserts.md": lopsided})
    for code in ("D1", "D3"):
        run("kit", tmp_path, "--for", code, *only("inserts"))
    loyal, agent = (len(pdf.page_texts(p)) for p in sorted(tmp_path.glob("output/*/reprints/*")))
    assert loyal == agent > 1


@pytest.mark.parametrize(
    ("agents", "aims", "reason"),
    [
        ([], AIMS, "left out until the Agents are drawn: run printkit draw"),
        (["D3"], [], "list no statements yet: type Koithuo's statements"),
        ([], [], "inserts are left out. To play with Agents"),
    ],
)
def test_the_inserts_wait_for_the_draw_and_the_rules_do_not(tmp_path, agents, aims, reason):
    result = run("kit", small_event(tmp_path, agents=agents, aims=aims), *only("inserts", "rules"))
    assert reason in result.stdout
    assert (tmp_path / "output/private/inserts.pdf").exists() == bool(agents)
    rules = pdf.text(tmp_path / "output/public/rules.pdf")
    assert "The Agents of Koithuo" in rules


@pytest.mark.parametrize("value", ["agents", "aims", "is_agent", "secrets"])
def test_a_public_template_is_given_no_secret(tmp_path, value):
    small_event(tmp_path, agents=["D3"], aims=AIMS)
    write_files(tmp_path, {"templates/badges.md": "# {{ " + value + " }}"})
    [error] = errors("kit", tmp_path, *only("badges"))
    assert f"'{value}' is undefined" in error
