"""The graph of nodes: one for each thing that a page describes, whichever format it is in. It may have cycles."""

cimport cython

from .._base.bounds cimport raise_limit
from .._values.characters cimport collapse

from .._values.text import clean as clean_text

cdef enum:
    READING_COST = 8  # of one value, as of any step along pointers

# Two nodes that differ in one of these are two things, although a template gave them one id.
cdef tuple DISTINGUISHING = ("name", "headline", "text", "price", "sku")
# Lists in which an entry may come twice, and to which a second description of the node must not add.
cdef frozenset ORDERED = frozenset(["recipeIngredient", "recipeInstructions", "step"])


@cython.final
cdef class Budget:
    cdef int spend(self, size_t amount) except -1:
        self.spent += amount
        if self.spent > self.limit:
            raise_limit(b"max_extraction", self.limit)
        return 0


@cython.final
@cython.trashcan(True)
cdef class Node:
    """A thing with types and properties. Its text is as the page has it, and is cleaned when it is read.

    Many nodes can refer to one, so each value that a method reads counts against `max_extraction`.
    """

    def __init__(self):
        raise TypeError("a Node comes from PageNodes.nodes")

    cpdef bint is_a(self, frozenset types) except -1:
        """Return whether it has one of these types."""
        self.budget.spend(len(self.types))
        for name in self.types:
            if name in types:
                return True
        return False

    cpdef object clean(self, text):
        """Return one of its texts with references decoded, tags removed and whitespace collapsed."""
        if type(text) is not str:  # a Number
            return text
        if self.cleaned is None:
            self.cleaned = {}
        found = self.cleaned.get(text)
        if found is None:
            found = self.cleaned[text] = cleaned_text(<str>text, self.format == "json_ld")
        return found

    def values(self, *names) -> list[str | Node]:
        """Return the values of these properties, in the order of the names."""
        return values_of(self, names)

    def nodes(self, *names) -> list[Node]:
        """Return the values that are nodes, each once."""
        cdef list found = [value for value in values_of(self, names) if type(value) is Node]
        return list(dict.fromkeys(found)) if len(found) > 1 else found

    def texts(self, *names) -> list[str]:
        """Return the values that are text, cleaned, and without those that are then empty."""
        cdef list found = [self.clean(value) for value in values_of(self, names) if type(value) is not Node]
        return [text for text in found if text]

    def text(self, *names) -> str | None:
        """Return the first of `texts`, or None."""
        for name in names:
            for value in self.properties.get(name, ()):
                self.budget.spend(READING_COST)
                if type(value) is not Node:
                    text = self.clean(value)
                    if text:
                        return text
        return None

    def __repr__(self):
        return f"<Node {' '.join(self.types)} in {self.format}: {' '.join(self.properties)}>"


cdef str cleaned_text(str text, bint is_markup):
    return clean_text(text, is_markup) if "<" in text or ("&" in text and ";" in text) else collapse(text)


cdef list values_of(Node node, tuple names):
    cdef list found = []
    for name in names:
        values = node.properties.get(name)
        if values is not None:
            node.budget.spend(READING_COST * len(<list>values))
            found += <list>values
    return found


cdef Node new_node(str format, Budget budget, Element* element, size_t offset):
    cdef Node node = Node.__new__(Node)
    node.format = format
    node.types = []
    node.properties = {}
    node.budget = budget
    node.element = element
    node.offset = offset
    return node


cdef int adopt(Node parent, str role, list values, list adopted) except -1:
    cdef Node inner
    for value in values:
        if type(value) is Node and (<Node>value).note is None:
            inner = <Node>value
            inner.note, inner.parent, inner.role = True, parent, role
            adopted.append(inner)
    return 0


cdef list in_reading_order(list roots, dict children):
    cdef list ordered = [], stack = [], held = []
    cdef Node root, node
    for root in roots:
        if root.note is None:
            root.note = True
            stack.append(root)
        while stack:
            node = stack.pop()
            ordered.append(node)
            for name, values in node.properties.items():
                adopt(node, name, values, held)
            if node in children:
                adopt(node, None, children[node], held)
            while held:
                stack.append(held.pop())
    for node in ordered:
        node.note = None
    return ordered


