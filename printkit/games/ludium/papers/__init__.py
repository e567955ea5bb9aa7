"""What Ludium prints."""

from printkit.games.ludium.papers import ballots, ending, kit, news, online_form, tallies

PAPERS = (
    *kit.PAPERS,
    *ballots.PAPERS,
    *online_form.PAPERS,
    *tallies.PAPERS,
    *news.PAPERS,
    *ending.PAPERS,
)
