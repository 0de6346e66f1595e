from .._base.span cimport Span
from .._base.value cimport Value
from .._base.work cimport Work
from .._html.page cimport Page

# Return a dict of the tags, or with `every_tag` a list of (key, value) tuples.
cdef Value* collect_opengraph(Work* work, const Page* page, Span base, bint every_tag) except NULL nogil

cdef Value* collect_dublin_core(Work* work, const Page* page) except NULL nogil

# Every value, blanks aside, of each key that has two different values in these dicts. Either of them may be NULL.
cdef Value* collect_repeats(Work* work, const Value* opengraph, const Value* dublin_core) except NULL nogil
