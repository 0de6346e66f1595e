# Text as a reader sees it: with single spaces, and without the characters that show nothing.
cpdef str collapse(text)

cpdef bint is_url(text) except -1
