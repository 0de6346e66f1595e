from ..._formats.rdfa.engine cimport Host
from ..._html.page cimport Page

# The host language that pyRdfa takes the page for.
cdef const Host* pyrdfa_host(const Page* page) noexcept nogil
