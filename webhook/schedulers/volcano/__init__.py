"""Volcano. Its Job is a job kind like any other, and is read in `webhook/jobs/volcano.py`."""

from webhook.schedulers.volcano.keys import LEADER_WORKER_SET
from webhook.schedulers.volcano.objects import POD_GROUP, QUEUE
from webhook.schedulers.volcano.scheduler import VOLCANO

__all__ = ["LEADER_WORKER_SET", "POD_GROUP", "QUEUE", "VOLCANO"]
