"""Ludium's arithmetic, done the plain way. It must import nothing from printkit."""

from collections import Counter
from dataclasses import dataclass, field

REGIONAL_ROUNDS, ROUNDS = 3, 6
VOTES, OWN_VOTES, PLATFORM = 10, 3, 10
NATION = "national"


@dataclass
class Round:
    lists: dict
    """The codes on each tally's ballot."""
    wording: dict
    homes: dict
    """Each delegate's district when the ballot was issued."""
    ballots: dict = field(default_factory=dict)


class Count:
    def __init__(self, regions, homes, creators, wording):
        """Each district's region, delegate's district, and statement's district and words."""
        self.regions, self.homes, self.creators, self.wording = regions, homes, creators, wording
        self.rounds, self.platforms = {}, {}
        self.sponsorships, self.awards = [], Counter()

    def issue(self):
        """An issued list stands, as do the platforms behind it, whatever is corrected later."""
        number = len(self.rounds) + 1
        if number == 1:
            lists = {region: [] for region in self.regions.values()}
            for code, district in self.creators.items():
                lists[self.regions[district]].append(code)
        else:
            before = self.rounds[number - 1].lists
            lists = {scope: sorted(self.votes(number - 1, scope)) for scope in before}
        if number == REGIONAL_ROUNDS + 1:
            self.platforms = self._regional_platforms()
            lists = {NATION: sorted(code for codes in self.platforms.values() for code in codes)}
        self.rounds[number] = Round(lists, dict(self.wording), dict(self.homes))
        return self.rounds[number]

    def region(self, number, delegate):
        return self.regions[self.rounds[number].homes[delegate]]

    def scope(self, number, delegate):
        return self.region(number, delegate) if number <= REGIONAL_ROUNDS else NATION

    def offered(self, number, delegate):
        return self.rounds[number].lists[self.scope(number, delegate)]

    def is_valid(self, number, delegate):
        past = self.rounds[number]
        votes = past.ballots[delegate]
        own = [code for code in votes if self.creators[code] == past.homes[delegate]]
        return len(votes) == VOTES and len(own) <= OWN_VOTES

    def votes(self, number, scope):
        return Counter(
            code
            for delegate, votes in self.rounds[number].ballots.items()
            if self.scope(number, delegate) == scope and self.is_valid(number, delegate)
            for code in votes
        )

    def figures(self):
        """By name, once the last round is final."""
        found, ip = {}, Counter(self.awards)
        for number, past in self.rounds.items():
            for scope, codes in past.lists.items():
                name, votes = f"round {number}, {scope}", self.votes(number, scope)
                voters = {d for d in past.homes if self.scope(number, d) == scope}
                came = voters & past.ballots.keys()
                void = sorted(d for d in came if not self.is_valid(number, d))
                found[f"{name}: ballots"] = len(came) - len(void), void, sorted(voters - came)
                for code in codes:
                    points = -(-100 * votes[code] // votes.total())
                    found[f"{name}: votes and IP of {code}"] = votes[code], points
                    ip[self.creators[code]] += points
                    for since, district, sponsored in self.sponsorships:
                        ip[district] += points if sponsored == code and since <= number else 0
        found |= {f"IP of {district}": ip[district] for district in self.regions}
        platforms = self.platforms | {NATION: self.national_platform()}
        return found | {f"platform of {s}": sorted(codes) for s, codes in platforms.items()}

    def national_platform(self):
        """By votes in the last round, then in those before. The seeds in use leave no tie."""
        latest_first = [self.votes(n, NATION) for n in range(ROUNDS, REGIONAL_ROUNDS, -1)]
        strengths = {code: [votes[code] for votes in latest_first] for code in latest_first[0]}
        return sorted(strengths, key=strengths.get, reverse=True)[:PLATFORM]

    def _regional_platforms(self):
        platforms = {}
        for region in self.rounds[REGIONAL_ROUNDS].lists:
            votes = self.votes(REGIONAL_ROUNDS, region)
            cut = votes.most_common(PLATFORM)[-1][1]
            platforms[region] = [code for code in votes if votes[code] >= cut]
        return platforms
