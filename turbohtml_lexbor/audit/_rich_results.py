"""Applies the table of rich results to the nodes that are after them."""

from functools import lru_cache
from operator import attrgetter

from .._vocabulary.schemaorg import PARENTS
from ._features import FEATURES
from ._finding import Severity
from ._kinds import KINDS_KEPT, Kind, type_of
from ._markup import Node
from ._report import Report
from ._rules import Choice, Feature, Need, Path, Rules
from ._text import either, quoted
from ._value_rules import number_in

_STEP_COST = 8  # to the budget, for following one value
# What stands at the top of a block is a subject of the page, unless it is there to be some other node's publisher,
# logo, venue or the like. To be the value of one of these is no such role.
_NO_ROLE = frozenset(
    "about hasPart hasVariant isPartOf isVariantOf item itemListElement itemOffered itemReviewed mainEntity "
    "mainEntityOfPage subjectOf".split()
)
_UNTYPED = frozenset(["Untyped"])
_STRENGTH = {"note": 0, "warning": 1, "error": 2}
_GROUP = ("isVariantOf", "^hasVariant")


@lru_cache(KINDS_KEPT)
def _features_of(kind: Kind) -> list[Feature]:
    types = kind.ancestors
    return [feature for feature in FEATURES if not types.isdisjoint(feature.types) and types.isdisjoint(feature.but)]


def _is_subject(node: Node) -> bool:
    if "^mainEntity" in node.values:
        return True
    if not node.is_top_level:
        return False
    if "mainEntityOfPage" in node.values or "^about" in node.values:
        return True
    # A plain link to an address gives no role to what the page describes under that address.
    return all(holder.name in _NO_ROLE or (holder.form == "link" and not holder.is_local) for holder in node.holders)


def _is_reference(node: Node) -> bool:
    """It gives no more than its id, and perhaps its type."""
    return not node.is_described or (node.has_id and not node.statements)


def _is_pointer(node: Node) -> bool:
    """It is a value that gives only the address of the page which describes it."""
    if node.is_top_level or not node.statements:
        return False
    return all(statement.name in ("url", "sameAs") for statement in node.statements)


def _is_member(text: str, member: str) -> bool:
    """With or without the namespace. Only the end of the text is read, since many nodes may ask about one text."""
    return text[-len(member) - 1 :].rpartition("/")[2].lower() == member.lower()


class _Lack:
    """A need that a node does not meet, and the features that have it."""

    __slots__ = ("features", "need", "severity")

    def __init__(self, need: Need, severity: Severity, feature: str) -> None:
        self.need = need
        self.severity = severity
        self.features = [feature]


