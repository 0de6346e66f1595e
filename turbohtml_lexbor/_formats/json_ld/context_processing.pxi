# Context Processing: section 4.1.
#
# Remote contexts nest in a chain of Sources, and scoped contexts wait in a queue to be checked, so nothing recurses.

# How a scoped context applies, as bits.
cdef enum:
    OVERRIDES_PROTECTED = 1
    DOES_NOT_PROPAGATE = 2

cdef enum:
    COSTLY_CONTEXT = 1 << 16  # of the budget, which a few hundred terms take

# What a processed context is remembered by. It has no padding, since its bytes are the key.
cdef struct Application:
    const Context* active
    const void* applied
    size_t how

# A local context that is being gone through: the first, or one that another names.
cdef struct Source:
    Json* contexts  # one, or an array
    Json* next
    Span base_url
    const Remote* remote  # NULL for the first
    const Source* outer  # that names it; for a scoped context that is being checked, the one that defines it
    bint is_in_remote
    bint checks_scoped
    Application application  # `applied` is NULL if the result is not to be remembered

# A scoped context to check: section 4.2, step 21.3.
cdef struct Check:
    const Context* active
    const Definition* definition
    const Source* source

cdef struct Run:
    Processor* processor
    Work* work
    const Context* result
    Context* changing  # the result, for as long as nothing else refers to it
    int how
    Buffer checks


cdef inline Span key_of(const Application* application) noexcept nogil:
    return span(<const byte*>application, sizeof(Application))


cdef inline const Context* recall(Processor* processor, const Application* application) except <Context*>1 nogil:
    return <const Context*>table_get(processor.work, &processor.processed, key_of(application))


cdef int remember(Processor* processor, const Application* application, const Context* result) except -1 nogil:
    cdef void* kept = memcpy(allocate(processor.work, sizeof(Application)), application, sizeof(Application))
    table_slot(processor.work, &processor.processed, key_of(<Application*>kept))[0] = <void*>result
    return 0


cdef inline Context* changeable(Run* run) except NULL nogil:
    if run.changing == NULL:
        run.result = run.changing = derive(run.work, run.result)
    return run.changing


cdef inline const Context* settled(Run* run) noexcept nogil:
    run.changing = NULL
    return run.result


cdef const Context* with_schema_org(Processor* processor, const Context* active) except NULL nogil:
    """Its terms are ready, and become a layer as they are. `active` must have none that is protected."""
    cdef const Context* ready = schema_org().ready
    cdef const Context* layer = top_layer(active)
    if layer != NULL and layer.terms.entries == ready.terms.entries and same(active.vocabulary, ready.vocabulary):
        return active
    cdef Application application = Application(active, ready, 0)
    cdef Context* result = <Context*>recall(processor, &application)
    if result != NULL:
        return result
    result = derive(processor.work, active)
    result.terms = ready.terms
    result.vocabulary = ready.vocabulary
    result.is_blank = False
    remember(processor, &application, result)
    return result


cdef Source* open_source(Run* run, Json* contexts, Span base_url, const Source* outer, int how) except NULL nogil:
    """Steps 2 to 4."""
    cdef Source* source = <Source*>allocate(run.work, sizeof(Source))
    source.contexts, source.next = contexts, first_of(contexts)
    source.base_url = base_url
    source.outer = outer
    source.is_in_remote = outer != NULL and outer.is_in_remote
    spend(run.work, contexts.text.length)
    cdef const Json* written = member(contexts, b"@propagate")
    cdef const Context* active
    cdef bint propagates = written.kind != JSON_FALSE if written != NULL else not how & DOES_NOT_PROPAGATE
    if not propagates and run.result.previous == NULL:
        active = settled(run)
        changeable(run).previous = active
    return source


cdef int reset(Run* run, const Json* written) except -1 nogil:
    """Step 5.1."""
    if run.result.protected_count and not run.how & OVERRIDES_PROTECTED:
        return refuse(run.processor, b"invalid context nullification", written)
    cdef Context* fresh = initial_context(run.work, run.processor.base)
    fresh.is_blank = run.result.is_blank
    if run.how & DOES_NOT_PROPAGATE:
        fresh.previous = run.result.previous
    run.result = run.changing = fresh
    return 0


cdef inline void mark_incomplete(Context* result) noexcept nogil:
    result.is_incomplete = True
    result.is_blank = False


