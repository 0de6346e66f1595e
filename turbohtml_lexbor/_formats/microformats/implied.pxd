from .reader cimport Item, Reader

# Give a microformats2 item the name, photo and url that its markup implies. Calling it again changes nothing.
cdef int add_implied(Reader* reader, Item* item) except -1 nogil
