/*
 * Direct construction: the steps of the HTML Standard's tree construction that only append a node to the current
 * one, or close that. They are nine in ten of a page's tokens. Each function returns false, having changed nothing,
 * where lexbor has to decide.
 *
 * Why it is safe: it works on lexbor's own tree and lists, and leaves them as lexbor would. After each token that
 * lexbor takes, th_after_token finds the place. TH_IN_BODY means the "in body" or "in cell" mode with no formatting
 * element to reconstruct, and no step here can end that.
 *
 * The nodes differ from lexbor's in two ways. An element is only as large as the part that lexbor will read. A text
 * node points into the page, so its name hides it from lexbor, which would append to it; th_fast_end joins such nodes.
 */
#ifndef TH_DIRECT_H
#define TH_DIRECT_H

#include "lexbor/dom/interfaces/character_data.h"
#include "lexbor/html/tree/active_formatting.h"
#include "_html/fast/fast.h"

/* A tag's rules in the "in body" mode. */
enum {
    TH_ORDINARY,   /* "any other start tag" and "any other end tag" */
    TH_BLOCK,      /* closes a <p> */
    TH_HEADING,    /* closes a <p>, or a heading */
    TH_ITEM,       /* closes a <p>, or an earlier item */
    TH_FORMATTING,
    TH_VOID,       /* rules out a frameset */
    TH_QUIET_VOID,
    TH_HEAD_VOID,  /* the same in the "in head" mode */
    TH_PLAIN_END,  /* only the start tag has rules of its own */
    TH_SPECIAL
};

extern const uint8_t th_rules[LXB_TAG__LAST_ENTRY];

enum { TH_MOST_FORMATTING = 16 }; /* a longer list of active formatting elements is for lexbor to search */

