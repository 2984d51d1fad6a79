"""The pods of one job share what is equal in them, in whatever order they are read."""

import json

from tests.why.scenes import job, pods_of
from webhook.config.catalog import CATALOG, POD
from webhook.diagnosis.reads import SparingReader, read_with_status


def test_the_pods_of_jobs_that_are_read_in_turns_share_their_templates_and_lose_nothing():
    first, second = (pods_of(job(name, 2), 2) for name in ("first", "second"))
    written = json.loads(json.dumps([first[0], second[0], first[1], second[1]]))
    read = SparingReader(CATALOG)
    records = [read(POD, each) for each in written]
    assert records[0].roles is records[2].roles and records[1].roles is records[3].roles
    assert records == [read_with_status(CATALOG, POD, each) for each in written]
