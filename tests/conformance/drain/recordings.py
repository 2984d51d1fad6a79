"""What happened in each run, with nothing of what `why` said. observed/drain/ has two files for a stage.

STAGE.json has a line for each run. STAGE.objects.xz has the clusters, whole, since a later `why` may read any
field. They are so alike that they shrink to a hundredth.
"""

import json
import lzma
from dataclasses import asdict, dataclass, field
from datetime import datetime

from tests.conformance import OBSERVED
from tests.conformance.documents import key_of
from tests.conformance.observations import UID
from webhook.config.catalog import KINDS
from webhook.files.coverage import EVERY_NAMESPACE, Coverage
from webhook.snapshot.contents import WORK_KINDS

FOLDER = OBSERVED / "drain"


@dataclass(frozen=True)
class Recording:
    stage: str
    seed: int
    asked_at: str
    gangs: dict[str, str]
    """Each one's namespace."""
    whole: list[str]
    """At the moment of asking."""
    started: list[str] = field(default_factory=list)
    """The others that were whole at some later moment."""
    steps: list[str] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    """The API groups that the cluster served."""
    objects: list[dict] = field(default_factory=list)

    @property
    def coverage(self):
        """For today's kinds. One that was served and has no object here had none."""
        kinds = dict.fromkeys((*KINDS, *WORK_KINDS))
        served = [kind for kind in kinds if kind.group in ("", *self.groups)]
        return Coverage(
            taken_at=datetime.fromisoformat(self.asked_at),
            listed={kind.resource: [EVERY_NAMESPACE] for kind in served},
            not_served=[kind.resource for kind in kinds if kind not in served],
        )

    def write_cluster(self, path):
        """For `gangkeeper why --objects`."""
        items = ",\n".join(map(json.dumps, [self.coverage.as_item(), *self.objects]))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'{{"apiVersion": "v1", "kind": "List", "items": [\n{items}\n]}}\n')


def _without_bookkeeping(obj):
    metadata = {
        key: value
        for key, value in obj["metadata"].items()
        if key not in ("managedFields", "resourceVersion")
    }
    return obj | {"metadata": metadata}


def with_short_uids(objects):
    """They keep their order, since schedulers break ties by it."""
    text = json.dumps(objects)
    numbers = {uid: number for number, uid in enumerate(sorted({each[0] for each in UID.finditer(text)}))}
    return json.loads(UID.sub(lambda uid: f"00000000-0000-4000-8000-{numbers[uid[0]]:012}", text))


def save(stage, programs, recordings, restless):
    """`restless` are the seeds on which the scheduler never came to rest."""
    runs = [asdict(each) for each in sorted(recordings, key=lambda each: each.seed)]
    clusters = [
        {
            "groups": run.pop("groups"),
            "objects": with_short_uids(sorted(map(_without_bookkeeping, run.pop("objects")), key=key_of)),
        }
        for run in runs
    ]
    lines = ",\n".join(map(json.dumps, runs))
    head = f'"programs": {json.dumps(programs)}, "restless": {sorted(restless)}'
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{stage}.json").write_text(f'{{{head}, "runs": [\n{lines}\n]}}\n')
    packed = json.dumps(clusters, separators=(",", ":")).encode()
    (FOLDER / f"{stage}.objects.xz").write_bytes(lzma.compress(packed, preset=9 | lzma.PRESET_EXTREME))


def exists(stage):
    return (FOLDER / f"{stage}.json").exists()


def summary(stage):
    return json.loads((FOLDER / f"{stage}.json").read_text())


def load(stage, seeds):
    clusters = json.loads(lzma.decompress((FOLDER / f"{stage}.objects.xz").read_bytes()))
    runs = zip(summary(stage)["runs"], clusters, strict=True)
    return [Recording(**run, **cluster) for run, cluster in runs if run["seed"] in seeds]
