"""What `check` and `audit` have to say, before it is put in any one format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct, field

from webhook.admission.explain import Explanation
from webhook.files.problem import EXIT_UNUSABLE, Problem, fatal
from webhook.model.fields import Json
from webhook.model.finding import Finding, Mode

EXIT_DENIED = 1


class PlacedFinding(Struct, frozen=True, rename="camel"):
    rule: str
    mode: Mode
    enforced_mode: Mode
    field: str
    line: int | None
    message: str


class AbridgedFinding(PlacedFinding, frozen=True):
    """One whose message had no room for the whole of its field."""


def placed(finding: Finding, mode: Mode, line: int | None) -> PlacedFinding:
    sort = AbridgedFinding if finding.abridged else PlacedFinding
    return sort(finding.rule, mode, finding.enforced_mode, finding.field, line, finding.message)


class Injected(Struct, frozen=True):
    mutation: str
    summary: str


class Result(Struct, frozen=True, kw_only=True, rename="camel"):
    """One object. Its fields are those of the JSON output."""

    file: str | None = None
    line: int | None = None
    api_version: str
    kind: str
    resource: str
    namespace: str
    name: str
    allowed: bool = True
    findings: Sequence[PlacedFinding] = ()
    injections: Sequence[Injected] = ()
    patch: Sequence[Json] = ()
    not_checked: Sequence[str] = ()
    explanation: Explanation | None = None

    @property
    def title(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}" if self.namespace else f"{self.kind} {self.name}"

    @property
    def address(self) -> str:
        """A namespace, and then what kubectl takes for this object."""
        return f"{self.namespace}/{self.resource}/{self.name}"


class PolicySource(Struct, frozen=True):
    """Which policy was used. Its fields are those of the JSON output."""

    source: Literal["default", "file", "installed", "snapshot"]
    name: str = ""
    """The file's path, or the ConfigMap's NAMESPACE/NAME."""
    reason: str = ""
    """Why the installed policy couldn't be used, as a clause."""


class Report(Struct, kw_only=True):
    results: list[Result] = []
    problems: list[Problem] = []
    objects: int = 0
    """How many were judged. An audit has results only for those that need attention."""
    skipped: Counter[str] = field(default_factory=Counter)
    """Objects of other kinds, by kind."""
    not_checked: dict[str, set[str]] = {}
    """The names that couldn't be looked up, by kind."""
    unjudged: set[str] = set()
    """What jobs ask for that no rule judges. No more context would help, so it fails nothing."""
    remedy: str = ""
    """How to supply what couldn't be looked up."""
    requires_complete: bool = False
    """Whether it fails for them."""
    policy: PolicySource = PolicySource("default")
    policy_note: str = ""

    def findings(self) -> Iterator[tuple[Result, PlacedFinding]]:
        return ((result, finding) for result in self.results for finding in result.findings)

    def count(self, mode: Mode) -> int:
        return sum(finding.mode is mode for _, finding in self.findings())

    @property
    def denied(self) -> int:
        return sum(not result.allowed for result in self.results)

    @property
    def warnings(self) -> int:
        return self.count(Mode.WARN) + sum(not problem.fatal for problem in self.problems)

    def exit_code(self, strict: bool) -> int:
        if fatal(self.problems):
            return EXIT_UNUSABLE
        incomplete = self.requires_complete and self.not_checked
        return EXIT_DENIED if self.denied or incomplete or (strict and self.warnings) else 0
