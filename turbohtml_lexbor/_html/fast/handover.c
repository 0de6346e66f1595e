/*
 * Where the fast tokenizer and the direct construction meet lexbor.
 *
 * lexbor takes most tags without their attributes, which go on the element afterwards as an array. It gets its own
 * kind only where tree construction reads them, and th_fast_end makes arrays of those. On the plain path that is all
 * of them.
 */
#include "lexbor/html/interfaces/template_element.h"
#include "lexbor/html/tokenizer/state.h"
#include "lexbor/html/tokenizer/state_rawtext.h"
#include "lexbor/html/tokenizer/state_script.h"
#include "_html/fast/direct.h"
#include "_html/fast/names.h"

enum { POOL_SIZE = 16000 };

void
th_refill(th_pool *pool, size_t size)
{
    pool->room = size > POOL_SIZE ? size : POOL_SIZE;
    pool->at = lexbor_malloc(pool->room);
}

/*
 * Whether a new element may be anywhere but at the end of the tree, or shows that others are being moved. The adoption
 * agency moves nothing without making a copy of a formatting element. On the 94% of real pages where neither happens,
 * the list of new elements saves a walk of the tree, which gains 6% for all formats.
 */
static bool
may_reorder(const th_fast *fast, lxb_tag_id_t tag)
{
    bool is_copy = tag != fast->start_tag || fast->made != NULL;

    return fast->tree->foster_parenting || tag == LXB_TAG_TEMPLATE || tag == LXB_TAG_FRAMESET
           || (is_copy && (th_rule_of(tag)->sets & TH_BARE));
}

static void *
create_node(lxb_dom_document_t *document, lxb_tag_id_t tag, lxb_ns_id_t ns)
{
    th_fast *fast = document->user;
    lxb_dom_node_t *node = lxb_html_interface_create(lxb_html_interface_document(document), tag, ns);

    if (node->type == LXB_DOM_NODE_TYPE_ELEMENT) {
        fast->is_reordered |= may_reorder(fast, tag);
        fast->made = node;
        th_push(&fast->elements, node);
    }
    th_push(&fast->unsettled, node);
    return node;
}

/* Put a fast state in the place of the one that lexbor is about to enter. */
void
th_resume(th_fast *fast)
{
    lxb_html_tokenizer_t *tkz = fast->tree->tkz_ref;

    if (tkz->state == lxb_html_tokenizer_state_data_before) {
        tkz->state = fast->kernels->state_data;
    }
    else if (tkz->state == lxb_html_tokenizer_state_script_data_before
             || (tkz->state == lxb_html_tokenizer_state_rawtext_before && tkz->tmp_tag_id == LXB_TAG_STYLE))
    {
        tkz->state = fast->kernels->state_raw;
    }
}

void
th_fast_begin(th_fast *fast, lxb_html_tree_t *tree)
{
    fast->tree = tree;
    tree->document->dom_document.user = fast;
    tree->document->dom_document.create_interface = create_node;
    tree->parse_errors = tree->tkz_ref->parse_errors = NULL;
    fast->open = *tree->open_elements;
    fast->active = *tree->active_formatting;
    tree->open_elements = &fast->open;
    tree->active_formatting = &fast->active;
    lexbor_array_init(&fast->elements, 256);
    lexbor_array_init(&fast->unsettled, 64);
    th_find_contexts(fast);
    th_fill_caches(fast);
    if (fast->kernels != NULL) {
        for (fast->last_gt = fast->end; fast->last_gt > fast->start && fast->last_gt[-1] != '>';) {
            fast->last_gt--;
        }
        th_resume(fast);
    }
}

