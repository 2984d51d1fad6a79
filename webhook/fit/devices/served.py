"""The resources that something other than a node's `allocatable` serves."""

import re

# Volcano's deviceshare plugin and HAMi's scheduler count these by card, under their default names.
_SHARES_OF_A_CARD = (
    r"volcano\.sh/v?gpu-.+",
    r"nvidia\.com/(gpumem|gpumem-percentage|gpucores|priority)",
    r"amd\.com/gpu(mem|cores)",
    r"cambricon\.com/mlu\w*\.smlu\.v(memory|core)",
    r"enflame\.com/(gcu-memory|gcu-core|vgcu-percentage)",
    r"huawei\.com/Ascend[\w-]+-(memory|core)",
    r"hygon\.com/dcu(mem|cores)",
    r"iluvatar\.ai/[\w-]+\.v(Mem|Core)",
    r"kunlunxin\.com/vxpu-memory",
    r"metax-tech\.com/v(memory|core)",
    # HAMi works out the number of these cards from their cores.
    r"mthreads\.com/(sgpu-memory|sgpu-core|vgpu)",
)
OF_A_CLASS = "deviceclass.resource.kubernetes.io/"
"""Every DeviceClass serves the extended resource that is this and its name."""
_SERVED_OTHERWISE = re.compile("|".join((*_SHARES_OF_A_CARD, f"{re.escape(OF_A_CLASS)}.+")))


def is_served_otherwise(resource: str) -> bool:
    return _SERVED_OTHERWISE.fullmatch(resource) is not None
