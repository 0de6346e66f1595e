# The Expansion algorithm: section 5.1.
#
# Each array and object that is open has a Frame. `expand` starts on a value, `step` takes up a frame's next member, and
# `deliver` hands what a member came to back to its frame.

# The active property. At the top of the document it is taken to be @graph, which every step treats as it does null.
cdef struct Property:
    Keyword keyword
    Span term
    const Definition* definition
    const Context* context  # in which `definition` was looked up

# What a value expands to. It is null if it has no items and is no array.
cdef struct Result:
    Items items
    bint is_array

# An object under expansion, which the objects under its @nest add to.
cdef struct Object:
    Item* item
    const Json* language
    const Json* type
    const Json* value
    const Json* stray  # a key that a value, a list or a set cannot have
    Result members  # of its @list or @set

cdef enum FrameKind:
    IN_ARRAY
    IN_OBJECT
    IN_NESTED_OBJECT
    IN_NEST  # the values of @nest
    IN_INDEX_MAP  # or an id map, or a type map

cdef struct Frame:
    FrameKind kind
    bint from_map
    Frame* outer
    Scope scope
    Property property
    Json* element
    Json* current  # the member being expanded
    Json* next
    Name name  # what the current member's key expands to, in an object
    const Definition* definition  # and that key's definition
    Items items  # so far, in an array or an index map
    Object* object  # which may be that of an outer frame
    Object own

cdef struct Expander:
    Processor* processor
    Work* work
    Frame* frame
    Frame* spare  # chained by `outer`


cdef inline Result single(Item* item) noexcept nogil:
    return Result(only(item), False)


cdef inline Property keyword_property(Keyword keyword) noexcept nogil:
    return Property(keyword, absent(), NULL, NULL)


cdef inline const Definition* definition_in(
    Work* work, Property* property, const Context* active
) except <Definition*>1 nogil:
    if property.context != active and property.keyword == NO_KEYWORD:
        property.definition = definition_of(work, active, property.term)
        property.context = active
    return property.definition


cdef inline unsigned int container_of(const Definition* definition) noexcept nogil:
    return definition.container if definition != NULL else 0


cdef Frame* open_frame(
    Expander* expander, FrameKind kind, const Context* active, Property property, Json* element
) except NULL nogil:
    cdef Frame* frame = expander.spare
    if frame == NULL:
        frame = <Frame*>allocate(expander.work, sizeof(Frame))
    else:
        expander.spare = frame.outer
        memset(frame, 0, sizeof(Frame))
    frame.kind = kind
    frame.outer, expander.frame = expander.frame, frame
    frame.scope.active = active
    frame.property = property
    frame.element = element
    frame.next = first_of(element) if kind == IN_ARRAY or kind == IN_NEST else element.first
    return frame


cdef int expand(
    Expander* expander, const Context* active, Property property, Json* element, bint from_map
) except -1 nogil:
    """Steps 1 to 12."""
    cdef const Definition* definition = definition_in(expander.work, &property, active)
    cdef Frame* frame
    if element.kind == JSON_ARRAY:
        open_frame(expander, IN_ARRAY, active, property, element).from_map = from_map
    elif element.kind == JSON_OBJECT:
        frame = open_frame(expander, IN_OBJECT, active, property, element)
        frame.object = &frame.own
        frame.own.item = new_item(expander.work, NODE, element)
        enter_object(expander.processor, active, definition, element, from_map, &frame.scope)
    elif element.kind == JSON_NULL or property.keyword == AT_GRAPH:
        deliver(expander, single(NULL))
    else:
        if definition != NULL and definition.context != NULL:
            active = with_scoped(expander.processor, active, definition, OVERRIDES_PROTECTED)
            definition = definition_in(expander.work, &property, active)
        deliver(expander, single(expand_scalar(expander.processor, active, definition, element)))
    return 0


