cpdef tuple split_url(url)
cpdef str read_language(tag)
cpdef list title_pieces(text)