/* Give a token the attributes of an array. lexbor reads those of <input> and <annotation-xml> as C strings. */
static void
add_lexbor_attributes(th_fast *fast, const th_attrs *attrs, lxb_html_token_t *token, lxb_html_token_attr_t *room)
{
    bool needs_terminator = token->tag_id == LXB_TAG_INPUT || token->tag_id == LXB_TAG_ANNOTATION_XML;

    token->attr_first = room;
    for (const th_attr *attr = attrs->all; attr->name != NULL; attr++, room++) {
        *room = (lxb_html_token_attr_t) {.name = th_lexbor_name(fast, attr->name), .value_begin = attr->value,
                                         .value = (uint8_t *) attr->value, .value_size = attr->length,
                                         .next = attr[1].name != NULL ? room + 1 : NULL};
        if (needs_terminator && attr->value != NULL) {
            room->value = memcpy(th_take_alone(&fast->text, attr->length + 1), attr->value, attr->length);
            room->value[attr->length] = 0;
        }
        token->attr_last = room;
    }
}

/* lexbor may compare the active formatting elements, or copy them, so they need its attributes. */
void
th_before_token(th_fast *fast, const lxb_html_token_t *next)
{
    lxb_html_token_attr_t room[TH_MOST_ATTRIBUTES];

    for (size_t i = fast->active.length; i-- > 0;) {
        lxb_dom_node_t *element = fast->active.list[i];

        if (!(th_context_of(element) & TH_BARE)) {
            break;
        }
        element->user = (void *) (th_context_of(element) ^ TH_BARE);
        th_clear_element_part(element);
        if (th_attrs_of(element) != NULL) {
            lxb_html_token_t token = {.tag_id = element->local_name};

            add_lexbor_attributes(fast, th_attrs_of(element), &token, room);
            lxb_html_tree_append_attributes(fast->tree, lxb_dom_interface_element(element), &token, LXB_NS_HTML);
        }
    }
    fast->start_tag = next->type & LXB_HTML_TOKEN_TYPE_CLOSE ? LXB_TAG__UNDEF : next->tag_id;
    fast->made = NULL;
}

void
th_after_token(th_fast *fast, const lxb_html_token_t *token)
{
    lxb_dom_node_t *made = fast->made;

    if (made != NULL && made->local_name == token->tag_id && fast->start_tag != LXB_TAG__UNDEF) {
        if (fast->pending == NULL) {
            made->prefix = (uintptr_t) (token->begin - 1);
        }
        else {
            th_apply_tag(made, fast->pending, 0);
            if (made->ns != LXB_NS_HTML && fast->pending->attrs != NULL) {
                for (th_attr *attr = fast->pending->attrs->all; attr->name != NULL; attr++) {
                    attr->name = th_foreign_name(fast, attr->name, made->ns);
                }
            }
        }
    }
    if (fast->kernels != NULL) {
        th_find_contexts(fast);
        th_resume(fast);
    }
}

static void
emit(th_fast *fast)
{
    lxb_html_tokenizer_t *tkz = fast->tree->tkz_ref;

    tkz->callback_token_done(tkz, tkz->token, fast);
    lxb_html_token_clean(tkz->token);
    tkz->pos = tkz->start;
}

static bool
lexbor_reads_attributes(const th_fast *fast, lxb_tag_id_t tag)
{
    if (tag == LXB_TAG_INPUT) { /* for type=hidden, which matters in a table and while a frameset may yet come */
        return th_context_of(fast->current) & (TH_NOT_IN_BODY | TH_FRAMESET_OK);
    }
    return (th_rule_of(tag)->sets & TH_BARE) || tag == LXB_TAG_HTML || tag == LXB_TAG_BODY
           || tag == LXB_TAG_ANNOTATION_XML;
}

void
th_hand_over_tag(th_fast *fast, const th_tag *tag, bool is_unusual)
{
    lxb_html_token_t *token = fast->tree->tkz_ref->token;
    lxb_html_token_attr_t room[TH_MOST_ATTRIBUTES];

    token->begin = tag->start + 1;
    token->tag_id = tag->id;
    token->type = tag->type;
    if (tag->attrs != NULL && (is_unusual || lexbor_reads_attributes(fast, tag->id))) {
        add_lexbor_attributes(fast, tag->attrs, token, room);
    }
    else {
        fast->pending = tag;
    }
    emit(fast);
    fast->pending = NULL;
}