cdef int step_at_keyword(Expander* expander, Frame* frame, Json* value) except -1 nogil:
    """Step 13.4."""
    cdef Processor* processor = expander.processor
    cdef const Context* active = frame.scope.active
    cdef Keyword keyword = frame.name.keyword
    cdef Object* object = frame.object
    cdef Item* item = object.item
    cdef Items types
    if frame.property.keyword == AT_REVERSE:
        return refuse_key(processor, b"invalid reverse property map", value)
    if keyword > AT_VALUE:
        if processor.repairs:
            warn(processor, False, value, True, b"the keyword ", value.key, b" means nothing outside a context")
        elif object.stray == NULL:
            object.stray = value
        return 0
    if keyword == AT_NEST:
        open_frame(expander, IN_NEST, active, Property(NO_KEYWORD, value.key, frame.definition, active), value)
        expander.frame.object = object
        expander.frame.scope.for_types = frame.scope.for_types
        return 0
    if item.keywords & bit(keyword) and keyword != AT_TYPE and keyword != AT_INCLUDED:
        if keyword != AT_ID or keyword_of(value.key) != AT_ID:
            return refuse_key(processor, b"colliding keywords", value)
        refuse(processor, b"colliding keywords", item.value)  # "@id" counts for more than its alias

    if keyword == AT_ID:
        if value.kind != JSON_STRING:
            return refuse(processor, b"invalid @id value", value)
        set_id(processor, active, item, value, 0)
    elif keyword == AT_TYPE:
        expand_types(processor, frame.scope.for_types, value, &types)
        add_entry(expander.work, item, AT_TYPE, value, types)
        object.type = value
    elif keyword == AT_VALUE:
        object.value = value
    elif keyword == AT_LANGUAGE:
        if value.kind != JSON_STRING:
            return refuse(processor, b"invalid language-tagged string", value)
        object.language = value
    elif keyword == AT_DIRECTION:
        if not is_direction(value):
            return refuse(processor, b"invalid base direction", value)
    elif keyword == AT_INDEX:
        if value.kind != JSON_STRING:
            return refuse(processor, b"invalid @index value", value)
        item.tag = value.text
    elif keyword == AT_LIST or keyword == AT_SET:
        if keyword == AT_LIST and frame.property.keyword == AT_GRAPH and not processor.store.as_written:
            if processor.repairs:
                warn(processor, False, value, True, b"the list under ", value.key, b" is no property's value")
            return 0
        expand(expander, active, frame.property, value, False)
    elif keyword == AT_REVERSE and value.kind != JSON_OBJECT:
        return refuse(processor, b"invalid @reverse value", value)
    else:
        expand(expander, active, keyword_property(keyword), value, False)
    item.keywords |= bit(keyword)
    if object.stray == NULL and keyword in (AT_ID, AT_GRAPH, AT_INCLUDED, AT_REVERSE):
        object.stray = value
    return 0


cdef int step_in_object(Expander* expander, Frame* frame, Json* value) except -1 nogil:
    """Steps 13.1 to 13.9."""
    cdef Processor* processor = expander.processor
    cdef const Context* active = frame.scope.active
    cdef const Definition* definition = expand_key(processor, active, frame.element, value, &frame.name)
    cdef unsigned int container = container_of(definition) if value.kind == JSON_OBJECT else 0
    cdef Property property = Property(NO_KEYWORD, value.key, definition, active)
    cdef Result result = single(NULL)
    frame.definition = definition
    if value.flags & IS_REPEATED and processor.repairs:
        warn(processor, False, value, True, b"the key ", value.key, b" is repeated, and only its last value counts")
    if is_null(frame.name) or frame.name.keyword == AT_CONTEXT:
        return 0
    if frame.name.keyword != NO_KEYWORD:
        return step_at_keyword(expander, frame, value)
    if definition != NULL and definition.type.keyword == AT_JSON:
        result = single(new_item(expander.work, JSON_LITERAL, value))
        result.items.first.value = value
    elif container & bit(AT_LANGUAGE):
        expand_language_map(processor, active, value, &result.items)
        result.is_array = True
    elif container & (bit(AT_INDEX) | bit(AT_TYPE) | bit(AT_ID)):
        open_frame(expander, IN_INDEX_MAP, active, property, value)
        return 0
    else:
        return expand(expander, active, property, value, False)
    return deliver(expander, result)


cdef int step_in_index_map(Expander* expander, Frame* frame, Json* values) except -1 nogil:
    """Steps 13.8.3.1 to 13.8.3.6. The key of a type map is a type, so its context does not propagate."""
    cdef unsigned int container = frame.property.definition.container
    cdef const Context* context = frame.scope.active
    cdef const Definition* definition = NULL
    if container & (bit(AT_ID) | bit(AT_TYPE)) and context.previous != NULL:
        context = context.previous
    if container & bit(AT_TYPE):
        definition = definition_of(expander.work, context, values.key)
    if definition != NULL and definition.context != NULL:
        context = with_scoped(expander.processor, context, definition, DOES_NOT_PROPAGATE)
    return expand(expander, context, frame.property, values, True)


