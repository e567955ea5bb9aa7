"""Running papers through the press and into a plan."""

import gc
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from printkit.commands.opening import adopt
from printkit.commands.press_setup import press_for
from printkit.commands.print_list import PRINT_LIST, Listed, print_list, record_print_list
from printkit.commands.reuse import Reuse
from printkit.commands.wording_check import check_phrases, still_in_english
from printkit.event.plan import REPRINTS, Output, Plan, Progress
from printkit.games.base import Game, Outcome
from printkit.language import listed, quoted
from printkit.language.voice import current_voice
from printkit.matching import heading_key, key, slug
from printkit.papers.paper import Paper, Printout, Stage
from printkit.pdf.fonts import Fonts
from printkit.problems import NOWHERE, Place, Refusal, did_you_mean
from printkit.sheets.table import TableSpec
from printkit.voting.printing.voting_cards import voting_cards


@dataclass(frozen=True)
class Selection:
    only: Sequence[str] = ()
    who: Sequence[str] = ()
    export: str = ""
    guides: bool = False
    dry: bool = False
    """Only the problems are wanted, and the plan must not be written."""


_WHOLE = Selection()
_MANY_PAGES = 5000


class _Job(NamedTuple):
    paper: Paper
    printout: Printout


def papers_of(game: Game, stage: Stage) -> list[Paper]:
    say = current_voice().say
    own = [replace(p, title=say(p.title)) for p in game.papers_at(stage)]
    if stage != "kit":
        return own
    from printkit.cards.papers import common_papers  # The room waits for the other stages.

    if voters := game.phone_voters():
        cards = voting_cards(voters, game.card_keys)
        own.append(replace(cards, title=say(cards.title)))
    return [*own, *common_papers(game.event, game.kit_tables), PRINT_LIST]


def print_stage(
    plan: Plan,
    game: Game,
    stage: Stage,
    outcome: Outcome,
    progress: Progress,
    chosen: Selection = _WHOLE,
) -> None:
    adopt(plan, outcome)
    check_phrases(game)
    if stage == "kit" and game.has_phones:
        plan.changes.once[game.card_keys.path] = game.card_keys.as_bytes()
    with game.event.voice.speaking():
        _print(plan, game, stage, outcome, progress, chosen)


def _print(
    plan: Plan, game: Game, stage: Stage, outcome: Outcome, progress: Progress, chosen: Selection
) -> None:
    papers = papers_of(game, stage)
    named = [_named(name, papers) for name in chosen.only]
    wanted = [paper for paper in papers if any(_covers(head, paper) for head in named)]
    wanted = wanted or [paper for paper in papers if not paper.on_request]
    if chosen.export:
        wanted = [paper for paper in wanted if getattr(paper.layout, "exports", False)]
    listing = PRINT_LIST in wanted and not chosen.who
    # The print list counts every paper's pages, so it needs them all rendered.
    rendered = [p for p in papers if p in wanted or (listing and not p.on_request)]
    jobs = [
        _Job(paper, printout)
        for paper in rendered
        if paper is not PRINT_LIST
        for printout in cast(Paper[object], paper).printouts(view_for(paper, outcome))
        if printout.items
    ]
    plan.problems.stop_on_errors()
    if chosen.who:
        jobs = _reprints(jobs, chosen.who, outcome.absent)
    if chosen.export and not jobs:
        raise Refusal(NOWHERE, "there are no cards here to export.")
    group = "/".join(
        filter(None, ("export" if chosen.export else stage, chosen.export, outcome.part))
    )
    if not chosen.who:
        plan.changes.remade += tuple(f"{group}/{paper.name}" for paper in named) or (group,)
    press = replace(press_for(game, chosen.export, chosen.guides), dry=chosen.dry)
    reuse = Reuse(game.event, press) if stage == "score" else None
    files: list[Listed] = []
    in_english: dict[str, None] = {}

    def run(paper: Paper, printout: Printout) -> None:
        audience = "control" if printout.provisional else paper.audience
        stem = f"{audience}/{printout.name or paper.name}"
        try:
            if reuse:
                results = reuse.render(paper, printout, stem)
            else:
                results = paper.layout.render(press.in_colour(printout.colour), paper, printout)
        except Refusal as refusal:
            plan.problems.extend(refusal.problems)
            return
        if sum(result.pages for result in results) > _MANY_PAGES:
            gc.collect()  # A finished PDF's pages hang on in cycles.
        for result in results:
            name = stem + result.suffix
            if paper in wanted:
                own_group = (
                    f"{REPRINTS}/{group}"
                    if chosen.who
                    else "requested"
                    if paper.on_request
                    else group
                )
                plan.changes.outputs[name] = Output(result.data, f"{own_group}/{paper.name}")
            for record, data in result.records.items():
                game.event.records.put(record, data)
            if result.pages:
                files.append(Listed.of(name, paper, printout, result, audience))

    for done, job in enumerate(jobs):
        progress(job.paper.title, done, len(jobs))
        uses = press.english_uses
        run(*job)
        if press.english_uses > uses and job.paper.audience != "control" and job.paper in wanted:
            in_english[job.paper.name] = None
    if reuse:
        reuse.remember(is_whole=not named)
    plan.messages += still_in_english(list(in_english))
    if listing:
        run(PRINT_LIST, print_list(game, files))
    if stage == "kit" and not (chosen.who or chosen.export):
        record_print_list(game, [f for f in files if f.file in plan.changes.outputs], not named)
    for paper in wanted if plan.ok and not chosen.who else ():
        if remarks := cast(Paper[object], paper).remarks:
            plan.messages += remarks(press, view_for(paper, outcome))
    progress("", len(jobs), len(jobs))
    for paper in named:
        if paper is not PRINT_LIST and not any(_covers(paper, job.paper) for job in jobs):
            plan.problems.warning(NOWHERE, f"there is nothing to print for {paper.name}.")
    _report_missing_characters(game, press.fonts)
    _warn_of_unread_polls(game)


