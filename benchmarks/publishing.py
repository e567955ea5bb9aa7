"""From the last vote to its results on the room's screen, with a Chair who never pauses."""

import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from benchmarks.conventions import convention
from benchmarks.desk import Client
from benchmarks.harness import PRINTKIT
from printkit import api

AIM_SECONDS = 3
SCREEN_LOOKS_EVERY = 0.4


def run(folder, delegates):
    convention(folder, delegates, rounds=5)
    counted = api.results(folder).results["rounds"][-1]["tallies"][0]["statements"]
    codes = [statement["code"] for statement in counted if statement["votes"]]
    api.write(api.score(folder))
    chance = random.Random(0)
    rows = (f"D{n},{';'.join(chance.sample(codes, 10))}" for n in range(2, delegates + 1))
    (folder / "ballots/round-6").mkdir()
    (folder / "ballots/round-6/pile.csv").write_text("\n".join(["Delegate,Votes", *rows]), "utf-8")
    command = [*PRINTKIT, "desk", folder, "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as desk:
        try:
            port, key = re.search(r":(\d+)/\?key=(\w+)", desk.stdout.readline()).groups()
            # The Chair has been watching the round, which readies the worker.
            Client(int(port), key).ask("/round")
            time.sleep(8)
            client, start = Client(int(port), key), time.perf_counter()
            client.enter("Ballots", Round=6, Delegate="D1", Votes=codes[:10])
            preview, _ = client.ask("/publish")
            previewed = time.perf_counter() - start
            form = re.findall(r'name="(announcements|corrections|losses)" value="(\w*)"', preview)
            headers = {"Authorization": f"Bearer {key}", "X-Sent-By-Script": "1"}
            urlopen(Request(f"http://127.0.0.1:{port}/publish", urlencode(form).encode(), headers))
            if "Votes in round 6" not in Client(int(port), key).ask("/screen/published")[0]:
                raise SystemExit("round 6 is not on the screen")
            seconds = time.perf_counter() - start + SCREEN_LOOKS_EVERY
        finally:
            desk.terminate()
    print(
        f"{delegates} delegates: preview after {previewed:.2f} s, on the screen within "
        f"{seconds:.2f} s, {'met' if seconds < AIM_SECONDS else 'MISSED'}"
    )


def main():
    for delegates in map(int, sys.argv[1:] or (400,)):
        with tempfile.TemporaryDirectory() as scratch:
            run(Path(scratch), delegates)


if __name__ == "__main__":
    main()