cdef int step_in_nest(Expander* expander, Frame* frame, Json* nested) except -1 nogil:
    """Step 14.2."""
    cdef const Context* active = frame.scope.active
    cdef const Definition* definition = frame.property.definition
    if nested.kind != JSON_OBJECT or has_value_key(expander.processor, active, nested):
        return refuse(expander.processor, b"invalid @nest value", nested)
    if definition != NULL and definition.context != NULL:
        active = with_scoped(expander.processor, active, definition, OVERRIDES_PROTECTED)
    open_frame(expander, IN_NESTED_OBJECT, active, frame.property, nested).object = frame.object
    expander.frame.scope.for_types = frame.scope.for_types
    return 0


cdef int step(Expander* expander, Frame* frame) except -1 nogil:
    cdef Json* value = frame.next
    visit(expander.work)
    frame.current = value
    frame.next = next_of(frame.element, value)
    if frame.kind == IN_ARRAY:
        return expand(expander, frame.scope.active, frame.property, value, frame.from_map)
    if frame.kind == IN_INDEX_MAP:
        return step_in_index_map(expander, frame, value)
    if frame.kind == IN_NEST:
        return step_in_nest(expander, frame, value)
    return step_in_object(expander, frame, value)


cdef int keep_nodes(Processor* processor, Items* items, const char* code) except -1 nogil:
    """Refuse each value and list."""
    cdef Item* following = items.first
    cdef Item* item
    items[0] = only(NULL)
    while following != NULL:
        visit(processor.work)
        item, following = following, following.next
        item.next = NULL
        if item.kind == NODE or item.kind == REFERENCE:
            extend(items, only(item))
        else:
            refuse(processor, code, item.source)
    return 0


cdef int add_reversed(Processor* processor, Item* item, const Item* reversed) except -1 nogil:
    """Steps 13.4.13.3 and 13.4.13.4."""
    cdef Entry* following = reversed.entries.first if reversed != NULL else NULL
    cdef Entry* entry
    while following != NULL:
        entry, following = following, following.next
        entry.next = NULL
        entry.is_reverse = not entry.is_reverse
        if entry.is_reverse:
            keep_nodes(processor, &entry.values, b"invalid reverse property value")
        link_entry(item, entry)
    return 0


cdef int add_property(Expander* expander, Frame* frame, Result result) except -1 nogil:
    """Steps 13.10 to 13.14."""
    cdef Processor* processor = expander.processor
    cdef unsigned int container = container_of(frame.definition)
    cdef Items items = result.items
    cdef Item* following = items.first
    cdef Item* item
    if items.first == NULL and not result.is_array:
        return 0
    if container & bit(AT_LIST) and (result.is_array or items.first.kind != LIST):
        items = only(list_of(processor, frame.current, items))
    if container & (bit(AT_GRAPH) | bit(AT_ID) | bit(AT_INDEX)) == bit(AT_GRAPH):
        items = only(NULL)
        while following != NULL:
            item, following = following, following.next
            item.next = NULL
            extend(&items, only(graph_of(processor, frame.current, item)))
    cdef Entry* entry = add_entry(expander.work, frame.object.item, NO_KEYWORD, frame.current, items)
    entry.iri = frame.name.iri if frame.name.iri.length else absent()
    if frame.definition != NULL and frame.definition.flags & IS_REVERSE_PROPERTY:
        entry.is_reverse = True
        keep_nodes(processor, &entry.values, b"invalid reverse property value")
    if frame.object.stray == NULL and entry.iri.data != NULL:
        frame.object.stray = frame.current
    return 0


cdef int deliver(Expander* expander, Result result) except -1 nogil:
    cdef Processor* processor = expander.processor
    cdef Frame* frame = expander.frame
    cdef Keyword keyword = frame.name.keyword
    if frame.kind == IN_ARRAY:
        if result.is_array and container_of(frame.property.definition) & bit(AT_LIST):
            result = single(list_of(processor, frame.current, result.items))
        extend(&frame.items, result.items)
    elif frame.kind == IN_INDEX_MAP:
        apply_index(processor, frame.scope.active, frame.property.definition, frame.current, &result.items)
        extend(&frame.items, result.items)
    elif keyword == NO_KEYWORD:
        add_property(expander, frame, result)
    elif keyword == AT_LIST or keyword == AT_SET:
        frame.object.members = result
    elif keyword == AT_REVERSE:
        add_reversed(processor, frame.object.item, result.items.first)
    else:
        if keyword == AT_INCLUDED:
            keep_nodes(processor, &result.items, b"invalid @included value")
        add_entry(expander.work, frame.object.item, keyword, frame.current, result.items)
    return 0


