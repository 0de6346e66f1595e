# From what pages write to what RDF allows.
#
# JSON-LD's specification leaves out a statement whose IRI or language tag is ill-formed, so those are repaired only
# under REPAIR. Microdata and RDFa take URLs and languages as HTML does, so theirs always are. A relative IRI, which
# comes of a missing base, is kept only under REPAIR. One that is relative in spite of a base, as under `"@base": null`,
# never is.

# The note on an IRI that cannot be written as it is. That on any other is the term itself.
cdef struct CheckedIri:
    Term* replacement
    int validity
    bint is_relative
    Span namespace_variant
    Span original  # the URL of which the IRI is a web archive's copy, when repairing
    int reported_in  # a set of formats

cdef struct Language:
    Span tag
    int validity
    int reported_in

cdef struct Validator:
    Store* store
    bint unifies
    bint has_base_url
    Table languages
    Table[3] namespaces  # the variants that have been reported in each format
    int lacks_base_in  # a set of formats
    int has_archived_names_in


cdef inline bint is_first_report(const Store* store, int* reported_in) noexcept nogil:
    """A fault is reported where each format first has it: a template repeats its mistake."""
    cdef bint is_first = not reported_in[0] & 1 << <int>store.format
    reported_in[0] |= 1 << <int>store.format
    return is_first


cdef inline bint repairs(const Store* store) noexcept nogil:
    return store.mode == REPAIR or store.format != FROM_JSON_LD


cdef bint is_term_name(Span name) noexcept nogil:
    cdef size_t index
    for index in range(name.length):
        if not (is_letter(name.data[index]) or is_digit(name.data[index]) or name.data[index] in b"-_"):
            return False
    return True


cdef int normalise_schema_org(Validator* validator, Span* iri, Span* variant) except -1 nogil:
    cdef Span name = schema_org_name(trim(iri[0]))
    if name.data == NULL:
        return 0
    cdef Span written = before(iri[0], name.data - iri.data), proper = literal(b"http://schema.org/")
    cdef bint is_variant = not (same(written, proper) or equals(written, b"https://schema.org/"))
    if is_variant and validator.store.mode == REPAIR and is_term_name(name):
        variant[0] = written
    cdef Span original = archived_url(written)
    if validator.unifies or starts_with_folded(original if original.data != NULL else trim(written), b"https"):
        proper = literal(b"https://schema.org/")
    if (validator.unifies or variant.data != NULL) and not same(written, proper):
        concatenate(validator.store.work, proper, after(iri[0], written.length), iri)
    return 0


cdef int check_iri(Validator* validator, Term* term) except -1 nogil:
    cdef Store* store = validator.store
    cdef Span iri = term.text, variant = absent()
    normalise_schema_org(validator, &iri, &variant)
    cdef bint is_relative = not scheme_length(trim(iri)), is_padded = not is_relative and not scheme_length(iri)
    cdef int validity = absolute_iri(store.work, iri, &iri)
    if is_padded:
        validity = max(validity, <int>REPAIRED)
    cdef Span original = archived_url(iri) if store.mode == REPAIR else absent()
    if iri.data == term.text.data and iri.length == term.text.length and original.data == NULL:
        term.note = term
        return 0
    term.note = allocate(store.work, sizeof(CheckedIri))
    (<CheckedIri*>term.note)[0] = CheckedIri(iri_term(store, iri), validity, is_relative, variant, original, 0)
    return 0


cdef int report_iri(Validator* validator, const Term* term, bint is_kept, size_t offset) except -1 nogil:
    cdef Store* store = validator.store
    cdef CheckedIri* checked = <CheckedIri*>term.note
    cdef Span variant = checked.namespace_variant
    if variant.data != NULL and table_add(store.work, &validator.namespaces[<int>store.format], variant):
        report(store, TERM_FAULT, True, offset, b"", variant, b" was read as schema.org's namespace")
    if checked.is_relative and validator.has_base_url:
        if is_first_report(store, &checked.reported_in):
            report(
                store, TERM_FAULT, False, offset, b"the IRI ", term.text,
                b" cannot be made absolute, and was left out, with its statements",
            )
    elif checked.is_relative and is_first_report(store, &validator.lacks_base_in):
        report(
            store, TERM_FAULT, store.mode == REPAIR, offset, b"with no base_url, relative IRIs such as ", term.text,
            b" were read against https://unknown.invalid/" if store.mode == REPAIR else
            b" were left out, with their statements",
        )
    if checked.validity != WELL_FORMED and is_first_report(store, &checked.reported_in):
        report(
            store, TERM_FAULT, is_kept, offset, b"the IRI ", term.text,
            b" is ill-formed, and was repaired" if is_kept else
            b" is ill-formed, and was left out, with its statements",
        )
    return 0


cdef int check_resource(Validator* validator, Term** field, size_t offset) except -1 nogil:
    """Put the valid form of a term in its place, and return whether it has one. NULL stays."""
    cdef Term* term = field[0]
    if term == NULL or term.kind != IRI_TERM:
        return True
    if term.note == NULL:
        check_iri(validator, term)
    if term.note == term:
        return True
    cdef CheckedIri* checked = <CheckedIri*>term.note
    cdef bint is_kept = checked.validity == WELL_FORMED or (checked.validity == REPAIRED and repairs(validator.store))
    if checked.is_relative and (validator.has_base_url or validator.store.mode != REPAIR):
        is_kept = False
    report_iri(validator, term, is_kept, offset)
    field[0] = checked.replacement
    return is_kept


