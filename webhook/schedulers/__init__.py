"""One module for each scheduler: its objects in, the model out."""

from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.kueue import KUEUE
from webhook.schedulers.native import NATIVE
from webhook.schedulers.volcano import VOLCANO
from webhook.schedulers.yunikorn import YUNIKORN

SCHEDULERS = (VOLCANO, KUEUE, YUNIKORN, COSCHEDULING, NATIVE)
