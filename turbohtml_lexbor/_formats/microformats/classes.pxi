# Root and property class names, in microformats2 and through the classic vocabularies.

cdef inline bint is_root(const Classes* classes) noexcept nogil:
    return classes.types.length > 0 or classes.classic != 0


cdef struct Mapping:
    unsigned int vocabulary
    Span companion  # another class, or link type, that must be there too
    Span classes
    Mapping* next


@cython.final
cdef class VocabularySet:
    """Tables in the form of classic.py, made readable without the GIL."""

    def __cinit__(self, dict vocabularies not None, str utility_words not None, bint as_mf2py=False):
        cdef Vocabularies* made = &self.vocabularies
        cdef Mapping* mapping
        cdef Table* table
        cdef void** slot
        cdef size_t bit
        self.memory = unmetered_workspace()
        cdef Work* work = &self.memory.work
        self.utility_words = Lookup(dict.fromkeys(utility_words.split(), ""))
        made.utility_words = &self.utility_words.table
        made.as_mf2py = as_mf2py
        for bit, (root, (kind, mappings)) in enumerate(vocabularies.items()):
            table_slot(work, &made.roots, keep_str(work, root))[0] = &made.types[bit]
            made.types[bit] = keep_str(work, kind)
            for key, classes in mappings.items():
                name, _, companion = key.removeprefix("rel=").partition("+")
                table = &made.rel_mappings if key.startswith("rel=") else &made.mappings
                slot = table_slot(work, table, keep_str(work, name))
                mapping = <Mapping*>allocate(work, sizeof(Mapping))
                mapping[0] = Mapping(1 << bit, keep_str(work, companion), keep_str(work, classes), <Mapping*>slot[0])
                slot[0] = mapping


cdef inline bint may_be_root(byte first, byte second) noexcept nogil:
    """Every root in the vocabularies starts with one of these pairs."""
    if first == c'h':
        return second in b"-efnpr"
    if first == c'v':
        return second in b"ce"
    return (first == c'a' and second == c'd') or (first == c'g' and second == c'e')


cdef bint may_have_root(Span names) noexcept nogil:
    """Return False, and cheaply, for nearly every class attribute that has no root in it."""
    cdef size_t index
    cdef byte previous = c' '
    for index in range(1, names.length):
        if is_space(previous) and may_be_root(names.data[index - 1], names.data[index]):
            return True
        previous = names.data[index - 1]
    return False


cdef bint is_valid_name(Span name) noexcept nogil:
    """Check the name after its prefix: an optional vendor word of letters and digits, then words of letters."""
    cdef size_t index, word = 0, length = 0
    cdef bint has_digit = False
    cdef byte c
    for index in range(name.length):
        c = name.data[index]
        if c == c'-' and length:
            word += 1
            length = 0
            continue
        if not (c'a' <= c <= c'z' or (word == 0 and is_digit(c))):
            return False
        has_digit |= is_digit(c)
        length += 1
    return length > 0 and (word > 0 or not has_digit)


cdef inline bint is_type(const Vocabularies* known, Span name) noexcept nogil:
    if not starts_with(name, b"h-") or not is_valid_name(after(name, 2)):
        return False
    name = after(name, 2)
    return look_up(known.utility_words, before(name, find(name, c'-'))).data == NULL


cdef inline int read_property(Span name, Property* found) noexcept nogil:
    if starts_with(name, b"p-"):
        found[0] = Property(P, after(name, 2))
    elif starts_with(name, b"u-"):
        found[0] = Property(U, after(name, 2))
    elif starts_with(name, b"e-"):
        found[0] = Property(E, after(name, 2))
    elif starts_with(name, b"dt-"):
        found[0] = Property(DT, after(name, 3))
    else:
        return False
    return is_valid_name(found.name)


cdef int add_property(Work* work, const Vocabularies* known, Classes* classes, Property new, bint once) except -1 nogil:
    cdef size_t index, count = classes.properties.length // sizeof(Property) if once else 0
    cdef Property* earlier = <Property*>classes.properties.data
    spend(work, count)
    for index in range(count):
        if same(earlier[index].name, new.name) and (earlier[index].prefix == new.prefix or not known.as_mf2py):
            return 0
    (<Property*>push(work, &classes.properties, sizeof(Property)))[0] = new
    return 0


cdef inline unsigned int classic_bit(Work* work, const Vocabularies* known, Span name) except 0xFFFFFFFF nogil:
    cdef const Span* found = <const Span*>table_get(work, &known.roots, name)
    return 1 << (found - &known.types[0]) if found != NULL else 0


cdef int apply_mappings(
    Work* work, const Vocabularies* known, const Table* table, Span names, unsigned int context, Classes* classes
) except -1 nogil:
    cdef Span rest = names, name = absent(), mapped
    cdef Property found
    cdef const Mapping* mapping
    while next_token(&rest, &name):
        mapping = <const Mapping*>table_get(work, table, name)
        while mapping != NULL:
            mapped = mapping.classes if mapping.vocabulary & context else absent()
            if mapped.length and mapping.companion.length:
                spend(work, names.length // 4)
                if not has_token(names, mapping.companion):
                    mapped = absent()
            while next_token(&mapped, &name):
                if starts_with(name, b"tag-"):
                    add_property(work, known, classes, Property(TAG, after(name, 4)), True)
                elif read_property(name, &found):
                    add_property(work, known, classes, found, True)
                elif classes.has_own_root and not known.as_mf2py:
                    pass
                elif starts_with(name, b"h-"):
                    (<Span*>push(work, &classes.types, sizeof(Span)))[0] = name
                else:
                    classes.classic |= classic_bit(work, known, name)
            mapping = mapping.next
    return 0


cdef int classify(
    Work* work, const Vocabularies* known, Node* element, unsigned int context, Classes* classes
) except -1 nogil:
    """Fill `classes`, reusing its buffers.

    `context` is the classic vocabularies in force, or 0 inside microformats2.
    """
    cdef Span names = class_of(element), rest = names, name = absent(), link_types
    cdef Property found
    classes.types.length = classes.properties.length = classes.classic = 0
    spend(work, 1 + names.length // 4)
    while next_token(&rest, &name):
        if name.length < 3:
            continue
        if not may_be_root(name.data[0], name.data[1]):
            if context == 0 and read_property(name, &found):
                add_property(work, known, classes, found, known.as_mf2py)
        elif is_type(known, name):
            (<Span*>push(work, &classes.types, sizeof(Span)))[0] = name
        else:
            classes.classic |= classic_bit(work, known, name)
    classes.has_own_root = is_root(classes)
    if context and not known.as_mf2py:
        apply_mappings(work, known, &known.mappings, names, context, classes)
    if context and has_flag(element, HAS_RDFA):
        link_types = attribute(element, REL)
        spend(work, element_cost(element) + link_types.length // 4)
        if not known.as_mf2py:
            lower_case(work, link_types, &link_types)
        apply_mappings(work, known, &known.rel_mappings, link_types, context, classes)
    if context and known.as_mf2py:
        apply_mappings(work, known, &known.mappings, names, context, classes)
    return 0
