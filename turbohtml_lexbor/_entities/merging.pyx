"""JSON-LD may describe one node in many places. Sites also repeat a description, and give one id to several things."""

cimport cython

from .node cimport Node, add_value

# Two nodes that differ in one of these are two things, although a template gave them one id.
cdef tuple DISTINGUISHING = ("name", "headline", "text", "price", "sku")
# Lists in which an entry may come twice, and to which a second description of the node must not add.
cdef frozenset ORDERED = frozenset(["recipeIngredient", "recipeInstructions", "step"])


cdef bint contradicts(Node later, Node first) except -1:
    for name in DISTINGUISHING:
        values, known = later.properties.get(name), first.properties.get(name)
        if known and values and len(values) == 1 and type(values[0]) is not Node and values[0] != known[0]:
            return True
    return False


cdef list held_by(Node node):
    return [value for values in node.properties.values() for value in <list>values if type(value) is Node]


cdef list to_compare(list descriptions):
    """All that is nested in the descriptions of a node, if a second one has nodes, which only shapes can compare."""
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
    """A number for each description, the same for two that are written alike, with all that is nested in them."""
    cdef dict numbers = {}, shapes = {}
    cdef Node node
    for node in reversed(descriptions):
        members = frozenset(
            [(name, tuple([shapes.get(value, value) for value in values])) for name, values in node.properties.items()]
        )
        shapes[node] = numbers.setdefault((node.key, tuple(node.types), members), len(numbers))
    return shapes


@cython.final
cdef class Merger:
    cdef dict shapes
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


cdef list merged(list descriptions, list reverses, dict by_key):
    cdef Merger merger = Merger.__new__(Merger)
    cdef list nodes = [], values
    cdef dict standing_for = {}
    cdef Node node, first
    cdef Py_ssize_t index
    merger.seen, merger.repeated, merger.grown = {}, set(), set()
    merger.shapes = number_shapes(to_compare(descriptions))
    for node in descriptions:
        if merger.repeated and (node in merger.repeated or node.parent in merger.repeated):
            merger.repeated.add(node)
            continue
        first = by_key.setdefault(node.key, node) if node.key else node
        if first is node or contradicts(node, first):
            nodes.append(node)
        else:
            merger.absorb(first, node)
            standing_for[node] = first
    for node, name, value in reverses:
        if node not in merger.repeated and value not in merger.repeated:
            add_value(standing_for.get(node, node), name, value)
    if not standing_for:
        return nodes
    for node in nodes:
        node.parent = standing_for.get(node.parent, node.parent)
        for name, values in node.properties.items():
            for index in range(len(values)):
                if type(values[index]) is Node:
                    values[index] = standing_for.get(values[index], values[index])
            if len(values) > 1 and node in merger.grown and name not in ORDERED:
                values[:] = dict.fromkeys(values)
    return nodes
