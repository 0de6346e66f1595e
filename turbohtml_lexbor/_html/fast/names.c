/*
 * Tag and attribute names. The usual ones are made once and shared. Any other is entered in lexbor's tables, which
 * decide when two are the same and count them for the limit.
 */
#include "_html/fast/names.h"

/* Exported by lexbor, but not in its headers. */
lxb_dom_attr_data_t *lxb_dom_attr_local_name_append(lexbor_hash_t *hash, const lxb_char_t *name, size_t length);
const lxb_tag_data_t *lxb_tag_append_lower(lexbor_hash_t *hash, const lxb_char_t *name, size_t length);

enum { MOST_SHARED = TH_NAME_SLOTS / 2, LONGEST_SHARED = 32 };

/* After so many look-ups parser.pyx sees the next token, as it always does the last. Seeing each costs 3% more. */
enum { MOST_UNCHARGED = 64 };

/* Open addressing. A page's cache starts as a copy of `slots`. */
typedef struct {
    th_name *slots[TH_NAME_SLOTS];
    th_name names[MOST_SHARED];
    size_t count;
} shared_t;

static shared_t tags, attributes;
static th_name vacant;

th_name th_class_name;

static void
spell(uint64_t spelling[2], const uint8_t *written, size_t length)
{
    uint8_t padded[16] = {0};

    if (length < 16) {
        written = memcpy(padded, written, length);
    }
    spelling[0] = th_word(written);
    spelling[1] = th_word(written + 8);
}

static bool
is_spelled(const th_name *name, const uint64_t spelling[2], const uint8_t *written, size_t length)
{
    return ((name->spelling[0] ^ spelling[0]) | (name->spelling[1] ^ spelling[1]) | (name->length ^ length)) == 0
           && (TH_LIKELY(length <= 16) || memcmp(name->written + 16, written + 16, length - 16) == 0);
}

static th_name **
probe(shared_t *shared, const uint8_t *text, size_t length)
{
    uint64_t spelling[2];
    size_t slot;

    spell(spelling, text, length);
    slot = th_slot_of(spelling[0], spelling[1]);
    while (shared->slots[slot] != &vacant && !is_spelled(shared->slots[slot], spelling, text, length)) {
        slot = (slot + 1) % TH_NAME_SLOTS;
    }
    return &shared->slots[slot];
}

static uint64_t
bit_for(uintptr_t id)
{
    return (uint64_t) 1 << (id * 0x9E3779B97F4A7C15ULL >> 58);
}

/* There is room for all of lexbor's tags. One that did not fit would only be slower to find. */
static th_name *
share(shared_t *shared, const uint8_t *text, size_t length)
{
    static th_name unused;
    th_name *name = &shared->names[shared->count];

    for (size_t slot = 0; shared->count == 0 && slot < TH_NAME_SLOTS; slot++) {
        shared->slots[slot] = &vacant;
    }
    if (shared->count == MOST_SHARED || *probe(shared, text, length) != &vacant) {
        return &unused;
    }
    *name = (th_name) {.length = length, .is_shared = true, .written = text, .text = text};
    spell(name->spelling, text, length);
    shared->count++;
    return *probe(shared, text, length) = name;
}

void
th_share_tags(void)
{
    for (lxb_tag_id_t id = LXB_TAG__BEGIN; id < LXB_TAG__LAST_ENTRY; id++) {
        size_t length;
        const uint8_t *text = lxb_tag_name_by_id(id, &length);

        share(&tags, text, length)->id = id;
    }
}

void
th_share_attribute(const uint8_t *text, size_t length, uint8_t code, uint16_t flags)
{
    th_name *name = share(&attributes, text, length);

    name->id = (uintptr_t) name;
    name->bit = (uint64_t) 1 << attributes.count % 64;
    name->code = code;
    name->field = code == TH_CLASS ? TH_CLASS_FIELD : code == TH_ID ? TH_ID_FIELD : TH_NO_FIELD;
    name->flags = flags;
    name->in_svg = memchr(text, ':', length) == NULL ? name : NULL; /* none of them has capitals there */
    if (code == TH_CLASS) {
        th_class_name = *name;
        name->flags = TH_MAY_BE_MICROFORMAT;
    }
}

void
th_fill_caches(th_fast *fast)
{
    memcpy(fast->tag_cache, tags.slots, sizeof(tags.slots));
    memcpy(fast->attribute_cache, attributes.slots, sizeof(attributes.slots));
}

