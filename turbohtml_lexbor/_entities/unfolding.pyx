"""The graph as finite trees of Entity records.

References make a graph with cycles, and with diamonds whose tree is exponentially large. So each entity is unfolded
breadth first, within a budget, and no node appears inside itself. Where unfolding stops, a stub with the node's types,
id and name takes its place.

What is written inside an entity costs none of that budget. A node with no references below it is made once, and shared
by every entity around it. It counts against `max_extraction` in each place, since whoever writes them out repeats it.
"""

cimport cython

from .node cimport Allowance, Node, cleaned_text

from .._values.text import decode_references
from .._vocabulary.schemaorg import RANGES
from .entity import Entity

cdef enum:
    MAX_DEPTH = 24  # keeps ==, pickle and json.dumps well within the recursion limit
    # A unit of budget is one value, or this many characters.
    CHARACTERS_PER_UNIT = 64
    SHARED_BUDGET = 40_000  # divided among the results, with twice the size of the page's own data
    BUDGET_PER_VALUE = 12  # earned by each value of the entity itself, so that a long list of references is followed
    VALUE_COST = 32  # in `max_extraction`, beside its text, as for the formats' own records
    # A stub costs none of that budget, and so is small, but for its id. It is there to be recognised.
    TYPES_IN_STUB = 4
    LONGEST_IN_STUB = 300

# Under these a JSON-LD string may be a URL. The other formats say which of their values are.
cdef frozenset URL_PROPERTIES = frozenset(
    ["image", "item", "logo", "mainEntityOfPage", *[name for name, ranges in RANGES.items() if ranges == ("URL",)]]
)


cdef bint is_one_word(str text) noexcept:
    cdef Py_UCS4 c
    for c in text:
        if c.isspace():
            return False
    return len(text) > 0


cdef bint is_one_address(str text) except -1:
    """A URL may have a space in a file's name, or be broken across lines."""
    if is_one_word(text):
        return True
    return text.startswith(("/", "./", "../", "http:/", "https:/")) and "://" not in text[6:] and " /" not in text


cdef bint may_be_url(str name, str text) except -1:
    """Where a thing may stand in place of the URL, as for `license`, a word such as "MIT" is that thing's name."""
    if name in URL_PROPERTIES:
        return text != "false" and text != "true"  # as WordPress says that there is no image
    if not text or text[0] not in "/.":
        return False
    ranges = RANGES.get(name, ())
    return "URL" in ranges and "Text" not in ranges


@cython.final
cdef class Plan:
    """What is known of one node. It is the node's note."""

    cdef size_t value_count
    cdef size_t size  # in units of budget
    cdef size_t cost  # in `max_extraction`
    cdef size_t height  # the levels of its tree, if that holds only what is written in it, each once; else 0
    cdef size_t tree_cost
    cdef size_t mark  # the last root, counting from 1, in which it has its own place
    cdef bint is_held
    cdef dict properties  # cleaned. This and the rest are set when the node is first shown
    cdef object line, column
    cdef object whole  # the shared Entity
    cdef object stub
    cdef size_t stub_cost


@cython.final
cdef class Place:
    """An entity that is still to be filled."""

    cdef Node node
    cdef dict properties
    cdef Place outer
    cdef size_t depth

    cdef inline bint is_within(self, Node node) noexcept:
        cdef Place place = self
        while place is not None and place.node is not node:
            place = place.outer
        return place is not None


cdef Place new_place(Node node, Place outer):
    cdef Place place = Place.__new__(Place)
    place.node, place.properties, place.outer = node, {}, outer
    place.depth = 1 if outer is None else outer.depth + 1
    return place


cdef Plan measure(Node node):
    """The nodes that are written in this one have been measured, unless it only refers to them."""
    cdef Plan inner, plan = Plan.__new__(Plan)
    cdef size_t characters = len(node.id) if node.id else 0
    cdef bint is_closed = True
    for name in node.types:
        characters += len(name)
    for name, values in node.properties.items():
        characters += len(<str>name)
        plan.value_count += len(<list>values)
        for value in <list>values:
            if type(value) is not Node:
                characters += len(value)
                continue
            inner = <Plan>(<Node>value).note
            if inner is None or inner.height == 0 or inner.is_held or (<Node>value).parent is not node:
                is_closed = False
                continue
            inner.is_held = True
            plan.height = max(plan.height, inner.height)
            plan.tree_cost += inner.tree_cost
    cdef size_t count = 1 + len(node.types) + plan.value_count
    plan.size = count + characters // CHARACTERS_PER_UNIT
    plan.cost = count * VALUE_COST + characters
    plan.tree_cost += plan.cost
    plan.height = plan.height + 1 if is_closed else 0
    return plan