TH_INLINE int
th_rule_of(lxb_tag_id_t tag)
{
    return tag < LXB_TAG__LAST_ENTRY ? th_rules[tag] : TH_ORDINARY;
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
th_current_node(const th_fast *fast)
{
    return fast->tree->open_elements->list[fast->tree->open_elements->length - 1];
}

/* Whether children simply go into this element, by the rules for HTML. */
TH_INLINE bool
th_is_plain_parent(const lxb_dom_node_t *node)
{
    return node->ns == LXB_NS_HTML && node->local_name != LXB_TAG_TEMPLATE;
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

TH_INLINE void
th_dress(lxb_dom_node_t *element, const th_tag *tag)
{
    element->event_target.events = tag->attrs;
    element->prefix = (uintptr_t) tag->start;
    element->user = (void *) tag->flags;
}

/* Text that is in the page stays there. */
TH_INLINE const uint8_t *
th_keep(th_fast *fast, th_text text)
{
    if (TH_LIKELY((uintptr_t) text.data - (uintptr_t) fast->start < (uintptr_t) (fast->end - fast->start))) {
        return text.data;
    }
    return text.length ? memcpy(th_take_alone(&fast->text, text.length), text.data, text.length) : fast->start;
}

TH_INLINE void
th_append_text(th_fast *fast, lxb_dom_node_t *parent, th_text text, bool is_comment)
{
    lxb_dom_node_t *node = th_append_node(fast, parent, sizeof(lxb_dom_character_data_t),
                                          is_comment ? LXB_DOM_NODE_TYPE_COMMENT : LXB_DOM_NODE_TYPE_TEXT,
                                          is_comment ? LXB_TAG__EM_COMMENT : LXB_TAG__UNDEF);

    lxb_dom_interface_character_data(node)->data = (lexbor_str_t) {(uint8_t *) th_keep(fast, text), text.length};
    if (!is_comment && !TH_LIKELY((node->prev != NULL ? node->prev : parent)->type != LXB_DOM_NODE_TYPE_TEXT)) {
        lexbor_array_push(&fast->unsettled, node);
    }
}

TH_INLINE bool
th_is_blank(th_text text)
{
    while (text.length && th_is_space(text.data[text.length - 1])) {
        text.length--;
    }
    return text.length == 0;
}

/* The text is not empty, unless it is a comment's, and has no NUL. */
TH_INLINE bool
th_direct_text(th_fast *fast, th_text text, bool is_comment)
{
    if (fast->place == TH_ELSEWHERE || !th_is_plain_parent(th_current_node(fast))) {
        return false;
    }
    if (!TH_LIKELY(fast->place == TH_IN_BODY && !fast->tree->frameset_ok) && fast->place != TH_IN_TEXT && !is_comment
        && !th_is_blank(text))
    {
        return false;
    }
    th_append_text(fast, th_current_node(fast), text, is_comment);
    return true;
}

/* Neither the adoption agency, for a second <a>, nor the Noah's Ark clause, for a fourth of anything, applies. */
TH_INLINE bool
th_is_simple_formatting(const th_fast *fast, lxb_tag_id_t tag)
{
    const lexbor_array_t *active = fast->tree->active_formatting;
    size_t same = 0;

    if (active->length > TH_MOST_FORMATTING) {
        return false;
    }
    for (size_t i = 0; i < active->length; i++) {
        same += ((lxb_dom_node_t *) active->list[i])->local_name == tag;
    }
    return same < (tag == LXB_TAG_A ? 1 : 3);
}

TH_INLINE bool
th_direct_start(th_fast *fast, const th_tag *tag)
{
    lxb_html_tree_t *tree = fast->tree;
    lxb_dom_node_t *parent, *element;
    int rule = th_rule_of(tag->id);
    bool is_void = rule == TH_VOID || rule == TH_QUIET_VOID || rule == TH_HEAD_VOID;

    if (!TH_LIKELY(fast->place == TH_IN_BODY) && !(fast->place == TH_IN_HEAD && rule == TH_HEAD_VOID)) {
        return false;
    }
    parent = th_current_node(fast);
    /* `<div/>` is for parser.pyx, which honours the slash in XHTML. */
    if (!th_is_plain_parent(parent) || rule >= TH_PLAIN_END || (tag->type && !is_void)) {
        return false;
    }
    if (rule == TH_FORMATTING) {
        if (!th_is_simple_formatting(fast, tag->id)) {
            return false;
        }
        element = th_append_node(fast, parent, sizeof(lxb_dom_element_t), LXB_DOM_NODE_TYPE_ELEMENT, tag->id);
        memset(element + 1, 0, sizeof(lxb_dom_element_t) - sizeof(lxb_dom_node_t));
        th_push(tree->active_formatting, element);
        fast->bare_formatting++;
    }
    else {
        if ((fast->open_paragraphs && rule >= TH_BLOCK && rule <= TH_ITEM)
            || (rule == TH_HEADING && th_rule_of(parent->local_name) == TH_HEADING)
            || (rule == TH_ITEM && parent->local_name != LXB_TAG_UL && parent->local_name != LXB_TAG_OL
                && parent->local_name != LXB_TAG_DL))
        {
            return false;
        }
        element = th_append_node(fast, parent, sizeof(lxb_dom_node_t), LXB_DOM_NODE_TYPE_ELEMENT, tag->id);
        tree->frameset_ok &= (rule != TH_ITEM) & (rule != TH_VOID);
        fast->open_paragraphs += tag->id == LXB_TAG_P;
    }
    th_dress(element, tag);
    th_push(tree->open_elements, element);
    tree->open_elements->length -= is_void;
    return true;
}

TH_INLINE bool
th_direct_end(th_fast *fast, lxb_tag_id_t tag)
{
    lexbor_array_t *active = fast->tree->active_formatting;
    lxb_dom_node_t *current;
    int rule = th_rule_of(tag);

    if (fast->place != TH_IN_BODY) {
        return false;
    }
    current = th_current_node(fast);
    if (current->local_name != tag || current->ns != LXB_NS_HTML || rule == TH_SPECIAL) {
        return false;
    }
    if (rule == TH_FORMATTING) {
        if (active->length == 0 || active->list[active->length - 1] != current) {
            return false;
        }
        active->length--;
        fast->bare_formatting -= fast->bare_formatting > 0;
    }
    fast->open_paragraphs -= tag == LXB_TAG_P;
    fast->tree->open_elements->length--;
    return true;
}

#endif
