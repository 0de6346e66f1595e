# Passes over the statements of a store.

from .store cimport Store

# Chain the statements from index `start` on by their subjects: see `Term.first_about`. It holds until one is added.
cdef void link_subjects(Store* store, size_t start) noexcept nogil

# Of equal statements, keep only the first in `store.statements`: that of each format, unless `across_formats`.
# Descriptions keep all of theirs.
cdef int remove_repeats(Store* store, bint across_formats) except -1 nogil
