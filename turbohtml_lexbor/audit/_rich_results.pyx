"""Check each node against the rich-result rules for its type."""

cimport cython

from ._markup cimport Resource, Statement

from functools import lru_cache
from operator import attrgetter

from .._vocabulary.schemaorg import PARENTS
from ._features import FEATURES
from ._finding import SEVERITIES
from ._messages import quoted
from ._types import TYPE_SETS_CACHED, type_of
from ._value_rules import number_in

__all__ = ["check_rich_results"]

cdef enum:
    STEP_COST = 8  # charged to the extraction budget, for following one value

# What stands at the top of a block is a main topic of the page, unless it is there to be some other node's publisher,
# logo, venue or the like. To be the value of one of these is no such role.
cdef frozenset NO_ROLE = frozenset(
    "about hasPart hasVariant isPartOf isVariantOf item itemListElement itemOffered itemReviewed mainEntity "
    "mainEntityOfPage subjectOf".split()
)
cdef frozenset UNTYPED = frozenset(["Untyped"])


def check_rich_results(collector) -> None:
    """Report the properties that rich results miss and the values that they refuse, and note which results pass."""
    cdef RuleChecker checker = RuleChecker(collector)
    cdef Resource node
    for node in collector.markup.resources:
        features = node.types and _features_of(node.type_set)
        if features and not (is_reference(node) or is_pointer(node)):
            as_topic = is_topic(node)
            for feature in features:
                if checker.applies(node, feature, as_topic):
                    checker.apply(node, feature)
    checker.report_all_missing()


@lru_cache(TYPE_SETS_CACHED)
def _features_of(type_set):
    return [feature for feature in FEATURES if feature.is_for(type_set.ancestors)]


cdef bint is_topic(Resource node) except -1:
    cdef Statement statement
    if "^mainEntity" in node.values:
        return True
    if not node.is_top_level:
        return False
    if "mainEntityOfPage" in node.values or "^about" in node.values:
        return True
    for statement in node.incoming:
        # A plain link to a URL gives no role to what the page describes under that URL.
        if statement.name not in NO_ROLE and (statement.form != "link" or statement.is_local):
            return False
    return True


cdef bint is_reference(Resource node) except -1:
    """Return whether a node gives no more than its id, and perhaps its type."""
    return not node.is_described or (node.has_id and not node.statements)


cdef bint is_pointer(Resource node) except -1:
    """Return whether a node is a value that gives only the URL of the page which describes it."""
    if node.is_top_level or not node.statements:
        return False
    return all((<Statement>statement).name in ("url", "sameAs") for statement in node.statements)


cdef bint is_member(str text, str member) except -1:
    """Compare, ignoring any namespace. Only the end of the text is read, since many nodes may ask about one text."""
    return text[max(len(text) - len(member) - 1, 0):].rpartition("/")[2].lower() == member.lower()


@cython.final
@cython.internal
cdef class Missing:
    """A requirement that a node does not meet, and the features that have it."""

    cdef Resource node
    cdef object requirement, severity
    cdef list features


