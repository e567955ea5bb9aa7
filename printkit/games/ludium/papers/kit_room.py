"""The signs, forms, slips, cards and money of the convention floor."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from printkit.games.ludium.papers.kit_art import Signs, paint_power_card, paint_token
from printkit.games.ludium.papers.kit_view import Kit
from printkit.games.ludium.rules.setup import Setup
from printkit.games.ludium.wording import say
from printkit.papers.layouts.document import Document
from printkit.papers.layouts.pieces import Pieces
from printkit.papers.paper import Item, Paper, Printout
from printkit.pdf.geometry import CARDS
from printkit.voting.codes import starter_codes

_DEBATES_PER_ROUND = 3
_RESERVE_PERCENT = 20
_LARGE_TOKEN = 5
_TOKEN_SHEET = (6, 9)
_SLIP_SHEET = (2, 3)


class Bank(NamedTuple):
    """An estimate of the crowns that the bank pays out, and the tokens printed for them."""

    opening: int
    race: int
    debates: int
    debate_count: int
    reserve: int
    total: int
    tokens: dict[int, int]
    """How many of each value."""


def estimate_bank(setup: Setup) -> Bank:
    rules, prices = setup.rules, setup.prices
    opening = len(setup.districts) * (prices.starting_crowns + prices.early)
    race = debate_count = 0
    if rules.speaker_race:
        polls = setup.schedule.straw_polls if rules.side_contests else 0
        for districts in setup.regions.values():
            race += polls * sum(prices.straw_poll[: len(districts)]) + prices.regional_nominee
        if rules.side_contests:
            race += sum(prices.presentation[: len(setup.regions)])
    if rules.side_contests:
        debate_count = _DEBATES_PER_ROUND * rules.rounds
    debates = debate_count * (prices.debate_winner + prices.debate_loser)
    reserve = _divided_up((opening + race + debates) * _RESERVE_PERCENT, 100)
    # An opening war chest is shared among a few delegates, so it is all in ones, as is change.
    wanted = {1: opening + reserve, _LARGE_TOKEN: _divided_up(race + debates, _LARGE_TOKEN)}
    tokens = {value: _whole_sheets(count, _TOKEN_SHEET) for value, count in wanted.items()}
    total = opening + race + debates + reserve
    return Bank(opening, race, debates, debate_count, reserve, total, tokens)


def _divided_up(number: int, by: int) -> int:
    return -(-number // by)


def _whole_sheets(pieces: int, sheet: tuple[int, int]) -> int:
    each = sheet[0] * sheet[1]
    return max(1, _divided_up(pieces, each)) * each


def _signs(kit: Kit) -> Iterator[Printout]:
    regions = [
        Item({**kit.values, "region": name, "district": None}, name, (name,), districts[0].place)
        for name, districts in kit.setup.regions.items()
    ]
    tables = [
        Item({**kit.values, "region": d.region, "district": d}, d.name, (d.name,), d.place)
        for d in kit.setup.districts
    ]
    yield Printout([*regions, *tables] if kit.setup.rules.uses_regions else tables)


def _statement_forms(kit: Kit) -> Iterator[Printout]:
    yield Printout(
        [
            Item(
                {**kit.values, "district": district, "statements": kit.opening(district)},
                district.name,
                (district.name,),
                district.place,
            )
            for district in kit.setup.districts
        ]
    )


def _slips(kit: Kit) -> Iterator[Printout]:
    rules, districts = kit.setup.rules, len(kit.setup.districts)
    wanted = {
        "sponsorship": districts * min(3, rules.max_sponsorships),
        "amendment": districts * 2,
        "merger": districts,
        "power": districts * 2 if rules.powers else 0,
        "debate": _DEBATES_PER_ROUND * rules.rounds if rules.side_contests else 0,
        "press": districts if rules.side_contests else 0,
        "cabinet": len(kit.setup.regions) if rules.speaker_race else 0,
    }
    # A letter for each kind keeps a slip's serial the same however many of the others there are.
    items = [
        Item(
            {**kit.values, "kind": kind, "serial": str(say("slip", serial=letter + code))},
            str(say(f"slips.{kind}")),
        )
        for letter, (kind, number) in zip("SAMXDPC", wanted.items(), strict=True)
        for code in islice(starter_codes(), number and _whole_sheets(number, _SLIP_SHEET))
    ]
    yield Printout(items)


def _power_cards(kit: Kit) -> Iterator[Printout]:
    cards = [
        Item({**kit.values, "kind": kind, "district": d}, d.name, (d.name,), d.place)
        for d in kit.setup.districts
        for kind in ("region", "addition")
    ]
    veto = Item({**kit.values, "kind": "veto", "district": None}, str(say("slips.veto")), ("veto",))
    if kit.setup.rules.powers:
        yield Printout([*cards, veto] if kit.setup.rules.speaker_race else cards)


def _tokens(kit: Kit) -> Iterator[Printout]:
    tokens = estimate_bank(kit.setup).tokens if kit.setup.rules.crowns else {}
    yield Printout(
        [Item({**kit.values, "value": value}, str(value), copies=n) for value, n in tokens.items()]
    )


PAPERS = (
    Paper("signs", "Region and table signs", "kit", "public", Signs(), _signs, stock="Card"),
    Paper(
        "statement-forms",
        "Statement forms",
        "kit",
        "public",
        Document(single_sided=True),
        _statement_forms,
    ),
    Paper("slips", "Slips", "kit", "public", Pieces(per_sheet=_SLIP_SHEET), _slips),
    Paper(
        "power-cards",
        "Special power cards",
        "kit",
        "public",
        Pieces(paint_power_card, size=CARDS["poker"]),
        _power_cards,
        stock="Card",
    ),
    # Under control, or anyone who can open the public folder could print money.
    Paper(
        "tokens",
        "Crown tokens",
        "kit",
        "control",
        Pieces(paint_token, per_sheet=_TOKEN_SHEET),
        _tokens,
        stock="Coloured card",
    ),
)
