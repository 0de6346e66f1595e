"""Check each node against the rich-result rules for its type."""

from functools import lru_cache
from operator import attrgetter

from .._vocabulary.schemaorg import PARENTS
from ._collector import Collector
from ._features import FEATURES
from ._finding import SEVERITIES, Severity
from ._markup import Resource
from ._messages import quoted
from ._rules import Alternatives, Feature, PropertyPath, Requirement, Rules
from ._types import TYPE_SETS_CACHED, TypeSet, type_of
from ._value_rules import number_in

_STEP_COST = 8  # charged to the extraction budget, for following one value
# What stands at the top of a block is a main topic of the page, unless it is there to be some other node's publisher,
# logo, venue or the like. To be the value of one of these is no such role.
_NO_ROLE = frozenset(
    "about hasPart hasVariant isPartOf isVariantOf item itemListElement itemOffered itemReviewed mainEntity "
    "mainEntityOfPage subjectOf".split()
)
_UNTYPED = frozenset(["Untyped"])
_POINTING = ("url", "sameAs")
_GROUP = ("isVariantOf", "^hasVariant")


@lru_cache(TYPE_SETS_CACHED)
def _features_of(type_set: TypeSet) -> list[Feature]:
    types = type_set.ancestors
    return [feature for feature in FEATURES if not types.isdisjoint(feature.types) and types.isdisjoint(feature.but)]


def _is_topic(node: Resource) -> bool:
    if "^mainEntity" in node.values:
        return True
    if not node.is_top_level:
        return False
    if "mainEntityOfPage" in node.values or "^about" in node.values:
        return True
    # A plain link to a URL gives no role to what the page describes under that URL.
    return all(
        statement.name in _NO_ROLE or (statement.form == "link" and not statement.is_local)
        for statement in node.incoming
    )


def _is_reference(node: Resource) -> bool:
    """Return whether a node gives no more than its id, and perhaps its type."""
    return not node.is_described or (node.has_id and not node.statements)


def _is_pointer(node: Resource) -> bool:
    """Return whether a node is a value that gives only the URL of the page which describes it."""
    if node.is_top_level or not node.statements:
        return False
    return node.statements[-1].name in _POINTING and all(statement.name in _POINTING for statement in node.statements)


def _is_member(text: str, member: str) -> bool:
    """Compare, ignoring any namespace. Only the end of the text is read, since many nodes may ask about one text."""
    return text[-len(member) - 1 :].rpartition("/")[2].lower() == member.lower()


class _Missing:
    """A requirement that a node does not meet, and the features that have it."""

    __slots__ = ("features", "requirement", "severity")

    def __init__(self, requirement: Requirement, severity: Severity, feature: str) -> None:
        self.requirement = requirement
        self.severity = severity
        self.features = [feature]


