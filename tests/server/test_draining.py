"""SIGTERM."""

import json
import signal
from contextlib import closing

from tests.faults import gangs
from tests.harness.processes import wait_until
from tests.harness.webhook import Webhook
from tests.server.client import connect, log_lines, post

REVIEW = gangs.review(gangs.pod("worker", "default", group="hello"))


def test_it_fails_readiness_keeps_answering_closes_pooled_connections_and_exits_0(objects):
    with Webhook(objects=objects, args=["--drain-seconds=3"]) as server, closing(connect(server)) as pooled:
        assert not post(pooled, "/mutate", REVIEW).will_close
        server.process.terminate()
        wait_until(lambda: server.get("/readyz").status == 503, "readiness to fail")

        assert server.get("/healthz").ok
        last = post(pooled, "/mutate", REVIEW)
        assert "patch" in json.loads(last.text)["response"]
        assert last.will_close
        assert server.review("/mutate", REVIEW).ok

        assert server.process.wait(timeout=30) == 0
        assert len(log_lines(server, msg="patched")) == 3
        assert log_lines(server)[-1]["msg"] == "stopped"


def test_ctrl_c_skips_the_drain_and_an_idle_connection_does_not_hold_it_up(objects):
    with Webhook(objects=objects, args=["--drain-seconds=600"]) as server, closing(connect(server)):
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=30) == 0
