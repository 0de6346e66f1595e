"""Compare, pickle and export graphs of entities.

Entities share children and refer to each other in cycles and in long chains. So each walk here remembers what it has
met, and keeps its own stack in place of recursion.
"""

cimport cython
from cpython.object cimport PyObject

import threading
import weakref

from .._base.record import plain_value

cdef enum:
    MAX_DEPTH = 64  # entities within each other in `to_dict`, which makes 192 levels of JSON. orjson takes 255
    # An export is measured in units of one value, or of this many characters.
    CHARACTERS_PER_UNIT = 64
    ENTITY_UNITS = 4  # for the members that every entity has, and so also for a reference to one
    # The room for writing entities again: this much for each of the first records, and a multiple of what is new.
    UNITS_PER_RECORD = 2000
    RECORDS_WITH_UNITS = 100
    UNITS_PER_NEW_UNIT = 8
    FREE_RECORDS = 4  # that may each hold an entity once at no cost, since nested entities are also listed themselves
    # The entities in a longer list than this, and those that are larger, get room only after all the others.
    LONG_LIST = 8
    LARGE_ENTITY = 200
    # A reference leaves out longer texts than these, since it is written where there is no room.
    LONGEST_ID = 1000
    LONGEST_NAME = 300
    MOST_TYPES = 4


cdef inline object identity(object value):
    return <size_t><PyObject*>value


cdef dict fields_of(object entity, object types, object id, dict properties):
    """Return an entity's fields by name, with these in place of the first three."""
    cdef dict fields = {
        "types": types, "id": id, "properties": properties, "format": entity.format, "line": entity.line,
        "column": entity.column,
    }
    for name in (<tuple?>entity.__match_args__)[len(fields):]:  # those of a subclass
        fields[name] = getattr(entity, name)
    return fields


# Equality

def all_equal(list left not None, list right not None, type cls not None) -> bool:
    """Compare two lists whose members may be entities of the class `cls`, in time that is linear in all they reach.

    This is Hopcroft and Karp's algorithm: a pair is taken to be equal once it is met, and any difference refutes all.
    """
    cdef list pending = []  # pairs of entities
    cdef dict classes = {}  # a union-find forest of identities
    if not lists_match(left, right, cls, pending):
        return False
    while pending:
        second, first = pending.pop(), pending.pop()
        first_root, second_root = root_of(classes, identity(first)), root_of(classes, identity(second))
        if first_root != second_root:
            classes[first_root] = second_root
            if not entities_match(first, second, cls, pending):
                return False
    return True


cdef object root_of(dict classes, object key):
    while True:
        parent = classes.get(key)
        if parent is None:
            return key
        grandparent = classes[key] = classes.get(parent, parent)
        key = grandparent


cdef bint entities_match(object first, object second, type cls, list pending) except -1:
    """Compare all but the nested entities, and add those to `pending`."""
    if first.id != second.id or first.types != second.types or first.format != second.format:
        return False
    properties, others = first.properties, second.properties
    if len(properties) != len(others):
        return False
    for name, values in properties.items():
        if name not in others:
            return False
        other_values = others[name]
        if type(values) is list and type(other_values) is list:
            if not lists_match(values, other_values, cls, pending):
                return False
        elif values != other_values:
            return False
    return True


@cython.boundscheck(True)  # a caller's own __eq__ could change a list
cdef bint lists_match(list left, list right, type cls, list pending) except -1:
    cdef Py_ssize_t index
    if len(left) != len(right):
        return False
    for index in range(len(left)):
        first, second = left[index], right[index]
        if first is second:
            continue
        if type(first) is cls and type(second) is cls:
            pending.append(first)
            pending.append(second)
        elif first != second:
            return False
    return True


# Pickling
#
# Left to itself, pickle recurses along each reference. So an entity is pickled as a table, with a row for each entity
# that it reaches and row numbers for references. All that one pickler writes goes into one table, a few rows at a time,
# which keeps a list of entities linear and keeps what they share shared.

cdef object this_thread = threading.local()  # `table` is a weak reference, so a table lasts only in a pickler's memo


