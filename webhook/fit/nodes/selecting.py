"""Works out which pods a demand's affinities and spread constraints select, and so what they ask of nodes."""

from collections.abc import Callable, Hashable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from webhook.fit.nodes.demand import PodSet
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.ties import Filter, Implied, Spreading, Tie, Together
from webhook.fit.nodes.unmodelled import AFFINITY, SPREAD
from webhook.model.needs import NODE_NAME, Constraint, Term
from webhook.model.neighbours import Near, PodSelector, Spread
from webhook.model.selector import Requirement
from webhook.model.template import Template
from webhook.model.value import guess
from webhook.plan.placement import Route
from webhook.wording import listed, quoted

# Real jobs have one or two. This bounds the work.
_MAX_TIES = 8
_MAY_SELECT_MORE = guess("This assumes no other pods match.")
_NOT_BESIDE = "A pod's affinity ties it to other pods, and it may use no node near those."
_UNMATCHED = "A pod's affinity selects no pod in its namespace, not even itself."
_NO_MATCH = Filter("a pod affinity that selects no pod", "correct its labelSelector, or start those pods")


class Others(Struct, frozen=True, gc=False):
    """The pods that a selector matches outside the demand, each as the name of its node."""

    staying: tuple[str, ...] = ()
    passing: tuple[str, ...] = ()
    """These may end."""
    may_come: bool = False
    """There may be more, on nodes that we can't foresee."""
    has_twins: bool = False
    """More pods like the demand's own may come."""


class Neighbourhood(Struct, frozen=True, kw_only=True):
    matches: Callable[[PodSelector, int], bool | None]
    """Whether a selector matches the pods of a set. None if that isn't known."""
    others: Callable[[PodSelector], Others]
    is_complete: Callable[[], bool] = lambda: False
    """Whether no pod will come that `others` doesn't know of, unless someone acts."""


def _keys_named(keys: Sequence[str]) -> str:
    return listed([quoted(key) for key in keys], 2)


def _affinity(keys: Sequence[str]) -> Filter:
    return Filter(f"its pod affinity on {_keys_named(keys)}", "use a wider topologyKey", _MAY_SELECT_MORE)


def _spread(key: str) -> Filter:
    return Filter(f"its spread constraint on {quoted(key)}", "loosen that constraint", _MAY_SELECT_MORE)


def labels_needed(template: Template, spread: Sequence[Spread]) -> tuple[Implied, ...]:
    """Either kind of rule keeps a pod from the nodes that lack its key, whichever pods it selects."""
    spec = template.spec_field
    rules = (
        *((each.topology_key, "affinity", "affinity.podAffinity") for each in template.needs.near),
        *((each.topology_key, "spread constraint", "topologySpreadConstraints") for each in spread),
    )
    return tuple(
        Implied(
            ((Requirement(key, "Exists"),),),
            f"{spec}.{field}",
            filter=Filter(f"the key {quoted(key)} of its {what}", "correct the topologyKey"),
            problem=f"A pod's {what} has the topologyKey {quoted(key)}, but no usable node has that label.",
        )
        for key, what, field in rules
    )