cdef int check_name(Validator* validator, Term** field, size_t offset) except -1 nogil:
    """Do the same for a property, a type or a datatype, which has no meaning as an archive's URL."""
    cdef Term* term = field[0]
    if term != NULL and term.kind == IRI_TERM and term.note == NULL:
        check_iri(validator, term)
    if term == NULL or term.kind != IRI_TERM or term.note == term or (<CheckedIri*>term.note).original.data == NULL:
        return check_resource(validator, field, offset)
    field[0] = iri_term(validator.store, (<CheckedIri*>term.note).original)
    if is_first_report(validator.store, &validator.has_archived_names_in):
        report(
            validator.store, TERM_FAULT, True, offset, b"names such as ", term.text,
            b" were read without the web archive's prefix",
        )
    return check_resource(validator, field, offset)


cdef int check_language(Validator* validator, Span* tag, size_t offset) except -1 nogil:
    cdef Store* store = validator.store
    cdef void** slot = table_slot(store.work, &validator.languages, tag[0])
    cdef Language* language = <Language*>slot[0]
    if language == NULL:
        slot[0] = language = <Language*>allocate(store.work, sizeof(Language))
        language.validity = repair_language(store.work, tag[0], &language.tag)
    if language.validity != WELL_FORMED and is_first_report(store, &language.reported_in):
        report(
            store, TERM_FAULT, repairs(store), offset, b"the language tag ", tag[0],
            b" is ill-formed, and was left out, with its statements" if not repairs(store) else
            b" is ill-formed, and was taken off its text" if language.validity == UNREPAIRABLE else
            b" is ill-formed, and was repaired",
        )
    tag[0] = language.tag
    return language.validity == WELL_FORMED or repairs(store)


cdef int replace_surrogates(Store* store, Span* text, size_t offset) except -1 nogil:
    """JSON can escape half of a surrogate pair, which UTF-8 cannot. U+FFFD is as long as its three bytes."""
    cdef byte* copy = NULL
    cdef size_t at = find(text[0], 0xED)
    spend(store.work, text.length // 8)
    while at + 2 < text.length:
        if text.data[at + 1] >= 0xA0:
            if copy == NULL:
                copy = <byte*>memcpy(allocate(store.work, text.length), text.data, text.length)
                report(store, TERM_FAULT, True, offset, b"a lone surrogate in ", text[0], b" became U+FFFD")
            memcpy(copy + at, b"\xEF\xBF\xBD", 3)
        at += 3 + find(after(text[0], at + 3), 0xED)
    if copy != NULL:
        text.data = copy
    return 0


cdef int check_literal(Validator* validator, Term** field, size_t offset) except -1 nogil:
    cdef Store* store = validator.store
    cdef Term* term = field[0]
    cdef Term* datatype = term.datatype
    cdef Span language = term.language, text = term.text
    if language.data != NULL and not check_language(validator, &language, offset):
        return False
    if not check_name(validator, &datatype, offset):
        if store.mode != REPAIR:
            return False
        datatype = NULL
    if datatype != NULL and (datatype.kind != IRI_TERM or needs_language(datatype.text)):
        report(store, TERM_FAULT, True, offset, b"the text ", text, b" cannot have its datatype, which was taken off")
        datatype = NULL
    if datatype != NULL and equals(datatype.text, b"http://www.w3.org/2001/XMLSchema#string"):
        datatype = NULL  # the same literal, as RDF 1.1 has it
    if store.format == FROM_JSON_LD:
        replace_surrogates(store, &text, offset)
    if datatype != term.datatype or text.data != term.text.data or not same(language, term.language) or (
        language.data == NULL and term.language.data != NULL
    ):
        field[0] = new_literal(store, text, language, datatype)
    return True


cdef int check_statement(Validator* validator, Statement* statement) except -1 nogil:
    cdef Store* store = validator.store
    cdef size_t subject_offset = statement.value_offset
    store.format = statement.format
    if statement.flags & NOT_RDF or statement.predicate == NULL:
        return False
    if statement.description != NULL and statement.description.subject == statement.subject:
        subject_offset = statement.description.id_offset
    if statement.predicate.kind == BLANK_TERM:
        report(
            store, TERM_FAULT, False, statement.name_offset, b"the property ", statement.name,
            b" is a blank node, which RDF does not allow, and was left out",
        )
        return False
    if not (
        check_resource(validator, &statement.graph, statement.name_offset)
        and check_resource(validator, &statement.subject, subject_offset)
        and check_name(validator, &statement.predicate, statement.name_offset)
    ):
        return False
    if statement.object.kind == LITERAL_TERM:
        return check_literal(validator, &statement.object, statement.value_offset)
    if statement.predicate == store.rdf_type:
        return check_name(validator, &statement.object, statement.value_offset)
    return check_resource(validator, &statement.object, statement.value_offset)


cdef int validate(Store* store, bint unifies, bint has_base_url) except -1 nogil:
    cdef Validator validator
    cdef size_t index, kept = 0
    memset(&validator, 0, sizeof(Validator))
    validator.store = store
    validator.unifies = unifies
    validator.has_base_url = has_base_url
    for index in range(statement_count(store)):
        if check_statement(&validator, statement_at(store, index)):
            (<Statement**>store.statements.data)[kept] = statement_at(store, index)
            kept += 1
    store.statements.length = kept * sizeof(Statement*)
    return 0