@cython.final
@cython.internal
cdef class PickledTable:
    """The entities that one pickler has written. It is unpickled as a list, which `restore_entity` fills."""

    cdef dict row_numbers  # by identity
    cdef list entities
    cdef bint is_written
    cdef object __weakref__

    def __reduce__(self):
        # A pickler asks each object once. So a second call is from another pickler, which needs a table of its own.
        if self.is_written:
            this_thread.table = None
        self.is_written = True
        return list, ()

    cdef object row_number(self, object entity):
        number = self.row_numbers.setdefault(identity(entity), len(self.entities))
        if number == len(self.entities):
            self.entities.append(entity)
        return number

    cdef tuple row(self, object entity, type cls):
        """Return an entity's class and fields. A value that is neither text nor an entity is wrapped in a tuple."""
        properties = {
            name: [
                value if type(value) is str else self.row_number(value) if isinstance(value, cls) else (value,)
                for value in <list>values
            ] if type(values) is list else values
            for name, values in entity.properties.items()
        }
        return type(entity), fields_of(entity, entity.types, entity.id, properties)


cdef PickledTable current_table():
    reference = getattr(this_thread, "table", None)
    cdef PickledTable table = None if reference is None else reference()
    if table is None:
        table = PickledTable.__new__(PickledTable)
        table.row_numbers, table.entities = {}, []
        this_thread.table = weakref.ref(table)
    return table


@cython.final
@cython.internal
cdef class NewRows:
    """The rows that an entity adds. They are worked out once the table has shown whether it is this pickler's."""

    cdef object entity
    cdef type cls

    def __reduce__(self):
        cdef PickledTable table = current_table()
        cdef Py_ssize_t start = len(table.entities)
        cdef list rows = []
        number = table.row_number(self.entity)
        while start + len(rows) < len(table.entities):
            rows.append(table.row(table.entities[start + len(rows)], self.cls))
        return tuple, ((table, rows, number),)


def pickled_arguments(entity, type cls not None) -> tuple[object, object]:
    """Return two objects to pickle in this order. The second is unpickled as the arguments of `restore_entity`."""
    cdef NewRows rows = NewRows.__new__(NewRows)
    rows.entity, rows.cls = entity, cls
    return current_table(), rows


@cython.boundscheck(True)
def restore_entity(list table not None, list rows not None, number) -> Entity:
    """Add an entity to the table for each row, and return the one with this row number."""
    for cls, fields in rows:
        entity = cls.__new__(cls)
        entity.__setstate__(fields)
        table.append(entity)
    for _, fields in rows:
        for values in fields["properties"].values():
            for index in range(len(values) if type(values) is list else 0):
                value = (<list>values)[index]
                if type(value) is not str:
                    (<list>values)[index] = table[value] if type(value) is int else value[0]
    return table[number]


# Exporting

@cython.final
@cython.internal
@cython.no_gc
cdef class History:
    """What an export knows of one entity."""

    cdef object entity  # held, so that its identity stays its own
    cdef Py_ssize_t size  # in units, with nested entities as references
    cdef Py_ssize_t stated_size  # the same, with a unit for each reference
    cdef Py_ssize_t record_count  # how many of the exported records hold it
    cdef Py_ssize_t last_record  # the latest of them, counting from 1


@cython.final
@cython.internal
@cython.no_gc
cdef class Slot:
    """A place in the output, `container[key]`, that still holds a record."""

    cdef object container
    cdef object key
    cdef Slot outer  # the slot of the record that holds this one, or None
    cdef History history  # set once it is written
    cdef int depth


