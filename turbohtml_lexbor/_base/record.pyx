"""The base classes of every record.

A record is a frozen dataclass. Its repr, notebook view, pickle, `to_dict` and table all follow from its fields:

    @exported_by("schema")
    @dataclass(frozen=True, repr=False)
    class Offer(Record):
        price: Decimal | None = None

A new field goes last and has a default, which fills it in when an older pickle is opened.
"""

from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS

import copy
import copyreg
import dataclasses
import datetime
import decimal
import inspect
import sys
import types

from .. import _display
from .errors import PACKAGE, wrong_type

cdef extern from *:
    """
    #define th_record_field_count(cls) ((((PyTypeObject *)(cls))->tp_basicsize - sizeof(PyObject)) / sizeof(PyObject *))

    static PyObject *th_allocate_record(PyTypeObject *cls, Py_ssize_t items) {
        PyObject *record = PyType_GenericAlloc(cls, items);
        for (size_t index = 0; record != NULL && index < th_record_field_count(cls); index++) {
            th_record_fields(record)[index] = Py_NewRef(Py_None);
        }
        return record;
    }

    /* Stored pickles of protocols 0 and 1 call object.__new__(cls), which Python refuses for a class with a __new__ of
       its own. So the class takes object's, and its fields are set to None as it is allocated. */
    static void th_use_object_new(PyTypeObject *cls) {
        cls->tp_new = PyBaseObject_Type.tp_new;
        cls->tp_alloc = th_allocate_record;
        cls->tp_vectorcall = NULL;
    }
    """
    Py_ssize_t th_record_field_count(type cls)
    void th_use_object_new(type cls)
    object PyType_GenericAlloc(type cls, Py_ssize_t items)


cdef int register_record_class(type cls) except -1:
    if th_record_field_count(cls) != len(getattr(cls, "__match_args__", ())):
        raise TypeError(f"{cls.__name__} holds something besides its fields")
    th_use_object_new(cls)
    return 0


cdef object new_record(type cls, object values):
    cdef Py_ssize_t index, count = th_record_field_count(cls)
    if PySequence_Fast_GET_SIZE(values) != count:
        raise TypeError(f"{cls.__name__} has {count} fields, not {len(values)}")
    record = PyType_GenericAlloc(cls, 0)
    for index in range(count):
        th_record_fields(record)[index] = PySequence_Fast_ITEMS(values)[index]
        Py_INCREF(<object>th_record_fields(record)[index])
    return record


def exported_by(str module) -> Callable:
    """Return a class decorator that makes pickles name this public module, so that the class is free to move."""

    def decorate(cls):
        cls.__module__ = f"{PACKAGE}.{module}"
        return cls

    return decorate


class FieldSignature:
    """Gives `help()` and Jupyter the signature of a record's constructor, which an extension class lacks."""

    def __get__(self, instance, owner):
        if not dataclasses.is_dataclass(owner):
            return None
        parameters = []
        for field in dataclasses.fields(owner):
            default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
            parameters.append(inspect.Parameter(
                field.name,
                inspect.Parameter.POSITIONAL_OR_KEYWORD,
                default=inspect.Parameter.empty if default is dataclasses.MISSING else default,
                annotation=field.type,
            ))
        return inspect.Signature(parameters)


cdef dict field_values(object record):
    return {name: getattr(record, name) for name in record.__match_args__}


cdef class Record:
    """A frozen value. It can be hashed if its fields can."""

    __signature__ = FieldSignature()

    def to_dict(self) -> dict[str, Any]:
        """Return the fields in a form that `json.dumps` accepts, with prices, dates and durations as text."""
        return plain_value(self._exported())

    def _exported(self) -> dict[str, Any]:
        """Return the members of `to_dict`, not yet converted."""
        return field_values(self)

    def __reduce__(self):
        return copyreg.__newobj__, (type(self),), field_values(self)

    def __setstate__(self, state):
        self.__init__(**state)

    def __repr__(self):
        return _display.record_repr(self)

    def _repr_html_(self) -> str:
        return _display.record_html(self)