class _Checker:
    def __init__(self, report: Report, base_url: str | None) -> None:
        self.report = report
        self.base_url = base_url
        self.lacks: dict[tuple[Node, str], _Lack] = {}
        self.seen: set[tuple[Node, Rules, Feature]] = set()
        self.last_items: dict[Node, Node | None] = {}

    def check(self) -> None:
        for node in self.report.markup.nodes:
            if node.types and (features := _features_of(node.kind)) and not (_is_reference(node) or _is_pointer(node)):
                is_subject = _is_subject(node)
                for feature in features:
                    if self.is_after(node, feature, is_subject):
                        self.apply(node, feature)
        self.report_lacks()

    def is_after(self, node: Node, feature: Feature, is_subject: bool) -> bool:
        if not ((is_subject and feature.is_for_subjects) or (feature.under and self.holds(node, feature.under))):
            return False
        if feature.when and not self.holds(node, feature.when):
            return False
        return not (feature.unless and self.holds(node, feature.unless))

    def apply(self, root: Node, feature: Feature) -> None:
        group = self.group_of(root) if feature.inherits else None
        waiting = [(root, feature.rules)]
        while waiting:
            node, rules = waiting.pop()
            values = node.values
            for need in rules.needs:
                if (need.name in values and need.choice.first.least == 1) or self.meets(node, need):
                    continue
                if not (group and node is root and self.meets(group, need)):
                    self.note_lack(node, need, feature)
            for name, rule in rules.values.items():
                for statement in values.get(name, ()):
                    if statement not in self.report.faulty and (verdict := rule(statement)):
                        self.report.on_value(statement, "wrong-value", verdict[0], f"{feature.name} {verdict[1]}")
            for step, choices in rules.nested.items():
                if step in values:
                    waiting += reversed(self.nested(node, step, choices, feature))

    def nested(
        self, node: Node, step: str, choices: list[tuple[list[str], Rules]], feature: Feature
    ) -> list[tuple[Node, Rules]]:
        """The nodes one step away, each with its rules, unless it has been held to them."""
        found = []
        for inner in self.past_roles(node, step):
            names = inner.kind.ancestors if inner.types or inner.has_other_type else _UNTYPED
            for types, rules in choices:
                if not types or not names.isdisjoint(types):
                    if (inner, rules, feature) not in self.seen and not _is_reference(inner):
                        self.seen.add((inner, rules, feature))
                        found.append((inner, rules))
                    break
        return found

    def follow(self, node: Node, step: str) -> list[Node]:
        statements = node.values.get(step, ())
        self.report.markup.spend(_STEP_COST * len(statements))
        if step[0] == "^":
            return [statement.subject for statement in statements]
        return [statement.node for statement in statements if statement.node]

    def past_roles(self, node: Node, step: str) -> list[Node]:
        """A Role stands between a node and its value, which it has under the same name."""
        found = []
        for inner in self.follow(node, step):
            found += self.follow(inner, step) if "Role" in inner.kind.ancestors else [inner]
        return found

    def group_of(self, variant: Node) -> Node | None:
        return next((group for step in _GROUP if step in variant.values for group in self.follow(variant, step)), None)

    def meets(self, node: Node, need: Need) -> bool:
        if self.holds(node, need.choice):
            return True
        return need.condition is not None and self.holds(node, need.condition) != need.expected

    def holds(self, node: Node, choice: Choice) -> bool:
        values = node.values
        for name in choice.names:
            if name in values:
                return True
        for path in choice.paths:
            if path.steps[0] in values:
                if self.leads_somewhere(node, path):
                    return True
            elif path.steps[0][0] == "@" and _CONDITIONS[path.steps[0]](self, node):
                return True
        return False

    def leads_somewhere(self, start: Node, path: Path) -> bool:
        nodes = [start]
        *steps, last = path.steps
        for step in steps:
            nodes = [far for node in nodes for far in self.follow(node, step)]
        for node in nodes:
            statements = node.values.get(last, ())
            if len(statements) >= path.least and (
                not path.value
                or any(path.value in far.kind.ancestors for far in self.follow(node, last))
                or any(_is_member(statement.text, path.value) for statement in statements)
            ):
                return True
        return False

    def is_last(self, item: Node) -> bool:
        """Of a list's items, by their positions, or by their order where those do not tell."""
        trail = item.values["^itemListElement"][0].subject
        if trail not in self.last_items:
            items = self.follow(trail, "itemListElement")
            positions = [number_in(each, "position") for each in items]
            last = len(items) - 1
            if None not in positions:
                last = max(range(len(items)), key=lambda index: (positions[index], index))
            self.last_items[trail] = items[last]
        return self.last_items[trail] is item

    def is_free(self, offer: Node) -> bool:
        return not number_in(offer, "price")

    def is_inner_page(self, _: Node) -> bool:
        """Not known to be the home page of its site."""
        return not self.base_url or self.base_url.partition("//")[2].partition("#")[0].partition("/")[2] != ""

    def note_lack(self, node: Node, need: Need, feature: Feature) -> None:
        """One finding names all the features that require a property, or else all that recommend it."""
        # A list that is only short is a warning: a page one level down has a trail of one crumb.
        severity = "note" if not need.is_required else "warning" if need.name in node.values else feature.severity
        known = self.lacks.get((node, need.name))
        if known is None or _STRENGTH[severity] > _STRENGTH[known.severity]:
            weaker = known.features if known and known.need.is_required else []
            self.lacks[node, need.name] = lack = _Lack(need, severity, feature.name)
            lack.features += [name for name in weaker if name != feature.name]
        elif need.is_required == known.need.is_required and feature.name not in known.features:
            known.features.append(feature.name)

    def report_lacks(self) -> None:
        """A recommendation is made once for a type, at the first node to lack it, as one template makes them all."""
        required = set()
        for (node, name), lack in self.lacks.items():
            if lack.need.is_required:
                required.update([(node, each) for each in lack.need.choice.names])
                self.report_lack(node, name, lack, 0)
        repeats: dict[tuple[str, str | None, str, str], list[Node]] = {}
        for (node, name), lack in self.lacks.items():
            if not lack.need.is_required and (node, name) not in required:
                repeats.setdefault((node.format, type_of(node), name, lack.features[0]), []).append(node)
        for (_, _, name, _), nodes in repeats.items():
            first = min(nodes, key=attrgetter("offset"))
            self.report_lack(first, name, self.lacks[first, name], len(nodes) - 1)

    def report_lack(self, node: Node, name: str, lack: _Lack, others: int) -> None:
        need, kind = lack.need, type_of(node)
        least = need.choice.first.least
        wanted = either(need.choice.shown) if least == 1 else f"at least {least} values of {name}"
        verb = ("require" if need.is_required else "recommend") + "s" * (len(lack.features) == 1)
        message = f"{' and '.join(lack.features)} {verb} {wanted} on this {_called(kind)}"
        if others:
            message += f" and {others:,} more"
        code = "missing-required" if need.is_required else "missing-recommended"
        self.report.add(node.offset, code, lack.severity, message, node.format, kind, name)


def _called(kind: str | None) -> str:
    return "node" if kind is None else kind if kind in PARENTS else quoted(kind)


_CONDITIONS = {"@last": _Checker.is_last, "@free": _Checker.is_free, "@inner-page": _Checker.is_inner_page}


def check_rich_results(report: Report, base_url: str | None) -> None:
    """Add what the page's nodes lack for the rich results that they are after, and the values that those refuse."""
    _Checker(report, base_url).check()