cdef Source* follow(Run* run, const Json* name, Source* source) except NULL nogil:
    """Step 5.2. Returns the source to go on with."""
    cdef Processor* processor = run.processor
    spend(run.work, name.text.length)
    if processor.repairs and trim(name.text).length == 0:
        return source
    cdef const Remote* remote = load_context(processor, name, source.base_url)
    if remote == NULL:
        mark_incomplete(changeable(run))
        return source
    if remote.ready != NULL and run.result.protected_count == 0:
        run.result = with_schema_org(processor, settled(run))
        return source

    cdef const Source* outer = source
    while outer != NULL and outer.remote != remote:
        visit(run.work)
        outer = outer.outer
    if outer != NULL:  # it leads back to itself, so any limit on the number of contexts would be passed
        if not processor.is_validating:
            refuse(processor, b"context overflow", name)
        return source

    cdef bint checks_scoped = source.checks_scoped and table_add(run.work, &processor.validated, remote.url)
    if processor.is_validating and not checks_scoped and source.next == NULL and source.remote == NULL:
        return source  # it was checked before, and nothing here builds on it
    cdef Application application = Application(settled(run), remote, run.how)
    cdef const Context* known = recall(processor, &application) if not checks_scoped else NULL
    if known != NULL:
        run.result = known
        return source
    source = open_source(run, remote.context, remote.url, source, 0)
    source.remote, source.is_in_remote, source.checks_scoped = remote, True, checks_scoped
    if not processor.is_validating:  # which passes over a context that includes itself
        source.application = application
    return source


cdef int set_import(Processor* processor, Context* result, LocalContext* local) except -1 nogil:
    """Step 5.6."""
    cdef const Json* name = member(local.own, b"@import")
    if name == NULL:
        return 0
    if name.kind != JSON_STRING:
        return refuse(processor, b"invalid @import value", name)
    cdef const Remote* remote = load_context(processor, name, local.base_url)
    if remote == NULL:
        mark_incomplete(result)
        return 0
    if remote.context.kind != JSON_OBJECT:
        return refuse(processor, b"invalid remote context", name)
    spend_on_members(processor.work, remote.context)
    if member(remote.context, b"@import") != NULL:
        return refuse(processor, b"invalid context entry", name)
    local.imported = remote.context
    return 0


cdef const Json* setting(const LocalContext* local, const char* keyword) noexcept nogil:
    cdef const Json* found = member(local.own, keyword)
    return found if found != NULL or local.imported == NULL else member(local.imported, keyword)


cdef int set_base(Processor* processor, Context* result, const Json* written) except -1 nogil:
    """Step 5.7."""
    if written.kind == JSON_NULL:
        result.base = absent()
    elif written.kind == JSON_STRING and scheme_length(written.text):
        result.base = written.text
    elif written.kind == JSON_STRING and result.base.data != NULL:
        resolve_reference(processor, result.base, written.text, &result.base)
    else:
        refuse(processor, b"invalid base IRI", written)
    return 0


cdef int is_schema_org_without_scheme(Work* work, Span namespace) except -1 nogil:
    if scheme_length(namespace):
        return False
    concatenate(work, trim(namespace), literal(b"/"), &namespace)
    cdef Span rest = schema_org_name(namespace)
    return rest.data != NULL and rest.length == 0


cdef int set_vocabulary(Processor* processor, Context* result, const Json* written) except -1 nogil:
    """Step 5.8."""
    cdef Name name
    if written.kind == JSON_NULL:
        result.vocabulary = absent()
        return 0
    if written.kind != JSON_STRING:
        return refuse(processor, b"invalid vocab mapping", written)
    if processor.repairs and archived_url(written.text).data != NULL:
        name.iri = written.text
    elif processor.repairs and is_schema_org_without_scheme(processor.work, written.text):
        warn(processor, True, written, False, b"the namespace ", written.text, b" was read as schema.org's")
        name.iri = schema_org().ready.vocabulary
    else:
        expand_iri(processor, result, written.text, VOCABULARY | DOCUMENT_RELATIVE, &name)
    if name.iri.data == NULL:
        return refuse(processor, b"invalid vocab mapping", written)
    repair_namespace(processor, written, &name.iri)
    result.vocabulary = name.iri
    result.is_blank = False
    return 0


cdef int apply_settings(Processor* processor, Context* result, LocalContext* local, bint is_remote) except -1 nogil:
    """Steps 5.5 to 5.11."""
    cdef double version = 0
    cdef const Json* written = member(local.own, b"@version")
    if written != NULL and written.kind == JSON_NUMBER:
        number_value(processor.work, written, &version)
    if written != NULL and version != 1.1:
        refuse(processor, b"invalid @version value", written)
    set_import(processor, result, local)
    written = setting(local, b"@base")
    if written != NULL and not is_remote:
        set_base(processor, result, written)
    written = setting(local, b"@vocab")
    if written != NULL:
        set_vocabulary(processor, result, written)
    written = setting(local, b"@language")
    if written != NULL and written.kind in (JSON_NULL, JSON_STRING):
        result.language = written.text if written.kind == JSON_STRING else absent()
    elif written != NULL:
        refuse(processor, b"invalid default language", written)
    written = setting(local, b"@direction")
    if written != NULL and written.kind != JSON_NULL and not is_direction(written):
        refuse(processor, b"invalid base direction", written)
    written = setting(local, b"@propagate")
    if written != NULL and not is_boolean(written):
        refuse(processor, b"invalid @propagate value", written)
    written = setting(local, b"@protected")
    if written != NULL and not is_boolean(written):
        refuse(processor, b"invalid @protected value", written)
    local.is_protected = written != NULL and written.kind == JSON_TRUE
    return 0