@cython.final
@cython.internal
cdef class RuleChecker:
    cdef object collector, spend
    cdef bint wants_notes
    cdef dict missing  # by node and property
    cdef set seen  # each node, with the rules and the feature that it was checked against
    cdef dict last_items  # by list

    def __cinit__(self, collector):
        self.collector, self.spend = collector, collector.markup.spend
        self.wants_notes = collector.selection.wants("missing-recommended", "note")
        self.missing, self.seen, self.last_items = {}, set(), {}

    cdef bint applies(self, Resource node, feature, bint is_topic) except -1:
        if not ((is_topic and feature.applies_to_topics) or (feature.under and self.holds(node, feature.under))):
            return False
        if feature.when and not self.holds(node, feature.when):
            return False
        return not (feature.unless and self.holds(node, feature.unless))

    cdef int apply(self, Resource root, feature) except -1:
        cdef Resource node, group = self.group_of(root) if feature.inherits else None
        cdef set faulty = self.collector.faulty
        cdef bint passes = not root.is_in_invalid_block
        cdef list waiting = [(root, feature.rules)]
        while waiting:
            node, rules = waiting.pop()
            for requirement in rules.requirements if self.wants_notes else rules.required:
                if not (self.meets(node, requirement) or (group and node is root and self.meets(group, requirement))):
                    self.add_missing(node, requirement, feature)
                    passes &= not requirement.is_required
            for name, rule in rules.values.items():
                for statement in node.values.get(name, ()):
                    verdict = None if statement in faulty else rule(statement)
                    if verdict:
                        self.collector.on_value(statement, "wrong-value", verdict[0], f"{feature.name} {verdict[1]}")
                        passes &= verdict[0] != "error"
            if passes and faulty:
                passes = not any([self.is_invalid(node, each, faulty) for each in rules.required])
            for step, choices in rules.nested.items():
                if step in node.values:
                    waiting.extend(reversed(self.nested(node, step, choices, feature)))
        results = self.collector.rich_results
        results[feature.name] = passes and results.get(feature.name, True)
        return 0

    cdef bint is_invalid(self, Resource node, requirement, set faulty) except -1:
        """Return whether a required property is given, but has only values that were reported as wrong."""
        cdef list given = [each for name in requirement.alternatives.names for each in node.values.get(name, ())]
        self.spend(len(given))
        return len(given) and faulty.issuperset(given)

    cdef list nested(self, Resource node, str step, list choices, feature):
        """Return the nodes one step away, each with its rules, unless it has been checked against them."""
        cdef list found = []
        cdef Resource inner
        for inner in self.follow_through_roles(node, step):
            names = inner.type_set.ancestors if inner.types or inner.has_other_type else UNTYPED
            for types, rules in choices:
                if not types or not names.isdisjoint(types):
                    if (inner, rules, feature) not in self.seen and not is_reference(inner):
                        self.seen.add((inner, rules, feature))
                        found.append((inner, rules))
                    break
        return found

    cdef list follow(self, Resource node, str step):
        cdef Statement statement
        statements = node.values.get(step, ())
        self.spend(STEP_COST * len(statements))
        if step.startswith("^"):
            return [statement.subject for statement in statements]
        return [statement.node for statement in statements if statement.node is not None]

    cdef list follow_through_roles(self, Resource node, str step):
        """Follow a property to its values. A Role stands before its value, which it has under the same name."""
        cdef list found = []
        cdef Resource inner
        for inner in self.follow(node, step):
            found += self.follow(inner, step) if "Role" in inner.type_set.ancestors else [inner]
        return found

    cdef Resource group_of(self, Resource variant):
        cdef list groups = self.follow(variant, "isVariantOf") or self.follow(variant, "^hasVariant")
        return groups[0] if groups else None

    cdef bint meets(self, Resource node, requirement) except -1:
        if self.holds(node, requirement.alternatives):
            return True
        return requirement.condition is not None and self.holds(node, requirement.condition) != requirement.expected

    cdef bint holds(self, Resource node, alternatives) except -1:
        cdef str first
        for name in alternatives.names:
            if name in node.values:
                return True
        for path in alternatives.paths:
            first = path.steps[0]
            if self.has_path(node, path) if first in node.values else self.meets_condition(node, first):
                return True
        return False

    cdef bint has_path(self, Resource start, path) except -1:
        cdef list nodes = [start]
        cdef Resource node
        *steps, last = path.steps
        for step in steps:
            nodes = [target for node in nodes for target in self.follow(node, step)]
        for node in nodes:
            statements = node.values.get(last, ())
            if len(statements) >= path.least and (
                not path.value
                or any([path.value in target.type_set.ancestors for target in self.follow(node, last)])
                or any([is_member(statement.text, path.value) for statement in statements])
            ):
                return True
        return False

    cdef bint meets_condition(self, Resource node, str name) except -1:
        """Test one of the conditions that take code to tell. Any other name does not hold."""
        if name == "@last":
            return self.is_last(node)
        if name == "@free":
            return not number_in(node, "price")
        if name == "@inner-page":  # unless it is known to be the home page of its site
            url = self.collector.markup.tree.base_url
            return not url or url.partition("//")[2].partition("#")[0].partition("/")[2] != ""
        return False

    cdef bint is_last(self, Resource item) except -1:
        """Return whether an item ends its list, by position, or by page order where the positions do not tell."""
        trail = item.values["^itemListElement"][0].subject
        if trail not in self.last_items:
            items = self.follow(trail, "itemListElement")[::-1]
            positions = [number_in(each, "position") for each in items]
            self.last_items[trail] = items[0 if None in positions else positions.index(max(positions))]
        return self.last_items[trail] is item

    cdef int add_missing(self, Resource node, requirement, feature) except -1:
        """Note a missing property. One finding names all the features that require it, or else that recommend it."""
        cdef Missing missing, known = self.missing.get((node, requirement.name))
        severity = "note"
        if requirement.is_required:
            # A list that is only short is a warning: a page one level down has a trail of one crumb.
            severity = "warning" if requirement.name in node.values else feature.severity
        if known is None or SEVERITIES.index(severity) < SEVERITIES.index(known.severity):
            self.missing[node, requirement.name] = missing = Missing.__new__(Missing)
            missing.node, missing.requirement, missing.severity = node, requirement, severity
            missing.features = [feature.name]
            if known is not None and known.requirement.is_required:
                missing.features += [name for name in known.features if name != feature.name]
        elif requirement.is_required == known.requirement.is_required and feature.name not in known.features:
            known.features.append(feature.name)
        return 0

    cdef int report_all_missing(self) except -1:
        """Report each requirement, but a recommendation once for a type, since one template makes all its nodes."""
        cdef set required = set()
        cdef dict repeats = {}
        cdef Missing missing
        for missing in self.missing.values():
            if missing.requirement.is_required:
                required.update([(missing.node, name) for name in missing.requirement.alternatives.names])
                self.report_missing(missing, 0)
        for missing in self.missing.values():
            node, name = missing.node, missing.requirement.name
            if not missing.requirement.is_required and (node, name) not in required:
                repeats.setdefault((node.format, type_of(node), name, missing.features[0]), []).append(node)
        for (_, _, name, _), nodes in repeats.items():
            first = min(nodes, key=attrgetter("offset")) if len(nodes) > 1 else nodes[0]
            self.report_missing(self.missing[first, name], len(nodes) - 1)
        return 0

    cdef int report_missing(self, Missing missing, others) except -1:
        node, requirement, type_name = missing.node, missing.requirement, type_of(missing.node)
        verb = ("require" if requirement.is_required else "recommend") + ("s" if len(missing.features) == 1 else "")
        called = "node" if type_name is None else type_name if type_name in PARENTS else quoted(type_name)
        message = f"{' and '.join(missing.features)} {verb} {requirement.wanted} on this {called}"
        if others:
            message += f" and {others:,} more"
        code = "missing-required" if requirement.is_required else "missing-recommended"
        self.collector.add(node.offset, code, missing.severity, message, node.format, type_name, requirement.name)
        return 0