cdef bint contradicts(Node later, Node first) except -1:
    for name in DISTINGUISHING:
        values, known = later.properties.get(name), first.properties.get(name)
        if known and values and len(values) == 1 and type(values[0]) is not Node and values[0] != known[0]:
            return True
    return False


cdef list held_by(Node node):
    return [value for values in node.properties.values() for value in <list>values if type(value) is Node]


cdef list nested_in_repeats(list descriptions):
    """Return the nodes nested in any node that is described twice, where the second description also nests some."""
    cdef set keys = set(), repeated_keys = set(), nested = set()
    cdef Node node
    for node in descriptions:
        if node.key is not None and node.properties:
            if node.key in keys and held_by(node):
                repeated_keys.add(node.key)
            keys.add(node.key)
    if not repeated_keys:
        return []
    for node in descriptions:
        if node.key in repeated_keys or node in nested:
            nested.update(held_by(node))
    return [node for node in descriptions if node in nested]


cdef dict number_shapes(list descriptions):
    """Number the descriptions, so that two have one number if they and all that is nested in them are written alike."""
    cdef dict numbers = {}, shapes = {}
    cdef Node node
    for node in reversed(descriptions):
        members = frozenset(
            [(name, tuple([shapes.get(value, value) for value in values])) for name, values in node.properties.items()]
        )
        shapes[node] = numbers.setdefault((node.key, tuple(node.types), members), len(numbers))
    return shapes


@cython.final
@cython.internal
cdef class Merger:
    """JSON-LD may describe one node in many places. Sites also repeat descriptions, and give one id to many things."""

    cdef dict shapes  # from `number_shapes`
    cdef dict seen  # for a node and a property, the shapes of its values
    cdef set repeated  # the descriptions that say again what is known, and so are left out
    cdef set grown  # the nodes to which a later description added

    cdef int absorb(self, Node first, Node later) except -1:
        first.types += later.types
        if first.properties:
            if later.properties or later.types:
                self.grown.add(first)
            for name, values in later.properties.items():
                self.add_values(first, name, values)
        elif later.properties:  # until now it was only referred to
            first.properties, first.element, first.offset = later.properties, later.element, later.offset
            first.parent, first.role = later.parent, later.role
        return 0

    cdef int add_values(self, Node node, str name, list values) except -1:
        cdef list known = node.properties.setdefault(name, values)
        cdef set seen
        if known is values:
            return 0
        if name in ORDERED:
            self.repeated.update(values)
            return 0
        seen = self.seen.get((node, name))
        if seen is None:
            seen = self.seen[node, name] = {self.shapes.get(value, value) for value in known}
        for value in values:
            if self.shapes.get(value, value) in seen:
                self.repeated.add(value)
            else:
                known.append(value)
        seen.update([self.shapes.get(value, value) for value in values])
        return 0


cdef list merge_descriptions(list descriptions, list reverses, dict by_key):
    cdef Merger merger = Merger.__new__(Merger)
    cdef list nodes = [], values
    cdef dict merged_into = {}
    cdef Node node, first
    cdef Py_ssize_t index
    merger.seen, merger.repeated, merger.grown = {}, set(), set()
    merger.shapes = number_shapes(nested_in_repeats(descriptions))
    for node in descriptions:
        if merger.repeated and (node in merger.repeated or node.parent in merger.repeated):
            merger.repeated.add(node)
            continue
        first = by_key.setdefault(node.key, node) if node.key else node
        if first is node or contradicts(node, first):
            nodes.append(node)
        else:
            merger.absorb(first, node)
            merged_into[node] = first
    for node, name, value in reverses:
        if node not in merger.repeated and value not in merger.repeated:
            add_value(merged_into.get(node, node), name, value)
    if not merged_into:
        return nodes
    for node in nodes:
        node.parent = merged_into.get(node.parent, node.parent)
        for name, values in node.properties.items():
            for index in range(len(values)):
                if type(values[index]) is Node:
                    values[index] = merged_into.get(values[index], values[index])
            if len(values) > 1 and node in merger.grown and name not in ORDERED:
                values[:] = dict.fromkeys(values)
    return nodes