cdef class Exporter:
    """Writes entities as nested dicts, breadth first. A subclass can write records that wrap entities.

    An entity is written in full wherever it is referred to. In its place goes a reference, marked with the reason:

    - "cycle" inside itself;
    - "depth" below MAX_DEPTH levels;
    - "size" if it has been written before, and there is no more room. The room grows with what is written for the
      first time, so the output is linear in the graph even where its tree would be exponential.
    """

    cdef type cls
    cdef dict histories  # by identity
    cdef Py_ssize_t room, spare  # of this record, and of all those to come
    cdef Py_ssize_t record_number, record_count
    cdef list first_slots, later_slots  # two queues

    def __init__(self, type record_class not None, Py_ssize_t record_count):
        """The records share the room, so that their total is linear too."""
        self.cls, self.record_count = record_class, record_count
        self.spare = UNITS_PER_RECORD * min(record_count, <int>RECORDS_WITH_UNITS)
        self.histories = {}

    cpdef object entity_of(self, record):
        """Return the entity that a record stands for."""
        return record

    cpdef tuple members(self, record):
        """Return a new dict for a record, and the new dict in it whose values are still to be converted."""
        properties = dict(record.properties)
        return fields_of(record, list(record.types), record.id, properties), properties

    cpdef dict reference(self, record, id, name, str reason):
        """Return what stands for a record that is cut. `id` and `name` are None where they are missing or long."""
        types = [each for each in record.types[:MOST_TYPES] if len(each) <= LONGEST_NAME]
        cdef dict fields = fields_of(record, types, id, {} if name is None else {"name": [name]})
        fields["cut"] = reason
        return fields

    def export(self, record) -> dict[str, Any]:
        """Return the dict for the next record."""
        cdef Py_ssize_t first = 0, later = 0
        cdef list root = [record]
        self.room = self.spare // max(self.record_count - self.record_number, 1) if self.spare > 0 else self.spare
        self.spare -= self.room
        self.record_number += 1
        self.first_slots, self.later_slots = [], []
        self.convert_value(root, 0, record, None, self.first_slots)
        while first < len(self.first_slots) or later < len(self.later_slots):
            if first < len(self.first_slots):
                self.fill(self.first_slots[first], True)
                first += 1
            else:
                self.fill(self.later_slots[later], False)
                later += 1
        self.spare += self.room
        return root[0]

    cdef int fill(self, Slot slot, bint may_wait) except -1:
        record = slot.container[slot.key]
        entity = self.entity_of(record)
        cdef History history = self.histories.get(identity(entity))
        if history is None:
            history = self.histories[identity(entity)] = measure(entity)
        if may_wait and history.size > LARGE_ENTITY:
            self.later_slots.append(slot)
            return 0
        reason = self.reason_to_cut(slot, history)
        if reason is not None:
            names = entity.properties.get("name")
            name = if_short(names[0], LONGEST_NAME) if names else None
            slot.container[slot.key] = self.reference(record, if_short(entity.id, LONGEST_ID), name, reason)
            return 0
        slot.history = history
        slot.container[slot.key], properties = self.members(record)
        # A subclass's members can be larger than the entity's own, where they take text from other entities.
        self.room -= max(history.size, self.convert(<dict?>properties, slot))
        return 0

    cdef str reason_to_cut(self, Slot slot, History history):
        """Return None if the entity is to be written here, and then add the room that it brings."""
        cdef Slot outer = slot.outer
        cdef Py_ssize_t gain = 0
        cdef bint is_first_in_record = history.last_record != self.record_number
        while outer is not None and not is_first_in_record:
            if outer.history is history:
                return "cycle"
            outer = outer.outer
        if slot.depth > MAX_DEPTH:
            return "depth"
        if slot.outer is None or (is_first_in_record and history.record_count < FREE_RECORDS):
            gain = history.size + (0 if history.record_count else UNITS_PER_NEW_UNIT * history.stated_size)
        if history.size > self.room + gain:
            return "size"
        self.room += gain
        history.record_count += is_first_in_record
        history.last_record = self.record_number
        return None

    cdef Py_ssize_t convert(self, dict properties, Slot slot) except -1:
        """Convert the values that are not records, queue those that are, and return the size of them all."""
        cdef Py_ssize_t index, size = 0
        cdef list copy, queue
        for name, values in properties.items():
            if not isinstance(values, list):
                size += self.convert_value(properties, name, values, slot, self.first_slots)
                continue
            properties[name] = copy = (<list>values)[:]
            queue = self.later_slots if len(copy) > LONG_LIST else self.first_slots
            for index in range(len(copy)):
                size += self.convert_value(copy, index, copy[index], slot, queue)
        return size

    cdef Py_ssize_t convert_value(self, object container, object key, object value, Slot slot, list queue) except -1:
        if type(value) is str:
            return 1 + len(<str>value) // CHARACTERS_PER_UNIT
        if isinstance(value, self.cls):
            queue.append(new_slot(container, key, slot))
            return ENTITY_UNITS
        container[key] = plain_value(value)
        return 1


cdef inline object if_short(object text, Py_ssize_t longest):
    return text if isinstance(text, str) and len(<str>text) <= longest else None


cdef Slot new_slot(object container, object key, Slot outer):
    cdef Slot slot = Slot.__new__(Slot)
    slot.container, slot.key, slot.outer = container, key, outer
    slot.depth = 1 if outer is None else outer.depth + 1
    return slot


cdef History measure(object entity):
    cdef History history = History.__new__(History)
    cdef Py_ssize_t texts = 0, references = 0, characters = len(entity.id or "")
    for name in entity.types:
        texts += 1
        characters += len(name)
    for name, values in entity.properties.items():
        characters += len(name)
        for value in <list>values if type(values) is list else [values]:
            if type(value) is str:
                texts += 1
                characters += len(<str>value)
            else:
                references += 1
    history.entity = entity
    history.stated_size = ENTITY_UNITS + texts + characters // CHARACTERS_PER_UNIT + references
    history.size = history.stated_size + (ENTITY_UNITS - 1) * references
    return history