@cython.final
cdef class Unfolder:
    cdef Tree tree
    cdef Addresses addresses
    cdef Allowance output

    cdef Plan prepared(self, Node node):
        cdef Plan plan = <Plan>node.note
        cdef bint is_json = node.format == "json_ld"
        if plan.properties is not None:
            return plan
        plan.properties = node.properties.copy()
        for name, values in node.properties.items():
            kept = self.cleaned(name, values, is_json)
            if not kept:
                del plan.properties[name]
            elif kept is not values:
                plan.properties[name] = kept
        plan.line, plan.column = self.tree.locate(node.offset)
        return plan

    cdef list cleaned(self, str name, list values, bint is_json):
        """The list itself if nothing in it changes, as is usual."""
        cdef list kept = None
        cdef Py_ssize_t index
        for index in range(len(values)):
            value = found = values[index]
            if type(value) is not Node:
                found = self.text(name, str(value), is_json) or None
            if found is not value and kept is None:
                kept = values[:index]
            if found is not None and kept is not None:
                kept.append(found)
        return values if kept is None else kept

    cdef str text(self, str name, str text, bint is_json):
        cdef str url = text.strip() if is_json and may_be_url(name, text) else None
        if url is None or not (is_one_word(url) if self.addresses.base.data == NULL else is_one_address(url)):
            return cleaned_text(text, is_json)
        return self.addresses.absolute(decode_references(url) if ";" in url else url)

    cdef object entity(self, Node node, list types, dict properties):
        cdef Plan plan = self.prepared(node)
        return Entity(types, node.address, properties, node.format, plan.line, plan.column)

    cdef object stub(self, Node node):
        cdef Plan plan = self.prepared(node)
        if plan.stub is None:
            name = plan.properties["name"][0] if "name" in plan.properties else None
            is_short = type(name) is str and len(name) <= LONGEST_IN_STUB
            types = [kind for kind in node.types[:TYPES_IN_STUB] if len(kind) <= LONGEST_IN_STUB]
            plan.stub = self.entity(node, types, {"name": [name]} if is_short else {})
            plan.stub_cost = len(node.address or "") + sum(map(len, types)) + (len(name) if is_short else 0)
        self.output.spend(plan.stub_cost)
        return plan.stub

    cdef object whole(self, Node node):
        """The shared entity of a node whose height is at most MAX_DEPTH, which bounds the recursion."""
        cdef Plan plan = self.prepared(node)
        if plan.whole is None:
            properties = plan.properties if plan.height == 1 else {
                name: [self.whole(<Node>value) if type(value) is Node else value for value in <list>values]
                for name, values in plan.properties.items()
            }
            plan.whole = self.entity(node, node.types[:], properties)
        return plan.whole

    cdef object unfold(self, Node root, size_t number, size_t share):
        cdef Plan plan = <Plan>root.note
        if 0 < plan.height <= MAX_DEPTH:
            self.output.spend(plan.tree_cost)
            return self.whole(root)
        cdef size_t budget = share + BUDGET_PER_VALUE * plan.value_count
        cdef Place place = new_place(root, None)
        cdef list queue = [place]
        plan.mark = number
        self.output.spend(plan.cost)
        top = self.entity(root, root.types[:], place.properties)
        for place in queue:
            for name, values in self.prepared(place.node).properties.items():
                place.properties[name] = [
                    self.nested(<Node>value, place, queue, number, &budget) if type(value) is Node else value
                    for value in <list>values
                ]
        return top

    cdef object nested(self, Node node, Place outer, list queue, size_t number, size_t* budget):
        cdef Plan plan = <Plan>node.note
        cdef bint is_own = node.parent is outer.node and (<Plan>outer.node.note).mark == number and plan.mark != number
        if (not is_own and plan.size > budget[0]) or outer.depth >= MAX_DEPTH or outer.is_within(node):
            return self.stub(node)
        cdef bint is_whole = plan.height == 1 or (is_own and 0 < plan.height <= MAX_DEPTH - outer.depth)
        if is_own:
            plan.mark = number
            self.output.spend(plan.tree_cost if is_whole else plan.cost)
        else:
            budget[0] -= plan.size
        if is_whole:
            return self.whole(node)
        cdef Place place = new_place(node, outer)
        queue.append(place)
        return self.entity(node, node.types[:], place.properties)


cdef list unfold(Tree tree, Addresses addresses, list nodes, list roots):
    cdef Unfolder unfolder = Unfolder.__new__(Unfolder)
    cdef size_t index, budget = SHARED_BUDGET
    cdef Node node
    unfolder.tree, unfolder.addresses, unfolder.output = tree, addresses, Allowance.__new__(Allowance)
    unfolder.output.budget = tree.bounds.extraction
    try:
        for node in reversed(nodes):
            node.note = measure(node)
            budget += 2 * (<Plan>node.note).size
        return [unfolder.unfold(roots[index], index + 1, budget // len(roots)) for index in range(len(roots))]
    finally:
        for node in nodes:
            node.note = None
