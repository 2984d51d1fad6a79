"""One package for each scheduler. It reads that scheduler's objects, and plans the gangs that it makes."""

from webhook.plan.config_file import config_map_kind
from webhook.plan.scheduler import Scheduler
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.coscheduling.status import COSCHEDULING_STATUS
from webhook.schedulers.kai import KAI
from webhook.schedulers.kai.status import KAI_STATUS
from webhook.schedulers.kueue import KUEUE
from webhook.schedulers.kueue.config import KUEUE_CONFIG
from webhook.schedulers.kueue.status import KUEUE_STATUS
from webhook.schedulers.native import NATIVE
from webhook.schedulers.native.status import NATIVE_STATUS
from webhook.schedulers.volcano import VOLCANO
from webhook.schedulers.volcano.config import VOLCANO_CONFIG
from webhook.schedulers.volcano.status import VOLCANO_STATUS
from webhook.schedulers.yunikorn import YUNIKORN
from webhook.schedulers.yunikorn.status import YUNIKORN_STATUS
from webhook.status.reader import StatusReader

SCHEDULERS: tuple[Scheduler, ...] = (VOLCANO, KUEUE, YUNIKORN, COSCHEDULING, KAI, NATIVE)
CONFIG_FILES = (VOLCANO_CONFIG, KUEUE_CONFIG)
CONFIG_MAP = config_map_kind(CONFIG_FILES)
# Kueue comes first, since no other sees a job until Kueue has admitted it.
STATUS_READERS: tuple[StatusReader, ...] = (
    KUEUE_STATUS,
    VOLCANO_STATUS,
    YUNIKORN_STATUS,
    COSCHEDULING_STATUS,
    KAI_STATUS,
    NATIVE_STATUS,
)
