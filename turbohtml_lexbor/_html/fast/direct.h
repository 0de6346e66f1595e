/*
 * Direct construction: the steps of the HTML Standard's tree construction that only append a node to the current
 * one, or close that. They take all but a few in a hundred of a page's tokens. Each th_direct_ function returns false,
 * having changed nothing, where lexbor has to decide. The usual steps are inline here, and direct.c has the others.
 *
 * Why it is safe: it works on lexbor's own tree, lists, insertion modes and tokenizer, and leaves them as lexbor would.
 * Where the Standard searches the open elements, we read the current node's context: bits that tell what such a search
 * could find. A bit that is set without need only sends a token to lexbor, after which all contexts are found afresh.
 *
 * The nodes differ from lexbor's in two ways. An element is only as large as the part that lexbor will read. A text
 * node points into the page, so its name hides it from lexbor, which would append to it; th_fast_end joins such nodes.
 */
#ifndef TH_DIRECT_H
#define TH_DIRECT_H

#include "lexbor/dom/interfaces/character_data.h"
#include "_html/fast/fast.h"

/* An open element's context. Until the parse ends it is in `user`, above the flags of page.pxd. */
enum {
    /* These describe the element itself. */
    TH_NOT_IN_BODY = 1 << 10, /* its children need more than the "in body" rules, or formatting to be reconstructed */
    TH_SPECIAL_END = 1 << 11, /* its end tag does more than close it */
    TH_BARE = 1 << 12,        /* it is an active formatting element that lacks lexbor's kind of attributes so far */
    TH_IS_HEADING = 1 << 13,

    /* These pass to its descendants. */
    TH_ANYWHERE = 1 << 14, /* is always set */
    TH_FRAMESET_OK = 1 << 15,
    TH_IN_P = 1 << 16,
    TH_IN_ITEM = 1 << 17, /* in an <li>, <dd> or <dt>, with no list between */
    TH_IN_BUTTON = 1 << 18,
    TH_IN_SELECT = 1 << 19,
    TH_IN_A = 1 << 20,
    TH_IN_B = 1 << 21,
    TH_IN_I = 1 << 22,
    TH_IN_EM = 1 << 23,
    TH_IN_STRONG = 1 << 24,
    TH_IN_FONT = 1 << 25,
    TH_IN_OTHER_FORMATTING = 1 << 26,
    TH_INHERITED = (1 << 27) - TH_ANYWHERE
};

#define th_context_of(node) ((uintptr_t) (node)->user)

/* What an HTML tag does in the "in body" mode. All zero is "any other start tag" and "any other end tag". */
typedef struct {
    uint32_t conflicts;    /* the contexts in which its start tag does more than insert an element */
    uint32_t sets, clears; /* in the context of its element. It sets TH_BARE if it is a formatting element. */
    uint32_t is_void;
} th_rule;

extern const th_rule th_rules[LXB_TAG__LAST_ENTRY + 1];

/* direct.c */
bool th_direct_other_start(th_fast *fast, const th_tag *tag);
bool th_direct_other_end(th_fast *fast, lxb_tag_id_t tag);
bool th_takes_text_directly(const th_fast *fast, th_text text, bool is_comment);
void th_find_contexts(th_fast *fast);

TH_INLINE const th_rule *
th_rule_of(lxb_tag_id_t tag)
{
    return &th_rules[tag < LXB_TAG__LAST_ENTRY ? tag : LXB_TAG__LAST_ENTRY];
}

TH_INLINE uintptr_t
th_context_within(uintptr_t outer, const th_rule *rule)
{
    return (outer & TH_INHERITED & ~(uintptr_t) rule->clears) | rule->sets;
}

TH_INLINE bool
th_is_space(uint8_t c)
{
    return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f');
}

TH_INLINE void
th_push(lexbor_array_t *array, void *item)
{
    if (TH_LIKELY(array->length < array->size)) {
        array->list[array->length++] = item;
    }
    else {
        lexbor_array_push(array, item);
    }
}

TH_INLINE lxb_dom_node_t *
th_last_open(const th_fast *fast)
{
    return fast->open.list[fast->open.length - 1];
}

TH_INLINE void
th_close_current(th_fast *fast)
{
    fast->open.length--;
    fast->current = th_last_open(fast);
}

TH_INLINE lxb_dom_node_t *
th_append_node(th_fast *fast, lxb_dom_node_t *parent, size_t size, lxb_dom_node_type_t type, lxb_tag_id_t tag)
{
    lxb_dom_node_t *node = th_take_alone(&fast->nodes, size), *last = parent->last_child;

    node->event_target.events = NULL;
    node->local_name = tag;
    node->prefix = 0;
    node->ns = LXB_NS_HTML;
    node->owner_document = parent->owner_document;
    node->next = node->first_child = node->last_child = NULL;
    node->prev = last;
    node->parent = parent;
    node->user = NULL;
    node->type = type;
    *(last != NULL ? &last->next : &parent->first_child) = parent->last_child = node;
    return node;
}

