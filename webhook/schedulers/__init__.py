"""One package for each scheduler. It reads that scheduler's objects, and plans the gangs that it makes."""

from webhook.fit.pools.objects import NODE_GROUPS
from webhook.plan.config_file import config_map_kind
from webhook.plan.scheduler import Scheduler
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.kai import KAI
from webhook.schedulers.kueue import KUEUE
from webhook.schedulers.kueue.config import KUEUE_CONFIG
from webhook.schedulers.native import NATIVE
from webhook.schedulers.volcano import VOLCANO
from webhook.schedulers.volcano.config import VOLCANO_CONFIG
from webhook.schedulers.yunikorn import YUNIKORN

SCHEDULERS: tuple[Scheduler, ...] = (VOLCANO, KUEUE, YUNIKORN, COSCHEDULING, KAI, NATIVE)
CONFIG_FILES = (VOLCANO_CONFIG, KUEUE_CONFIG)
DOCUMENTS = (*CONFIG_FILES, NODE_GROUPS)
CONFIG_MAP = config_map_kind(DOCUMENTS)