class _RuleChecker:
    def __init__(self, collector: Collector, base_url: str | None) -> None:
        self.collector = collector
        self.base_url = base_url
        self.wants_notes = collector.selection.wants("missing-recommended", "note")
        self.missing: dict[tuple[Resource, str], _Missing] = {}
        self.seen: set[tuple[Resource, Rules, Feature]] = set()
        self.last_items: dict[Resource, Resource | None] = {}

    def check(self) -> None:
        for node in self.collector.markup.resources:
            features = node.types and _features_of(node.type_set)
            if features and not (_is_reference(node) or _is_pointer(node)):
                is_topic = _is_topic(node)
                for feature in features:
                    if self.applies(node, feature, is_topic):
                        self.apply(node, feature)
        self.report_all_missing()

    def applies(self, node: Resource, feature: Feature, is_topic: bool) -> bool:
        if not ((is_topic and feature.applies_to_topics) or (feature.under and self.holds(node, feature.under))):
            return False
        if feature.when and not self.holds(node, feature.when):
            return False
        return not (feature.unless and self.holds(node, feature.unless))

    def apply(self, root: Resource, feature: Feature) -> None:
        group = self.group_of(root) if feature.inherits else None
        faulty, passes = self.collector.faulty, not root.is_in_invalid_block
        waiting = [(root, feature.rules)]
        while waiting:
            node, rules = waiting.pop()
            values = node.values
            for requirement in rules.requirements if self.wants_notes else rules.required:
                if requirement.met_by in values or self.meets(node, requirement):
                    continue
                if not (group and node is root and self.meets(group, requirement)):
                    self.add_missing(node, requirement, feature)
                    passes &= not requirement.is_required
            for name, rule in rules.values.items():
                for statement in values.get(name, ()):
                    if statement not in faulty and (verdict := rule(statement)):
                        self.collector.on_value(statement, "wrong-value", verdict[0], f"{feature.name} {verdict[1]}")
                        passes &= verdict[0] != "error"
            if passes and faulty:
                passes = not any(self.is_invalid(node, each) for each in rules.required)
            for step, choices in rules.nested.items():
                if step in values:
                    waiting += reversed(self.nested(node, step, choices, feature))
        results = self.collector.rich_results
        results[feature.name] = passes and results.get(feature.name, True)

    def is_invalid(self, node: Resource, requirement: Requirement) -> bool:
        """Return whether a required property is given, but has only values that were reported as wrong."""
        given = [node.values[name] for name in requirement.alternatives.names if name in node.values]
        self.collector.markup.spend(sum(map(len, given)))
        return bool(given) and all(map(self.collector.faulty.issuperset, given))

    def nested(
        self, node: Resource, step: str, choices: list[tuple[list[str], Rules]], feature: Feature
    ) -> list[tuple[Resource, Rules]]:
        """Return the nodes one step away, each with its rules, unless it has been checked against them."""
        found = []
        for inner in self.follow_through_roles(node, step):
            names = inner.type_set.ancestors if inner.types or inner.has_other_type else _UNTYPED
            for types, rules in choices:
                if not types or not names.isdisjoint(types):
                    if (inner, rules, feature) not in self.seen and not _is_reference(inner):
                        self.seen.add((inner, rules, feature))
                        found.append((inner, rules))
                    break
        return found

    def follow(self, node: Resource, step: str) -> list[Resource]:
        statements = node.values.get(step, ())
        self.collector.markup.spend(_STEP_COST * len(statements))
        if step[0] == "^":
            return [statement.subject for statement in statements]
        return [statement.node for statement in statements if statement.node]

    def follow_through_roles(self, node: Resource, step: str) -> list[Resource]:
        """Follow a property to its values. A Role stands before its value, which it has under the same name."""
        found = []
        for inner in self.follow(node, step):
            found += self.follow(inner, step) if "Role" in inner.type_set.ancestors else [inner]
        return found

    def group_of(self, variant: Resource) -> Resource | None:
        return next((group for step in _GROUP if step in variant.values for group in self.follow(variant, step)), None)

    def meets(self, node: Resource, requirement: Requirement) -> bool:
        if self.holds(node, requirement.alternatives):
            return True
        return requirement.condition is not None and self.holds(node, requirement.condition) != requirement.expected

    def holds(self, node: Resource, alternatives: Alternatives) -> bool:
        values = node.values
        for name in alternatives.names:
            if name in values:
                return True
        for path in alternatives.paths:
            if path.steps[0] in values:
                if self.has_path(node, path):
                    return True
            elif path.steps[0][0] == "@" and _CONDITIONS[path.steps[0]](self, node):
                return True
        return False

    def has_path(self, start: Resource, path: PropertyPath) -> bool:
        nodes = [start]
        *steps, last = path.steps
        for step in steps:
            nodes = [far for node in nodes for far in self.follow(node, step)]
        for node in nodes:
            statements = node.values.get(last, ())
            if len(statements) >= path.least and (
                not path.value
                or any(path.value in far.type_set.ancestors for far in self.follow(node, last))
                or any(_is_member(statement.text, path.value) for statement in statements)
            ):
                return True
        return False

    def is_last(self, item: Resource) -> bool:
        """Return whether an item ends its list, by position, or by page order where the positions do not tell."""
        trail = item.values["^itemListElement"][0].subject
        if trail not in self.last_items:
            items = self.follow(trail, "itemListElement")
            positions = [number_in(each, "position") for each in items]
            last = len(items) - 1
            if None not in positions:
                last = max(range(len(items)), key=lambda index: (positions[index], index))
            self.last_items[trail] = items[last]
        return self.last_items[trail] is item

    def is_free(self, offer: Resource) -> bool:
        return not number_in(offer, "price")

    def is_inner_page(self, _: Resource) -> bool:
        """Return True unless the page is known to be the home page of its site."""
        return not self.base_url or self.base_url.partition("//")[2].partition("#")[0].partition("/")[2] != ""

    def add_missing(self, node: Resource, requirement: Requirement, feature: Feature) -> None:
        """Note a missing property. One finding names all the features that require it, or else that recommend it."""
        severity: Severity = "note"
        if requirement.is_required:
            # A list that is only short is a warning: a page one level down has a trail of one crumb.
            severity = "warning" if requirement.name in node.values else feature.severity
        known = self.missing.get((node, requirement.name))
        if known is None or SEVERITIES.index(severity) < SEVERITIES.index(known.severity):
            self.missing[node, requirement.name] = missing = _Missing(requirement, severity, feature.name)
            if known and known.requirement.is_required:
                missing.features += [name for name in known.features if name != feature.name]
        elif requirement.is_required == known.requirement.is_required and feature.name not in known.features:
            known.features.append(feature.name)

    def report_all_missing(self) -> None:
        """Report each requirement, but a recommendation once for a type, since one template makes all its nodes."""
        required = set()
        for (node, name), missing in self.missing.items():
            if missing.requirement.is_required:
                required.update([(node, each) for each in missing.requirement.alternatives.names])
                self.report_missing(node, name, missing, 0)
        repeats: dict[tuple[str, str | None, str, str], list[Resource]] = {}
        for (node, name), missing in self.missing.items():
            if not missing.requirement.is_required and (node, name) not in required:
                repeats.setdefault((node.format, type_of(node), name, missing.features[0]), []).append(node)
        for (_, _, name, _), nodes in repeats.items():
            first = min(nodes, key=attrgetter("offset")) if len(nodes) > 1 else nodes[0]
            self.report_missing(first, name, self.missing[first, name], len(nodes) - 1)

    def report_missing(self, node: Resource, name: str, missing: _Missing, others: int) -> None:
        requirement, type_name = missing.requirement, type_of(node)
        verb = ("require" if requirement.is_required else "recommend") + "s" * (len(missing.features) == 1)
        message = f"{' and '.join(missing.features)} {verb} {requirement.wanted} on this {_called(type_name)}"
        if others:
            message += f" and {others:,} more"
        code = "missing-required" if requirement.is_required else "missing-recommended"
        self.collector.add(node.offset, code, missing.severity, message, node.format, type_name, name)


def _called(type_name: str | None) -> str:
    return "node" if type_name is None else type_name if type_name in PARENTS else quoted(type_name)


_CONDITIONS = {"@last": _RuleChecker.is_last, "@free": _RuleChecker.is_free, "@inner-page": _RuleChecker.is_inner_page}


def check_rich_results(collector: Collector, base_url: str | None) -> None:
    """Report the properties that rich results miss and the values that they refuse, and note which results pass."""
    _RuleChecker(collector, base_url).check()
