from printkit.language import phrase
from printkit.problems import NOWHERE, Problems
from printkit.voting.ballot import Ballot
from printkit.voting.counting import count
from printkit.voting.judging import judge
from printkit.voting.poll import Nouns, Option, Poll
from printkit.voting.voters import Directory, Voter


def test_votes_keep_their_order_and_weight_under_a_games_own_rule():
    voters = [Voter("V1", "Ann", weight=5), Voter("V2", "Bo"), Voter("V3", "Cy"), Voter("V4", "Di")]
    poll = Poll(
        Nouns("voter", "option", "team", "poll"),
        1,
        "P1",
        {"": [Option(code, "", "") for code in "ABC"]},
        {voter.code: voter for voter in voters},
        Directory(voters, "Voters"),
        2,
        lambda voter, votes: phrase("voting.marked-void", text="C") if votes[0] == "C" else None,
    )
    typed = {"ann": "ba", "V2": "AC", "V3": "CA"}
    ballots = [Ballot(who, list(v), "", NOWHERE, [], "", "typist") for who, v in typed.items()]
    counted = count(poll, "", judge(poll, ballots, Problems()))
    assert [verdict.votes for verdict in counted.valid] == [("B", "A"), ("A", "C")]
    assert counted.received == {"A": 6, "B": 5, "C": 1}
    assert [verdict.voter.code for verdict in counted.void] == ["V3"]
    assert counted.missing == voters[3:]
