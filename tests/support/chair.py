"""Publishing through the test client, as the Chair's browser does."""

import re

from printkit.live.jobs import BALLOTS, RESULTS


def seal_of(response):
    fields = re.findall(r'name="(announcements|corrections|losses)" value="(\w*)"', response.text)
    return dict(fields)


def publish(desk, seal=None, **more):
    """With no `seal`, it looks at the preview first. It waits for the sheets."""
    seal = seal or seal_of(desk.chair.get("/publish"))
    response = desk.chair.post("/publish", data={**seal, **more})
    finish(desk)
    return response


def finish(desk):
    jobs = list(filter(None, map(desk.desk.jobs.latest, (RESULTS, BALLOTS))))
    assert jobs
    assert all(job.wait(120) for job in jobs)
