# The attribute names that all pages share, and the flags that each sets on its element.

from .._base.span cimport Span, literal
from .page cimport (
    HAS_ITEMPROP, HAS_ITEMPROP_REVERSE, HAS_ITEMSCOPE, HAS_RDFA, HAS_ROLE, HAS_TYPEOF, ITEMPROP, ITEMPROP_REVERSE,
    ITEMSCOPE, PROPERTY, REL, REV, ROLE, TYPEOF, VOCAB,
)


cdef inline Span read_names() noexcept:
    """In the order of `Name`."""
    return literal(
        b"about alt charset content coords data datatype datetime headers href hreflang http-equiv "
        b"inlist itemid itemprop itemref itemscope itemtype lang media name poster prefix property "
        b"rel required resource rev role shape src srcset title type typeof value version vocab xml:base "
        b"xml:lang itemprop-reverse"
    )


cdef inline Span usual_names() noexcept:
    """Sharing these only saves time. None may be a name that SVG writes with capitals."""
    return literal(
        b"action aria-controls aria-expanded aria-hidden aria-label as async crossorigin d decoding defer dir fill for "
        b"height loading method onclick placeholder sizes style tabindex target width xmlns"
    )


cdef inline int flags_for(int name) noexcept:
    if name in (PROPERTY, REL, REV, VOCAB):
        return HAS_RDFA
    if name == TYPEOF:
        return HAS_RDFA | HAS_TYPEOF
    if name == ITEMPROP_REVERSE:
        return HAS_ITEMPROP_REVERSE
    return HAS_ITEMPROP if name == ITEMPROP else HAS_ITEMSCOPE if name == ITEMSCOPE else HAS_ROLE if name == ROLE else 0
