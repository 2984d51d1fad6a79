"""Label selectors."""

from collections.abc import Mapping

from msgspec import Struct

from webhook.model.fields import Expected, Json, items, mapping, text, texts, wrong_type

SELECTOR_OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist")


class Requirement(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    operator: str
    values: tuple[str, ...] = ()

    def matches(self, value: str | None) -> bool:
        """`value` is None where the key is absent."""
        match self.operator:
            case "In":
                return value in self.values
            case "NotIn":
                return value not in self.values
            case "DoesNotExist":
                return value is None
            case _:
                return value is not None


class Selector(Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    match_labels: dict[str, str] = {}
    match_expressions: tuple[Requirement, ...] = ()

    def matches(self, labels: Mapping[str, str]) -> bool:
        return self.match_labels.items() <= labels.items() and all(
            requirement.matches(labels.get(requirement.key)) for requirement in self.match_expressions
        )

    def query(self) -> str:
        """As the API server takes it. Only for one whose expressions are all `In` or `NotIn`."""
        lists = (
            f"{each.key} {each.operator.lower()} ({','.join(each.values)})" for each in self.match_expressions
        )
        return ",".join([*(f"{key}={value}" for key, value in self.match_labels.items()), *lists])

    def label_keys(self) -> set[str]:
        return {*self.match_labels, *(requirement.key for requirement in self.match_expressions)}


EVERYTHING = Selector()


def read_labels(written: Json) -> dict[str, str]:
    labels = {}
    for key, value in written.items():
        if isinstance(value, str):
            labels[key] = value
        else:
            wrong_type(value, Expected.TEXT)
    return labels


def read_requirements(selector: Json, key_field: str) -> tuple[Requirement, ...]:
    return tuple(
        Requirement(text(expression, key_field), text(expression, "operator"), texts(expression, "values"))
        for _, expression in items(selector, "matchExpressions")
    )


def read_selector(selector: Json) -> Selector:
    return Selector(read_labels(mapping(selector, "matchLabels")), read_requirements(selector, "key"))