/* Fill the part of an lxb_dom_element_t that follows its node. */
TH_INLINE void
th_clear_element_part(lxb_dom_node_t *element)
{
    memset(element + 1, 0, sizeof(lxb_dom_element_t) - sizeof(lxb_dom_node_t));
}

/* Give an element the attributes, flags and source position of its start tag. */
TH_INLINE void
th_apply_tag(lxb_dom_node_t *element, const th_tag *tag, uintptr_t context)
{
    element->event_target.events = tag->attrs;
    element->prefix = (uintptr_t) tag->start;
    element->user = (void *) (tag->flags | context);
}

/* Append an element to the current node, and make it the current node unless it is void. */
TH_INLINE lxb_dom_node_t *
th_insert_element(th_fast *fast, const th_tag *tag, const th_rule *rule, size_t size)
{
    lxb_dom_node_t *parent = fast->current;
    lxb_dom_node_t *element = th_append_node(fast, parent, size, LXB_DOM_NODE_TYPE_ELEMENT, tag->id);
    size_t is_void = rule->is_void;

    th_apply_tag(element, tag, th_context_within(th_context_of(parent), rule));
    th_push(&fast->elements, element);
    th_push(&fast->open, element);
    fast->open.length -= is_void;
    fast->current = is_void ? parent : element;
    return element;
}

/* Return text that lasts as long as the tree. Text that is in the page stays there. */
TH_INLINE const uint8_t *
th_keep(th_fast *fast, th_text text)
{
    if ((uintptr_t) text.data - (uintptr_t) fast->start < (uintptr_t) (fast->end - fast->start)) {
        return text.data;
    }
    return text.length ? memcpy(th_take_alone(&fast->text, text.length), text.data, text.length) : fast->start;
}

/* `text` must last as long as the tree. */
TH_INLINE void
th_append_text(th_fast *fast, lxb_dom_node_t *parent, th_text text, bool is_comment)
{
    lxb_dom_node_t *node = th_append_node(fast, parent, sizeof(lxb_dom_character_data_t),
                                          is_comment ? LXB_DOM_NODE_TYPE_COMMENT : LXB_DOM_NODE_TYPE_TEXT,
                                          is_comment ? LXB_TAG__EM_COMMENT : LXB_TAG__UNDEF);

    lxb_dom_interface_character_data(node)->data = (lexbor_str_t) {(uint8_t *) text.data, text.length};
    if (!is_comment && !TH_LIKELY((node->prev != NULL ? node->prev : parent)->type != LXB_DOM_NODE_TYPE_TEXT)) {
        lexbor_array_push(&fast->unsettled, node);
    }
}

/* The text has no NUL, and is not empty unless it is a comment's. */
TH_INLINE bool
th_direct_text(th_fast *fast, th_text text, bool is_comment, bool is_in_page)
{
    if (!TH_LIKELY((th_context_of(fast->current) & (TH_NOT_IN_BODY | TH_FRAMESET_OK)) == 0)
        && !th_takes_text_directly(fast, text, is_comment))
    {
        return false;
    }
    th_append_text(fast, fast->current, (th_text) {is_in_page ? text.data : th_keep(fast, text), text.length},
                   is_comment);
    return true;
}

TH_INLINE bool
th_direct_start(th_fast *fast, const th_tag *tag)
{
    const th_rule *rule = th_rule_of(tag->id);
    size_t is_formatting = (rule->sets & TH_BARE) != 0;

    /* `<div/>` is for parser.pyx, which honours the slash in XHTML. */
    if (!TH_LIKELY((th_context_of(fast->current) & (rule->conflicts | TH_NOT_IN_BODY)) == 0)
        || (tag->type && !rule->is_void))
    {
        return false;
    }
    th_push(&fast->active,
            th_insert_element(fast, tag, rule, is_formatting ? sizeof(lxb_dom_element_t) : sizeof(lxb_dom_node_t)));
    fast->active.length -= !is_formatting;
    return true;
}

TH_INLINE bool
th_direct_end(th_fast *fast, lxb_tag_id_t tag)
{
    uintptr_t context = th_context_of(fast->current);

    if (!TH_LIKELY(fast->current->local_name == tag && (context & (TH_NOT_IN_BODY | TH_SPECIAL_END)) == 0)) {
        return false;
    }
    fast->active.length -= (context & TH_BARE) != 0; /* of which it is the last, since lexbor has not seen it */
    th_close_current(fast);
    return true;
}

#endif