cdef int apply_definitions(Run* run, const Json* written, const Source* source) except -1 nogil:
    cdef LocalContext local = LocalContext(written, NULL, source.base_url, False, run.how & OVERRIDES_PROTECTED)
    cdef Buffer scoped = new_buffer()
    cdef size_t index
    spend_on_members(run.work, written)
    apply_settings(run.processor, changeable(run), &local, source.is_in_remote)
    define_terms(run.processor, run.changing, &local, &scoped)
    for index in range(pointer_count(&scoped) if source.checks_scoped else 0):
        (<Check*>push(run.work, &run.checks, sizeof(Check)))[0] = Check(
            settled(run), <const Definition*>pointer_at(&scoped, index), source
        )
    return 0


cdef int go_through(Run* run, Source* first) except -1 nogil:
    """Step 5."""
    cdef Source* source = first
    cdef Json* written
    while run.processor.code == NULL and (source != first or source.next != NULL):
        visit(run.work)
        written = source.next
        if written == NULL:
            if source.application.applied != NULL:
                remember(run.processor, &source.application, settled(run))
            source = <Source*>source.outer
            continue
        source.next = next_of(source.contexts, written)
        if not written.flags & IS_EXTERNAL:
            run.processor.last_context = written
        if written.kind == JSON_STRING:
            source = follow(run, written, source)
        elif written.kind == JSON_OBJECT:
            apply_definitions(run, written, source)
        elif written.kind == JSON_NULL:
            reset(run, written)
        else:
            refuse(run.processor, b"invalid local context", written)
    return 0


cdef int check_scoped(Run* run) except -1 nogil:
    """Process each scoped context that was defined, and each that those define, only to find their faults."""
    cdef Check check
    cdef Source* source
    cdef size_t index = 0
    run.processor.is_validating = True
    while index < run.checks.length // sizeof(Check) and run.processor.code == NULL:
        check = (<Check*>run.checks.data)[index]
        index += 1
        run.result, run.changing, run.how = check.active, NULL, OVERRIDES_PROTECTED
        source = open_source(run, check.definition.context, check.definition.base_url, check.source, 0)
        source.checks_scoped = True
        go_through(run, source)
    run.processor.is_validating = False
    return 0


cdef inline void forget_after_failure(Processor* processor) noexcept nogil:
    """Empty the tables, which may hold the context that was at fault."""
    if processor.code != NULL:
        processor.processed = processor.validated = new_table()


cdef Json* first_equal(Processor* processor, Json* local) except NULL nogil:
    """Return the page's first context that is equal to this one."""
    cdef Span text
    canonical_json(processor.work, local, &text)
    cdef void** slot = table_slot(processor.work, &processor.embedded, text)
    if slot[0] == NULL:
        slot[0] = local
    return <Json*>slot[0]


cdef const Context* with_embedded(Processor* processor, const Context* active, Json* local) except NULL nogil:
    """Return the result of applying an object's `@context` to `active`.

    A template repeats its context in every block, so the result is kept. That of a context with faults is kept only
    if it is costly, so that the faults are reported in each block. When repairing, those of a scoped context are found
    only if it is used.
    """
    cdef Application application = Application(active, NULL, 0)
    cdef const Context* known = NULL
    if local.first != NULL:  # `follow` keeps the result for a lone URL
        application.applied = first_equal(processor, local)
        known = recall(processor, &application)
    if known != NULL:
        processor.last_context = local
        return known
    cdef size_t faults = fault_count(processor.store), spent = processor.work.spent
    cdef Run run = Run(processor, processor.work, active, NULL, 0, new_buffer())
    cdef Source* source = open_source(&run, local, processor.base, NULL, 0)
    source.checks_scoped = not processor.repairs
    go_through(&run, source)
    active = run.result
    check_scoped(&run)
    if application.applied != NULL and (
        fault_count(processor.store) == faults or processor.work.spent - spent > COSTLY_CONTEXT
    ):
        remember(processor, &application, active)
        push_pointer(processor.work, &processor.kept_contexts, local)
    forget_after_failure(processor)
    return active


cdef const Context* with_scoped(
    Processor* processor, const Context* active, const Definition* definition, int how
) except NULL nogil:
    cdef Application application = Application(active, definition.context, how)
    cdef const Context* known = recall(processor, &application)
    if known != NULL:
        return known
    cdef Run run = Run(processor, processor.work, active, NULL, how, new_buffer())
    go_through(&run, open_source(&run, definition.context, definition.base_url, NULL, how))
    remember(processor, &application, run.result)
    forget_after_failure(processor)
    return run.result


cdef int leave_block(Processor* processor) except -1 nogil:
    """Let later blocks use the scoped contexts in those that were kept, whose offsets mean nothing there."""
    cdef size_t index
    for index in range(pointer_count(&processor.kept_contexts)):
        mark_external(processor.work, (<Json*>pointer_at(&processor.kept_contexts, index)).first)
    processor.kept_contexts.length = 0
    return 0
