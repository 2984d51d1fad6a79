"""The kinds by which devices are listed and claimed."""

from webhook.fit.devices.claims import CLAIM_TEMPLATE, COMPUTE_DOMAIN, DEVICE_CLAIM, DEVICE_CLASS
from webhook.fit.devices.slices import SLICE

KINDS = (DEVICE_CLASS, SLICE, CLAIM_TEMPLATE, DEVICE_CLAIM, COMPUTE_DOMAIN)