static const th_name *
learn_name(th_fast *fast, th_name **slot, const th_name *wanted, bool is_tag)
{
    lxb_html_tokenizer_t *tkz = fast->tree->tkz_ref;
    th_name *known = &vacant, *name;
    uint8_t lower[LONGEST_SHARED];

    if (wanted->length <= LONGEST_SHARED) {
        for (size_t i = 0; i < wanted->length; i++) {
            lower[i] = wanted->written[i] | ((unsigned) (wanted->written[i] - 'A') < 26) << 5;
        }
        known = *probe(is_tag ? &tags : &attributes, lower, wanted->length);
        if (is_spelled(known, wanted->spelling, wanted->written, wanted->length)) {
            return *slot = known;
        }
    }
    name = th_take_alone(&fast->nodes, sizeof(th_name));
    *name = *known;
    memcpy(name->spelling, wanted->spelling, sizeof(name->spelling));
    name->length = wanted->length;
    name->written = wanted->written;
    name->is_shared = false;
    if (known == &vacant) {
        fast->look_ups += th_look_up_cost(name->length);
        if (fast->look_ups > MOST_UNCHARGED) {
            fast->next_check = 0;
        }
        if (is_tag) {
            name->id = lxb_tag_append_lower(tkz->tags, name->written, name->length)->tag_id;
        }
        else {
            const lxb_dom_attr_data_t *data = lxb_dom_attr_local_name_append(tkz->attrs, name->written, name->length);

            name->id = data->attr_id;
            name->bit = bit_for(name->id);
            name->code = TH_OTHER_NAME;
            name->text = lexbor_hash_entry_str(&data->entry);
        }
    }
    return *slot = name;
}

const th_name *
th_find_other_name(th_fast *fast, const uint8_t *written, size_t length, bool is_tag)
{
    th_name wanted = {.length = length, .written = written}, **slot;

    spell(wanted.spelling, written, length);
    slot = is_tag ? fast->tag_cache : fast->attribute_cache;
    slot += th_slot_of(wanted.spelling[0], wanted.spelling[1] + (length > 16 ? 3 * th_word(written + length - 8) : 0));
    return is_spelled(*slot, wanted.spelling, written, length) ? *slot : learn_name(fast, slot, &wanted, is_tag);
}

const lxb_dom_attr_data_t *
th_lexbor_name(th_fast *fast, const th_name *name)
{
    lexbor_hash_t *table = fast->tree->tkz_ref->attrs;
    bool is_ours = name->id - (uintptr_t) attributes.names < sizeof(attributes.names);

    fast->look_ups += is_ours;
    return is_ours ? lxb_dom_attr_local_name_append(table, name->text, name->length)
                   : lxb_dom_attr_data_by_id(table, name->id);
}

/* This searches none of lexbor's tables, since it is no longer charged for. */
const th_name *
th_name_of(th_fast *fast, const lxb_dom_attr_t *attr)
{
    size_t length, local_length;
    const uint8_t *text = lxb_dom_attr_qualified_name(attr, &length);
    th_name *known = *probe(&attributes, text, length), *name;

    if (known != &vacant && attr->qualified_name == 0) {
        return known;
    }
    lxb_dom_attr_local_name(attr, &local_length);
    name = th_take_alone(&fast->nodes, sizeof(th_name));
    *name = (th_name) {.length = length, .text = text, .prefix = (uint8_t) (length - local_length),
                       .flags = known->flags, .field = known->field,
                       .code = known != &vacant ? known->code : TH_OTHER_NAME};
    return name;
}

/* lexbor adjusts an attribute that is made for the purpose. */
const th_name *
th_foreign_name(th_fast *fast, const th_name *name, lxb_ns_id_t ns)
{
    lxb_dom_attr_t attr;
    const th_name *adjusted;

    if (ns == LXB_NS_SVG && name->in_svg != NULL) {
        return name->in_svg;
    }
    fast->look_ups += 2;
    memset(&attr, 0, sizeof(attr));
    attr.node.owner_document = &fast->tree->document->dom_document;
    attr.node.local_name = th_lexbor_name(fast, name)->attr_id;
    if (ns == LXB_NS_SVG) {
        lxb_html_tree_adjust_attributes_svg(fast->tree, &attr, NULL);
    }
    else {
        lxb_html_tree_adjust_attributes_mathml(fast->tree, &attr, NULL);
    }
    adjusted = attr.qualified_name == 0 ? name : th_name_of(fast, &attr);
    if (ns == LXB_NS_SVG && !name->is_shared) {
        ((th_name *) name)->in_svg = (th_name *) adjusted;
    }
    return adjusted;
}
