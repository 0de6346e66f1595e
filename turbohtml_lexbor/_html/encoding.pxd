from .._base.span cimport Span, byte

cdef enum Validity:
    ASCII
    VALID  # and not all ASCII
    CUT_SHORT  # VALID, but for a last character that is unfinished
    INVALID

cdef Validity check_utf8(Span data) noexcept nogil
cdef size_t ascii_prefix(Span data) noexcept nogil

# Encode the code units of a str, and return the size. `out` needs min(unit_size + 1, 4) bytes for each unit.
cdef size_t encode_units(const void* units, size_t count, int unit_size, byte* out) noexcept nogil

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

# Each of these returns NULL where the bytes do not say.

# Also moves `data` past the mark.
cdef Encoding* take_byte_order_mark(Span* data) noexcept nogil

# The HTML Standard's prescan of the first 1,024 bytes, with its fallback on an XML declaration.
cdef Encoding* prescan(Span data) noexcept nogil

# What one <meta> declares, from those of its three attributes that are present.
cdef Encoding* declared_by_meta(Span charset, Span http_equiv, Span content) noexcept nogil

# The kind of file, in words, for bytes that are plainly not a page.
cdef const char* other_file_kind(Span data) noexcept nogil
