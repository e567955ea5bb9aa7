"""What simulated voters do to their ballots, and what each of them meant by it."""

from dataclasses import replace

from tests.support.scans import Hand, Sheet

CLEAN = "clean pen"
HABITS = {
    CLEAN: 0.6,
    "stray dots": 0.06,
    "pencil": 0.05,
    "pencil, one too many": 0.02,
    "rubbed out": 0.02,
    "changed mind": 0.03,
    "scribbled out and replaced": 0.03,
    "scribbled out, one short": 0.05,
    "false start, one short": 0.02,
    "streak, one short": 0.03,
    "one too many": 0.02,
    "one short": 0.02,
    "box ringed": 0.02,
    "thumb": 0.02,
    "page lost": 0.01,
}
"""With the share of voters who have each. Far more misbehave than would in a real room."""


def fill_in(pdf, first_page, form, own, habit, random, votes=10):
    """The sheets of one ballot, and the codes that the voter meant. `own` are their district's."""
    sheets = [Sheet(pdf, first_page + n, random) for n in range(len(form.pages))]
    places = {
        c: (s, box) for s, page in zip(sheets, form.pages, strict=True) for c, box in page.items()
    }
    codes = [str(code) for code in random.permutation(list(places))]
    # Keep within the limit on a district's own statements.
    codes.sort(key=set([code for code in codes if code in own][votes // 2 :]).__contains__)
    count = votes + ("too many" in habit) - ("one short" in habit)
    meant, (other, *unused) = codes[:count], codes[count:]
    hand = Hand.with_pencil(random) if "pencil" in habit else Hand.with_pen(random)
    if len(sheets) > 1 and random.random() < 0.5:
        fronts = [sheet.pixels.copy() for sheet in sheets]
        for number, sheet in enumerate(sheets[: len(sheets) // 2 * 2]):
            sheet.show_through(fronts[number ^ 1], random.uniform(0.03, 0.1))
    for code in meant:
        sheet, box = places[code]
        sheet.mark(box, hand, "ring" if habit == "box ringed" and code == meant[0] else None)

    sheet, box = places[other]
    if habit == "changed mind" or "scribbled" in habit:
        sheet.mark(box, hand)
        sheet.mark(box, hand, "scribble")
    if habit == "changed mind":
        sheet.mark(form.correction, hand)
    elif habit == "rubbed out":
        sheet.mark(box, replace(hand, width=0.8, darkness=random.uniform(0.05, 0.25)))
    elif "false start" in habit:
        sheet.mark(box, hand, "slip")
    elif "streak" in habit:
        sheet.streak(box)
    elif habit == "thumb":
        sheet, box = places[meant[0]]
        sheet.thumb(box)
    elif habit == "stray dots":
        for code in (other, *unused[:2]):
            places[code][0].dot(places[code][1], hand)
    elif habit == "page lost" and len(sheets) > 1:
        del sheets[random.integers(len(sheets))]
    return sheets, frozenset(meant)
