"""Reads pod templates and metadata with the keys of every scheduler."""

from webhook.model import template
from webhook.model.fields import Json, mapping
from webhook.model.finding import DO_NOT_DISRUPT, LOOK_ALIKE, NAMED_GROUP, PREEMPTION, SAFE_TO_EVICT
from webhook.model.marks import MarkReader
from webhook.model.template import Template
from webhook.schedulers import SCHEDULERS

read_marks = MarkReader(
    (
        *(key for each in SCHEDULERS for key in each.keys),
        LOOK_ALIKE,
        PREEMPTION,
        NAMED_GROUP,
        DO_NOT_DISRUPT,
        SAFE_TO_EVICT,
    )
)
MARK_KEYS = read_marks.keys


def read_template(written: Json, path: str) -> Template:
    return template.read_template(written, path, read_marks(mapping(written, "metadata"), f"{path}metadata."))
