"""A store's faults as records."""

from .._base.record cimport new_record
from .._base.span cimport to_str
from .store cimport Fault, fault_at, fault_count

from .._base.records import GRAPH_FORMATS, Problem


cdef list problems_of(Tree tree, const Store* store):
    cdef const Fault* fault
    cdef size_t index
    cdef list problems = []
    for _, _, index in sorted(
        [(fault_at(store, index).format, fault_at(store, index).offset, index) for index in range(fault_count(store))]
    ):
        fault = fault_at(store, index)
        line, column = tree.locate(fault.offset)
        fields = [GRAPH_FORMATS[fault.format], to_str(fault.message), fault.is_repaired, line, column]
        problems.append(new_record(Problem, fields))
    return problems
