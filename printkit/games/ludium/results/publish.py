"""What `score` publishes, each part under its own revision."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from printkit.event.changes import Cause
from printkit.event.folder import Event
from printkit.event.records import Records, digest
from printkit.event.revisions import Revision, revise
from printkit.games.base import Outcome
from printkit.games.ludium.results import old_records, reports, summary
from printkit.games.ludium.results.announcements import announcements
from printkit.games.ludium.results.corrections import Corrections, ask_about_reopening
from printkit.games.ludium.results.published_accounts import save_accounts
from printkit.games.ludium.results.reports import RoundReport, Standing
from printkit.games.ludium.rounds import seal
from printkit.games.ludium.rules.play import Play, Round
from printkit.games.ludium.rules.prizes import Ending, revealed
from printkit.games.ludium.wording import say


@dataclass(frozen=True)
class Bulletin:
    """The view of the results papers. In the public one, `ending` is only what is revealed."""

    play: Play
    rounds: Sequence[RoundReport]
    standings: Sequence[Standing]
    """As of now, without a provisional tally."""
    ending: Ending
    stamps: Mapping[str, str]
    """For the sheets that belong to no one round."""

    @property
    def latest(self) -> RoundReport | None:
        return next((report for report in reversed(self.rounds) if report.final), None)


def publish(event: Event, play: Play, ending: Ending) -> Outcome:
    records, shown = event.records, revealed(ending, play.revealed)
    ask_about_reopening(event, play)
    corrections = Corrections(event, play, shown)
    revised = [
        _round_report(play, past, records, corrections.of_round(past.number))
        for past in play.counted_rounds
    ]
    rounds = [report for report, _ in revised]
    final = [report for report in rounds if report.final]
    firm = [posting for posting in play.postings if not play.is_provisional(posting)]
    table = reports.standings(play, firm, since_round=len(final))
    subject = say("after-round", round=len(final)) if final else say("before-round-1")

    def stamp(name: str, *content: object, subject: object = subject) -> str:
        plain = digest(json.dumps(content).encode())

        def upgrade(old: str) -> str:
            return plain if old == old_records.content_digest(name, content) else old

        return revise(records, f"results-{name}", plain, upgrade).stamp(subject)

    figures = {"ip": {row.district: row.ip for row in table}}
    now = revise(records, "results-standings", figures, old_records.figures)
    regional = [[(s.code, s.text) for s in found] for found in play.regional_platforms.values()]
    national = reports.platform_figures(play.platform)
    resolved = (
        revise(records, "results-platform", national, old_records.figures) if national else None
    )
    elections = [
        (
            str(e.winner),
            [([f"{d} {vote}" for d, vote in b.answers.items()], b.awaited) for b in e.ballots],
        )
        for e in play.elections.values()
    ]
    stamps = {
        "standings": now.stamp(subject),
        "regional": stamp(
            "regional", regional, subject=say("round", round=play.setup.rules.regional_rounds)
        )
        if regional
        else "",
        "platform": resolved.stamp(subject) if resolved else "",
        "roll-calls": stamp("roll-calls", elections, [str(a.delegate) for a in play.advisors]),
        "news": stamp("news", play.news, [report.stamp for report in final], figures),
        "accounts": stamp("accounts", [(p.holder, p.unit, p.amount, p.round) for p in firm]),
    }
    public = Bulletin(
        play, rounds, table, shown, {**stamps, "prizes": stamp("prizes", _gist(shown))}
    )
    full = Bulletin(
        play, rounds, table, ending, {**stamps, "prizes": stamp("ending", _gist(ending))}
    )
    fresh = [report for report, revision in revised if revision.is_new and report.final]
    messages = [line for report in fresh for line in summary.revision_lines(report)]
    told = {change for report in fresh for change in report.changes}
    moved = [change for change in reports.differences(now.previous, figures) if change not in told]
    # A new round moves every district, which is no correction.
    if now.is_new and moved and all(report.revision > 1 for report in fresh):
        messages.append(f"Standings, revision {now.number}: {summary.in_brief(moved)}.")
    if resolved and resolved.is_new and (moved := reports.differences(resolved.previous, national)):
        messages.append(f"The national platform has changed: {summary.in_brief(moved)}.")
    causes = corrections.of_round(play.setup.rules.end) if messages else []
    others, other_causes = corrections.of_the_rest()
    messages += summary.change_lines(others)
    messages += summary.cause_lines([*causes, *(other_causes if others else ())])
    corrections.save()
    save_accounts(event, play)
    seal(records, play, [past for past in play.rounds if past.final])
    state = summary.state_of_play(play, shown, ending.secrets.lacking if ending.secrets else "")
    return Outcome(
        public,
        full,
        [*messages, *state],
        summary.next_step(play),
        announcements=announcements(play, final, table, shown),
        corrections=messages,
    )


def _round_report(
    play: Play, past: Round, records: Records, causes: Sequence[Cause]
) -> tuple[RoundReport, Revision]:
    number = past.number
    tallies = reports.tally_reports(play, past)
    table = reports.standings(play, (p for p in play.postings if p.round <= number), number)
    figures = reports.figures_of(tallies, table)
    # Provisional figures count apart, so that the first sheet on the floor is revision 1.
    record = f"results-{number}" if past.final else f"provisional-{number}"
    revision = revise(records, record, figures, old_records.figures, causes if past.final else ())
    report = RoundReport(
        number,
        play.setup.rules.is_national(number),
        past.final,
        tallies,
        table,
        revision.number,
        revision.stamp(say("round" if past.final else "round-provisional", round=number)),
        reports.differences(revision.previous, figures) if past.final else (),
        revision.causes,
    )
    return report, revision


def is_printed(records: Records, play: Play, ending: Ending) -> bool:
    """Whether the Chair's script and the certificates were made for this platform and ending."""
    now = {
        "results-ending": digest(json.dumps([_gist(ending)]).encode()),
        "results-platform": reports.platform_figures(play.platform),
    }
    return all((records.get(name) or {}).get("figures") == now[name] for name in now)


def _gist(ending: Ending) -> object:
    agents = list(map(str, ending.secrets.agents)) if ending.secrets else ()
    return agents, ending.koithuo_ip, ending.star, ending.chalice, ending.chalice_ip, ending.sacks
