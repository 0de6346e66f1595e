"""The notation in which `_features.py` states what a rich result requires and recommends.

Requirements are separated by commas. In one of them:

    a/b          either will do, and a finding names the first
    a.b          b of the node that is the value of a
    ^a           the node whose a this node is
    a=Name       a value that is this member, or a node of this type
    a*2          at least two values
    x if y       only where y holds, which is written as x is
    x unless y   only where it does not
    @name        as a condition, one that takes code to tell: see `_rich_results.pyx`
"""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ._finding import Severity
from ._markup import Statement
from ._messages import listed

# Returns what is wrong with a value, or None.
ValueRule = Callable[[Statement], tuple[Severity, str] | None]


class PropertyPath:
    """One alternative, such as `offers.price`."""

    __slots__ = ("least", "steps", "value")

    def __init__(self, text: str) -> None:
        text, _, least = text.partition("*")
        text, _, self.value = text.partition("=")
        self.steps = tuple(text.split("."))
        self.least = int(least or 1)


class Alternatives:
    """Alternatives, of which one must hold. Most are plain names, which are kept apart as the quickest to look for."""

    __slots__ = ("first", "names", "paths", "shown")

    def __init__(self, text: str) -> None:
        alternatives = text.split("/")
        self.first = PropertyPath(alternatives[0])
        self.names = tuple(each for each in alternatives if set(".=*@").isdisjoint(each))
        self.paths = tuple(PropertyPath(each) for each in alternatives if each not in self.names)
        self.shown = [each.partition("*")[0] for each in alternatives if "^" not in each]


class Requirement:
    """A property that is required or recommended, perhaps on a condition."""

    __slots__ = ("alternatives", "condition", "expected", "is_required", "name", "wanted")

    def __init__(self, text: str, is_required: bool) -> None:
        alternatives, *condition = text.split()
        self.alternatives = Alternatives(alternatives)
        self.name = self.alternatives.first.steps[-1]
        least = self.alternatives.first.least
        self.wanted = listed(self.alternatives.shown) if least == 1 else f"at least {least} values of {self.name}"
        self.is_required = is_required
        self.expected = condition[:1] == ["if"]
        self.condition = Alternatives(condition[1]) if condition else None


class Rules:
    """What is asked of one node, and of the nodes around it.

    A key of `nested` is a step, as in a path, and then the types to which its rules apply. For each value the first
    key that fits is taken. `Untyped` fits a node with no type, and a key with no types fits any node.
    """

    __slots__ = ("nested", "required", "requirements", "values")

    def __init__(
        self,
        required: str = "",
        recommended: str = "",
        values: Mapping[str, ValueRule] | None = None,
        nested: Mapping[str, Rules] | None = None,
    ) -> None:
        self.requirements = [
            Requirement(text, is_required)
            for texts, is_required in ((required, True), (recommended, False))
            for text in texts.split(",")
            if text.strip()
        ]
        self.required = [requirement for requirement in self.requirements if requirement.is_required]
        self.values = dict(values or {})
        self.nested: dict[str, list[tuple[list[str], Rules]]] = {}
        for key, rules in (nested or {}).items():
            self.nest(key, rules)

    def nest(self, key: str, rules: Rules) -> None:
        steps, *types = key.split()
        for step in steps.split("/"):
            self.nested.setdefault(step, []).append((types, rules))


class Feature:
    """A rich result, and the nodes that its rules apply to.

    It applies to the nodes of `types` and their subtypes, less those of `but`, for which `when` holds and `unless` does
    not. Such a node must also be a main topic of the page, or else satisfy `under`. `only_under` alone counts if given.
    With `inherits`, a variant has what its group has. `severity` is that of a missing required property.
    """

    def __init__(
        self,
        name: str,
        types: str,
        rules: Rules,
        *,
        but: str = "",
        when: str = "",
        unless: str = "",
        under: str = "",
        only_under: str = "",
        inherits: bool = False,
        severity: Severity = "error",
    ) -> None:
        self.name = name
        self.types = types.split()
        self.rules = rules
        self.but = but.split()
        self.when = Alternatives(when) if when else None
        self.unless = Alternatives(unless) if unless else None
        self.under = Alternatives(under or only_under) if under or only_under else None
        self.applies_to_topics = not only_under
        self.inherits = inherits
        self.severity = severity

    def is_for(self, types: frozenset[str]) -> bool:
        """Return whether the feature covers a node with these types and supertypes."""
        return not types.isdisjoint(self.types) and types.isdisjoint(self.but)
