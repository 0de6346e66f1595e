from .._base.span cimport Span, byte

cdef extern from "lexbor/encoding/encoding.h" nogil:
    ctypedef struct Encoding "const lxb_encoding_data_t":
        int encoding
        byte* name

    enum:
        LXB_ENCODING_UTF_8, LXB_ENCODING_UTF_16BE, LXB_ENCODING_UTF_16LE, LXB_ENCODING_WINDOWS_1252
        LXB_ENCODING_X_USER_DEFINED, LXB_ENCODING_ISO_2022_JP, LXB_ENCODING_REPLACEMENT
        LXB_ENCODING_GBK, LXB_ENCODING_GB18030

cdef Encoding* encoding_by_id(int identifier) noexcept nogil

# NULL for a label that the Encoding Standard does not have.
cdef Encoding* encoding_by_label(Span label) noexcept nogil

# Whether ASCII bytes between characters always stand for themselves.
cdef bint keeps_ascii(Encoding* encoding) noexcept nogil

# Write `data` as UTF-8, with U+FFFD for errors, and return the size. `out` needs 3 * data.length + 16 bytes.
cdef size_t decode(Encoding* encoding, Span data, byte* out) noexcept nogil
