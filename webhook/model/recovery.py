"""What a controller does about a pod that has failed, or is being deleted."""

from enum import Enum

from msgspec import Struct


class Response(Enum):
    NONE = "it leaves the job without that pod"
    REPLACES = "it creates another"
    UNKNOWN = "it may replace the pod, restart the job or end it"


class FailurePolicy(Struct, frozen=True, gc=False):
    """An exception to how a controller treats failed pods."""

    response: Response
    role: str = ""
    """It holds for the pods that are named `JOB-ROLE-SUFFIX`. Blank for all."""
    exit_code: int | None = None


class Recovery(Struct, frozen=True, gc=False, kw_only=True):
    failed: Response = Response.UNKNOWN
    policies: tuple[FailurePolicy, ...] = ()
    stopping: Response = Response.NONE
    """For as long as the pod still exists. A controller that gives its pods fixed names has to wait."""
    is_last_try: bool = False
    """It replaces no pod that is evicted from now on."""
    gives_up_job: bool = False
    """It then ends the whole job, and doesn't leave the other pods running."""
    advice: str = "Submit the job again."
    """For a failed pod that it leaves be."""

    def after_failure(self, pod_name: str, exit_code: int | None) -> Response:
        stem = pod_name.rpartition("-")[0]
        for each in self.policies:
            is_its_role = not each.role or stem.endswith(f"-{each.role}")
            if is_its_role and (None in (each.exit_code, exit_code) or each.exit_code == exit_code):
                return each.response
        return self.failed


UNKNOWN_RECOVERY = Recovery(stopping=Response.UNKNOWN)
