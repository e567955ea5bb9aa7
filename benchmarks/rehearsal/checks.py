"""Holding what printkit says against the plain count."""


def insist(holds, fault):
    if not holds:
        raise SystemExit(fault)


def compare(results, count):
    """`results` is what `score --json` prints."""
    theirs, ours = _figures(results), count.figures()
    faults = [
        f"{name}: printkit has {theirs.get(name)}, and the plain count {ours.get(name)}"
        for name in ours | theirs
        if theirs.get(name) != ours.get(name)
    ]
    insist(not faults, "\n".join(faults[:20]))


def _figures(results):
    found = {}
    for past in results["rounds"]:
        insist(past["final"], f"round {past['round']} is not final")
        for tally in past["tallies"]:
            name = f"round {past['round']}, {tally['scope']}"
            void, missing = sorted(tally["void"]), sorted(tally["missing"])
            found[f"{name}: ballots"] = tally["valid"], void, missing
            for one in tally["statements"]:
                found[f"{name}: votes and IP of {one['code']}"] = one["votes"], one["ip"]
    found |= {f"IP of {district}": ip for district, ip in results["ip"].items()}
    return found | {f"platform of {s}": sorted(c) for s, c in results["platforms"].items()}