class Selecting:
    def __init__(self, sets: Sequence[PodSet], around: Neighbourhood, node_index: NodeIndex) -> None:
        self.sets = list(sets)
        """With what the pods that have nodes imply for them."""
        self.ties: list[Tie] = []
        self.unjudged: dict[str, None] = {}
        self.unproved: dict[str, None] = {}
        """What can rule a gang out, but leaves it open whether the scheduler finds the way."""
        self._around, self._node_index = around, node_index
        near: dict[tuple[Near, ...], list[int]] = {}
        spread: dict[Hashable, tuple[Spreading, list[int]]] = {}
        for index, each in enumerate(sets):
            if each.route and each.most and (terms := each.role.template.needs.near):
                near.setdefault(terms, []).append(index)
            for tie in _spreadings(each, each.route) if each.route and each.most else ():
                spread.setdefault(tie, (tie, []))[1].append(index)
        if len(near) + len(spread) > _MAX_TIES:
            self.unjudged = dict.fromkeys([AFFINITY] * bool(near) + [SPREAD] * bool(spread))
            return
        for terms, members in near.items():
            if not self._add_affinity(terms, members):
                self.unjudged[AFFINITY] = None
        for tie, members in spread.values():
            if not self._add_spread(tie, members):
                self.unjudged[SPREAD] = None

    def _matched(self, selector: PodSelector) -> list[int] | None:
        answers = [
            bool(each.most) and self._around.matches(selector, at) for at, each in enumerate(self.sets)
        ]
        return None if None in answers else [index for index, matches in enumerate(answers) if matches]

    def _add_spread(self, tie: Spreading, members: list[int]) -> bool:
        if (selector := tie.rule.selector) is None or (counted := self._matched(selector)) is None:
            return False
        others = self._around.others(selector)
        if not (counted or others.staying or others.passing or others.may_come):
            return True
        routes = (self.sets[index].route for index in members)
        if others.may_come or not set(members) <= set(counted) or any(r and r.may_add_more for r in routes):
            return False
        self.ties.append(
            replace(
                tie,
                members=tuple(members),
                counted=tuple(counted),
                staying=others.staying,
                passing=others.passing,
                has_copies=others.has_twins,
            )
        )
        return True

    def _add_affinity(self, terms: tuple[Near, ...], members: list[int]) -> bool:
        if any(each.selector is None for each in terms):
            return False
        # Only a pod that matches all of the terms counts for any of them.
        selector = tuple(dict.fromkeys(need for each in terms for need in each.selector or ()))
        keys = tuple(dict.fromkeys(each.topology_key for each in terms))
        matched, others = self._matched(selector), self._around.others(selector)
        if matched is None or others.may_come:
            return False
        anchors = [index for index in matched if index not in members]
        staying, passing = (self._values(keys, nodes) for nodes in (others.staying, others.passing))
        if any(staying):
            if anchors or any(passing):
                return False
            term = (
                Requirement(key, "In", tuple(sorted(its))) for key, its in zip(keys, staying, strict=True)
            )
            self._imply(members, (tuple(term),), _affinity(keys), _NOT_BESIDE)
            return True
        if not matched:
            if any(passing) or not self._around.is_complete():
                return False
            self._imply(members, (), _NO_MATCH, _UNMATCHED)
            return True
        tie = Together(keys=keys, members=tuple(members), filter=_affinity(keys))
        if anchors:
            is_alone = matched == anchors[:1] and self.sets[anchors[0]].most == 1
            if not is_alone or any(passing) or others.has_twins:
                return False
            tie = replace(tie, members=(*members, *anchors), anchor=anchors[0])
        # While pods in several domains match, it may go to any of those.
        elif any(len(values) > 1 for values in passing):
            return False
        if matched != members:
            self.unproved[AFFINITY] = None
        self.ties.append(tie)
        return True

    def _values(self, keys: Sequence[str], names: Sequence[str]) -> list[set[str]]:
        """Those of each label, on the nodes of these names."""
        by_name, nodes = self._node_index.by_value(NODE_NAME) if names else {}, 0
        for name in names:
            nodes |= by_name.get(name, 0)
        members = list(self._node_index.members(nodes)) if nodes else []
        return [{value for node in members if (value := node.label(key)) is not None} for key in keys]

    def _imply(self, members: list[int], terms: tuple[Term, ...], cause: Filter, problem: str) -> None:
        for index in members:
            pods = self.sets[index]
            field = f"{pods.role.template.spec_field}.affinity.podAffinity"
            added = Implied(terms, field, filter=cause, problem=problem)
            if pods.route:
                self.sets[index] = replace(
                    pods, route=replace(pods.route, implied=(*pods.route.implied, added))
                )


def _spreadings(pods: PodSet, route: Route) -> list[Spreading]:
    """With no members yet. Sets whose rules and domains are the same get equal ones."""
    needs = pods.role.template.needs
    rules = route.spread
    labelled = Constraint((tuple(Requirement(each.topology_key, "Exists") for each in rules),))
    selected = (
        tuple(Constraint(each.terms) for each in (*needs.constraints, *route.constraints)) if rules else ()
    )
    return [
        Spreading(
            rule=rule,
            members=(),
            counted=(),
            recall=route.recall,
            filter=_spread(rule.topology_key),
            among=(labelled, *selected) if rule.by_selector else (labelled,),
            tolerations=needs.tolerations + route.tolerations if rule.by_taints else None,
        )
        for rule in rules
    ]