cdef class Item(Record):
    """A record whose `properties` map each name to a list of values."""

    @classmethod
    def __class_getitem__(cls, value_type):
        return types.GenericAlias(cls, value_type)

    def __deepcopy__(self, dict memo):
        # Items nest deeper than `copy` can recurse. So the memo first gets an empty copy of each, to be filled in turn.
        cdef list items = [], waiting = [self]
        while waiting:
            item = waiting.pop()
            if isinstance(item, Item) and id(item) not in memo:
                memo[id(item)] = type(item).__new__(type(item))
                items.append(item)
                for values in (*item.properties.values(), getattr(item, "children", None)):
                    if isinstance(values, list):
                        waiting += values
        for item in items:
            memo[id(item)].__setstate__(copy.deepcopy(field_values(item), memo))
        return memo[id(self)]

    def get(self, name: str) -> Any:
        """Return the first value of a property, or None."""
        values = values_of(self, name)
        return values[0] if values else None

    def get_all(self, name: str) -> list[Any]:
        """Return every value of a property, in document order, as a new list."""
        return list(values_of(self, name))

    def text(self, name: str) -> str | None:
        """Return the first value of a property that is text, or None."""
        for value in values_of(self, name):
            if isinstance(value, str):
                return value
            if isinstance(value, dict):  # a microformat's image with its alt, or its embedded markup
                return value.get("value")
        return None

    def item(self, name: str) -> Self | None:
        """Return the first value of a property that is a nested item, or None."""
        for value in values_of(self, name):
            if isinstance(value, Item):
                return value
        return None


register_record_class(Record)
register_record_class(Item)

cdef object RECORD_TO_DICT = Record.to_dict


cdef object values_of(object item, object name):
    if not isinstance(name, str):
        raise wrong_type("name", "a str", name)
    return item.properties.get(name, ())


cpdef object plain_value(object value):
    """Return a deep copy of a value that `json.dumps` accepts, with each record as its `to_dict()`."""
    cdef list copies = []  # containers that are copied, but whose members are not yet converted
    cdef list depths = []
    cdef Py_ssize_t index, depth, deepest = sys.getrecursionlimit()
    result = convert(value, copies, depths, 0)
    while copies:
        container, depth = copies.pop(), depths.pop()
        if depth > deepest:  # json.dumps could not write it, and it may be a cycle
            raise RecursionError("maximum recursion depth exceeded while converting a record")
        if type(container) is list:
            for index in range(len(<list>container)):
                if type((<list>container)[index]) is not str:
                    (<list>container)[index] = convert((<list>container)[index], copies, depths, depth + 1)
        else:
            for key, member in (<dict>container).items():
                if type(member) is not str:
                    (<dict>container)[key] = convert(member, copies, depths, depth + 1)
    return result


cdef object convert(object value, list copies, list depths, Py_ssize_t depth):
    """Convert a scalar. Of a container, make a shallow copy and add that to `copies`."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, list):
        if type(value) is not list and value and hasattr(type(value[0]), "_to_dicts"):
            return list(type(value[0])._to_dicts(value))  # a page's entities or views, which share one limit on size
        value = list(value)
    elif isinstance(value, dict):
        value = dict(value)
    elif not isinstance(value, Record):
        return as_text(value)
    elif type(value).to_dict is RECORD_TO_DICT:
        value = value._exported()
    else:
        return value.to_dict()
    copies.append(value)
    depths.append(depth)
    return value


cdef object as_text(object value):
    """Write a price in digits, and a date or a duration in ISO 8601. Anything else stays as it is."""
    if isinstance(value, decimal.Decimal):
        return format(value, "f")
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if not isinstance(value, datetime.timedelta):
        return value
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    parts = zip((*divmod(minutes, 60), seconds), "HMS")
    return "PT" + ("".join([f"{amount}{unit}" for amount, unit in parts if amount]) or "0S")


def rough_size(value) -> int:
    """Estimate how many bytes a result holds. A record that is reached twice counts once."""
    cdef list waiting = [value]
    cdef set seen = set()
    cdef size_t size = 0
    while waiting:
        value = waiting.pop()
        size += 64
        if isinstance(value, (str, bytes)):
            size += len(value)
        elif isinstance(value, (list, tuple)):
            waiting.extend(value)
        elif isinstance(value, dict):
            waiting.extend((<dict>value).values())
        elif isinstance(value, Record) and id(value) not in seen:
            seen.add(id(value))
            waiting.append(field_values(value))
    return size