void
th_hand_over_text(th_fast *fast, lxb_tag_id_t kind, th_text text)
{
    lxb_html_token_t *token = fast->tree->tkz_ref->token;

    token->tag_id = kind;
    token->begin = token->text_start = text.data;
    token->text_end = text.data + text.length;
    emit(fast);
}

void
th_open_element(th_fast *fast, lxb_html_token_t *token)
{
    if (fast->kernels != NULL && token->attr_first == NULL && token->tag_id != LXB_TAG_TEMPLATE) {
        fast->made = th_append_node(fast, th_last_open(fast), sizeof(lxb_dom_node_t), LXB_DOM_NODE_TYPE_ELEMENT,
                                    token->tag_id);
        th_push(&fast->elements, fast->made);
        th_push(&fast->open, fast->made);
    }
    else {
        void *element = lxb_html_tree_insert_html_element(fast->tree, token);

        if (token->tag_id == LXB_TAG_TEMPLATE) {
            lxb_html_interface_template(element)->content = element;
        }
    }
}

void
th_insert_text(th_fast *fast, th_text text)
{
    if (text.length == 0 || fast->open.length == 1) { /* the document takes none */
        return;
    }
    if (fast->kernels != NULL) {
        th_append_text(fast, th_last_open(fast), (th_text) {th_keep(fast, text), text.length}, false);
    }
    else {
        lxb_html_token_t token = {.text_start = text.data, .text_end = text.data + text.length};

        lxb_html_tree_insert_character(fast->tree, &token, NULL);
    }
}

static void
make_array(th_fast *fast, lxb_dom_element_t *element)
{
    size_t count = 0;
    uintptr_t flags = 0;
    th_attrs *attrs;

    for (const lxb_dom_attr_t *attr = element->first_attr; attr != NULL; attr = attr->next) {
        count++;
    }
    attrs = th_take(&fast->attrs, th_attrs_size(count));
    memset(attrs->numbers, 0, sizeof(attrs->numbers));
    attrs->all[count].name = NULL;
    count = 0;
    for (const lxb_dom_attr_t *attr = element->first_attr; attr != NULL; attr = attr->next, count++) {
        th_enter_attribute(attrs, count, th_name_of(fast, attr));
        attrs->all[count].value = attr->value != NULL ? attr->value->data : NULL;
        attrs->all[count].length = attr->value != NULL ? attr->value->length : 0;
        flags |= attrs->all[count].name->flags;
    }
    element->node.event_target.events = attrs;
    element->node.user = (void *) flags;
}

#define is_text(node) ((node) != NULL && (node)->type == LXB_DOM_NODE_TYPE_TEXT)
#define text_of(node) (lxb_dom_interface_character_data(node)->data)

static void
join_texts(th_fast *fast, lxb_dom_node_t *first)
{
    lexbor_str_t joined = {NULL, 0};

    while (is_text(first->prev)) {
        first = first->prev;
    }
    for (lxb_dom_node_t *node = first; is_text(node); node = node->next) {
        joined.length += text_of(node).length;
    }
    joined.data = th_take_alone(&fast->text, joined.length);
    memcpy(joined.data, text_of(first).data, text_of(first).length);
    for (size_t length = text_of(first).length; is_text(first->next); lxb_dom_node_remove_wo_events(first->next)) {
        memcpy(joined.data + length, text_of(first->next).data, text_of(first->next).length);
        length += text_of(first->next).length;
    }
    text_of(first) = joined;
}

void
th_fast_end(th_fast *fast)
{
    for (size_t i = 0; i < fast->unsettled.length; i++) {
        lxb_dom_node_t *node = fast->unsettled.list[i];

        if (node->type == LXB_DOM_NODE_TYPE_ELEMENT && lxb_dom_interface_element(node)->first_attr != NULL) {
            make_array(fast, lxb_dom_interface_element(node));
        }
        else if (is_text(node) && is_text(node->prev)) {
            join_texts(fast, node);
        }
    }
}
