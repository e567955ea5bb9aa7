import json
import random
from collections import Counter

import pytest

from tests.support.cli import score_json, snapshot, write_files
from tests.support.ludium import OVERRIDES, example


def in_any_order(results):
    for tally in (tally for past in results["rounds"] for tally in past["tallies"]):
        tally["void"].sort()
        tally["missing"].sort()
    return results


@pytest.mark.parametrize("name", ["ludium-finished", "ludium-mid-round"])
def test_the_examples_score_as_expected_and_json_writes_nothing(name, tmp_path):
    folder = example(name, tmp_path)
    before = snapshot(folder)
    expected = json.loads(before["expected.json"])
    assert in_any_order(score_json(folder, OVERRIDES[folder.name])) == in_any_order(expected)
    assert snapshot(folder) == before


@pytest.mark.parametrize("seed", range(12))
def test_neither_the_order_of_rows_nor_their_split_over_files_matters(seed, tmp_path):
    chance = random.Random(seed)
    folder = example(chance.choice(["ludium-finished", "ludium-mid-round"]), tmp_path)
    expected = score_json(folder, OVERRIDES[folder.name])
    for pile in (folder / "ballots").iterdir():
        rows = []
        for file in list(pile.iterdir()):
            header, *found = file.read_text(encoding="utf-8").splitlines()
            rows += found
            file.unlink()
        rows += chance.sample(rows, 3)
        files = {}
        for row in chance.sample(rows, len(rows)):
            delegate, *votes = row.split(",")
            typed = ",".join([delegate, *chance.sample(votes, len(votes))])
            files.setdefault(f"{chance.randrange(4)}.csv", [header]).append(typed)
        write_files(pile, {name: "\n".join(lines) for name, lines in files.items()})
    assert score_json(folder, OVERRIDES[folder.name]) == expected


def test_a_national_vote_of_7000_ballots_over_180_statements(tmp_path):
    chance = random.Random(7)
    codes = [str(1000 + n) for n in range(180)]
    ballots = [chance.sample(codes[: chance.choice([40, 170])], 10) for _ in range(7000)]
    header = ",".join(["Delegate", *(f"Vote {n}" for n in range(1, 11))])
    write_files(
        tmp_path,
        {
            "event.toml": 'game = "ludium"\n[rules]\nregional_rounds = 0\nnational_rounds = 1\n'
            "speaker_race = false\nstatements_per_district = 6\n",
            "districts.csv": "District,Region\n" + "".join(f"T{n},All\n" for n in range(30)),
            "delegates.csv": "Code,Name,District\n"
            + "".join(f"V{n},Voter {n},T{n % 30}\n" for n in range(7000)),
            "statements.csv": "Code,District,Text\n"
            + "".join(f"{code},T{n % 30},Plan {code}\n" for n, code in enumerate(codes)),
            "ballots/round-1/all.csv": "\n".join(
                [header, *(",".join([f"V{n}", *votes]) for n, votes in enumerate(ballots))]
            ),
        },
    )
    results = score_json(tmp_path)
    [tally] = results["rounds"][0]["tallies"]
    votes = Counter(code for ballot in ballots for code in ballot)
    ip = {code: (votes[code] + 699) // 700 for code in codes}
    assert tally["valid"] == 7000
    assert {s["code"]: (s["votes"], s["ip"]) for s in tally["statements"]} == {
        code: (votes[code], ip[code]) for code in codes
    }
    assert results["ip"] == {f"T{n}": sum(ip[c] for c in codes[n::30]) for n in range(30)}
    assert results["platforms"]["national"][0] == votes.most_common(1)[0][0]