def _warn_of_unread_polls(game: Game) -> None:
    if all(spec.name != "Polls" for spec in game.tables):
        for name in (name for name in game.event.tables.names() if heading_key(name) == "polls"):
            game.event.problems.warning(
                game.event.tables.table(TableSpec(name, "")).place or NOWHERE,
                f"the Polls table is not read in a {game.title} event, so no poll is printed or"
                ' counted. Keep polls in an event of their own, with game = "deck".',
            )


def view_for(paper: Paper, outcome: Outcome) -> object:
    """A stage's papers and views come from one game. A public paper never sees the full view."""
    return outcome.public if paper.audience == "public" else outcome.full


def _named(name: str, papers: Sequence[Paper]) -> Paper:
    """A handout also answers to its file's name alone, unless another paper has that name."""
    for paper in papers:
        if heading_key(paper.name) == heading_key(name):
            return paper
    for paper in papers:
        if "/" in paper.name and paper.name.partition("/")[2] == slug(name.removesuffix(".md")):
            return paper
    names = [paper.name for paper in papers]
    remedy = did_you_mean(name, names) or f" The papers are {listed(names)}."
    raise Refusal(Place("--only"), f"this kit has no paper named {quoted(name)}.{remedy}")


def _covers(head: Paper, paper: Paper) -> bool:
    return f"{paper.name}/".startswith(f"{head.name}/")


def _reprints(jobs: Sequence[_Job], who: Sequence[str], absent: Mapping[str, str]) -> list[_Job]:
    everything = [item for job in jobs for item in job.printout.items]
    known = {name for item in everything for name in item.names}
    offered = sorted({name for item in everything if not item.secret for name in item.names})
    for name in who:
        for reason in (why for person, why in absent.items() if key(person) == key(name)):
            raise Refusal(Place("--for"), reason)
        if key(name) not in map(key, known):
            remedy = did_you_mean(name, offered) or " Give a code, a name or a card's title."
            raise Refusal(Place("--for"), f"nothing here is printed for {quoted(name)}.{remedy}")
    keys = set(map(key, who))
    found = []
    for paper, printout in jobs:
        if items := [item for item in printout.items if not keys.isdisjoint(map(key, item.names))]:
            whose = "reprint" if items[0].secret else slug(" ".join(who))
            name = f"reprints/{(printout.name or paper.name).replace('/', '-')}-{whose}"
            reprint = replace(printout, items=items, name=name, whole=printout.items)
            found.append(_Job(paper, reprint))
    return found


def _report_missing_characters(game: Game, fonts: Fonts) -> None:
    secret_sheets = {heading_key(spec.name) for spec in game.tables if spec.secret}
    remedy = "so it prints as a mark. Retype it, or add a font to extra_fonts under [print]."

    def is_secret(place: Place) -> bool:
        table = heading_key(place.sheet or place.file.rpartition(".")[0])
        return place.file.startswith("secret/") or table in secret_sheets

    # Try every table's, or a warning about a name on a secret paper would give that name away.
    for character in game.event.tables.characters():
        fonts.runs(character, "sans", False, False, False)
    for character in sorted(fonts.missing):
        described = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        in_title = [game.event.settings.place("", "title")] * (character in game.event.basics.title)
        places = [*game.event.tables.cells_with(character), *in_title]
        # Beside an open cell with the same character, a secret one would say whom its row names.
        for place in [p for p in places if not is_secret(p)] or places or [NOWHERE]:
            what = "a character in this cell" if is_secret(place) else f"the character {described}"
            if place == NOWHERE:
                what += ", in a template, handout or issued ballot"
            game.event.problems.warning(place, f"no font has {what}, {remedy}", "no font")
