"""URL joining as Python 3.11's urllib does it, which departs from RFC 3986.

It removes tabs and line breaks, drops an empty query, fragment or path segment, leaves the dots in a reference that has
a host, and joins only for the schemes that it knows.
"""

from ..._base.span cimport (
    absent, after, before, byte_at, contains, equals, find, is_one_of, literal, or_empty, past_last, same,
)
from ..._base.url cimport URL, append_url, has_broken_host, split
from ..._base.work cimport Buffer, append, append_byte, concatenate, contents, lower_case, new_buffer, spend

cdef const char* SCHEMES = (
    b"http https ftp file gopher nntp imap wais shttp mms prospero rtsp rtspu sftp svn svn+ssh ws wss"
)


cdef int split_cleaned(Work* work, Span text, URL* url) except -1 nogil:
    cdef Buffer cleaned = new_buffer()
    cdef size_t index
    cdef Span last_segment
    spend(work, text.length // 4)
    while text.length and text.data[0] <= 32:
        text = after(text, 1)
    if contains(text, c'\n') or contains(text, c'\t') or contains(text, c'\r'):
        for index in range(text.length):
            if text.data[index] not in b"\t\r\n":
                append_byte(work, &cleaned, text.data[index])
        text = contents(&cleaned)
    url[0] = split(text)
    lower_case(work, url.scheme, &url.scheme)
    last_segment = after(url.path, past_last(url.path, c'/'))
    if find(last_segment, c';') + 1 == last_segment.length:
        url.path.length -= 1
    if url.query.length == 0:
        url.query = absent()
    if url.fragment.length == 0:
        url.fragment = absent()
    return 0


cdef int merge_paths(Work* work, Span base_path, Span path, Span* out) except -1 nogil:
    cdef Buffer kept = new_buffer()  # each segment with a slash after it
    cdef Span segment
    cdef bint keeps_empty = byte_at(path, 0) == c'/', is_first = True, is_last = False
    if not keeps_empty:
        segment = before(base_path, past_last(base_path, c'/')) if base_path.length else literal(b"/")
        concatenate(work, segment, path, &path)
    while not is_last:
        segment = before(path, find(path, c'/'))
        is_last = segment.length == path.length
        if equals(segment, b".."):
            kept.length = past_last(before(contents(&kept), kept.length - (kept.length > 0)), c'/')
        elif not equals(segment, b".") and (segment.length or keeps_empty or is_first or is_last):
            append(work, &kept, segment)
            if not is_last:
                append_byte(work, &kept, c'/')
        path = after(path, segment.length + (not is_last))
        is_first = False
    out[0] = contents(&kept) if kept.length else literal(b"/")
    return 0


cdef int urljoin(Work* work, Span base, Span reference, Span* out) except -1 nogil:
    cdef URL known, target
    cdef Buffer joined = new_buffer()
    out[0] = reference
    if base.length == 0 or reference.data == NULL:
        return 0
    if reference.length == 0:
        out[0] = base
        return 0
    split_cleaned(work, base, &known)
    split_cleaned(work, reference, &target)
    if has_broken_host(&known) or has_broken_host(&target):
        return 0
    if known.scheme.length and not is_one_of(known.scheme, SCHEMES):
        return 0
    if target.scheme.length and not same(target.scheme, known.scheme):
        return 0
    target.scheme = known.scheme
    if target.authority.length == 0:
        target.authority = known.authority
        if target.path.length:
            merge_paths(work, known.path, target.path, &target.path)
        else:
            target.path = known.path
            if target.query.data == NULL:
                target.query = known.query
    if target.scheme.length or target.authority.length:
        target.authority = or_empty(target.authority)
        if target.path.length and target.path.data[0] != c'/':
            concatenate(work, literal(b"/"), target.path, &target.path)
    append_url(work, &joined, &target)
    out[0] = contents(&joined)
    return 0