cdef const Item* last_type(const Item* item, size_t* count) noexcept nogil:
    """Return an item's last type, and count the keys that give types."""
    cdef const Entry* entry = item.entries.first
    cdef const Item* last = NULL
    while entry != NULL:
        if entry.keyword == AT_TYPE:
            last = entry.values.last
            count[0] += 1
        entry = entry.next
    return last


cdef Item* finish_value(Processor* processor, const Object* object) except <Item*>1 nogil:
    """Steps 13.4.7 and 15. When repairing, the value is kept without whatever does not belong with it."""
    cdef Item* item = object.item
    cdef size_t type_keys = 0
    cdef const Item* type = last_type(item, &type_keys)
    cdef bint is_json = type != NULL and type.keywords == bit(AT_JSON)
    if not is_json and object.value.kind != JSON_NULL and not is_scalar(object.value):
        refuse(processor, b"invalid value object value", object.value)
        return NULL
    if object.stray != NULL or item.keywords & (bit(AT_LIST) | bit(AT_SET)):
        refuse_key(processor, b"invalid value object", object.stray if object.stray != NULL else object.value)
    if object.type != NULL and item.keywords & (bit(AT_LANGUAGE) | bit(AT_DIRECTION)):
        refuse_key(processor, b"invalid value object", object.type)
        type = type if is_json else NULL
    item.kind = JSON_LITERAL if is_json else VALUE
    item.value = object.value
    item.iri = item.tag = absent()
    if object.value.kind == JSON_NULL and not is_json:
        return NULL
    if object.language != NULL and object.value.kind != JSON_STRING:
        refuse(processor, b"invalid language-tagged value", object.value)
    elif object.language != NULL:
        item.tag = object.language.text
    elif object.type != NULL and (object.type.kind == JSON_ARRAY or type_keys > 1):
        refuse(processor, b"invalid typed value", object.type)
    elif type != NULL and is_iri(type.iri):
        item.iri = type.iri
    elif type != NULL and not is_json:
        refuse(processor, b"invalid typed value", object.type)
    return item


cdef int finish_object(Processor* processor, const Frame* frame, Result* out) except -1 nogil:
    """Steps 15 to 19."""
    cdef const Object* object = frame.object
    cdef Item* item = object.item
    cdef unsigned int keywords = item.keywords & ~bit(AT_INDEX)
    cdef bint is_free = frame.property.keyword == AT_GRAPH
    out[0] = single(item)
    if object.value != NULL:
        item = finish_value(processor, object)
        out[0] = single(NULL if is_free else item)
    elif keywords & (bit(AT_LIST) | bit(AT_SET)):
        if object.stray != NULL or keywords not in (bit(AT_LIST), bit(AT_SET)):
            refuse(processor, b"invalid set or list object", object.stray if object.stray != NULL else item.source)
        out[0] = object.members
        if keywords & bit(AT_LIST) and not is_free:
            out[0] = single(list_of(processor, item.source, object.members.items))
    elif item.entries.first == NULL:
        if item.keywords == bit(AT_LANGUAGE):
            out[0] = single(NULL)
        elif is_free and item.keywords & ~bit(AT_ID) == 0 and not processor.store.as_written:
            out[0] = single(NULL)
    return 0


cdef int close_frame(Expander* expander, Frame* frame) except -1 nogil:
    cdef Result result = Result(frame.items, True)
    if frame.kind == IN_OBJECT:
        finish_object(expander.processor, frame, &result)
    expander.frame = frame.outer
    frame.outer, expander.spare = expander.spare, frame
    return deliver(expander, result) if frame.kind != IN_NEST and frame.kind != IN_NESTED_OBJECT else 0


cdef int expand_document(Processor* processor, const Context* initial, Json* document, Items* out) except -1 nogil:
    """Set `out` to the expanded form of a document. It means nothing if the block has failed."""
    cdef Expander expander = Expander(processor, processor.work, NULL, NULL)
    cdef Frame* outside = open_frame(&expander, IN_ARRAY, initial, keyword_property(AT_GRAPH), document)
    while processor.code == NULL and (expander.frame != outside or outside.next != NULL):
        if expander.frame.next != NULL:
            step(&expander, expander.frame)
        else:
            close_frame(&expander, expander.frame)
    out[0] = outside.items
    cdef const Item* item = out.first
    # An object that has nothing but @graph is the default graph: section 9.1, `expand`, step 8.
    if document.kind == JSON_OBJECT and item != NULL and item.source == document and item.keywords == bit(AT_GRAPH):
        if item.entries.first == item.entries.last:
            out[0] = item.entries.first.values
    return 0
