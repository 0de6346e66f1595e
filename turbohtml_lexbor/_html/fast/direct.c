/*
 * The rules of the direct construction, and its steps outside the "in body" mode. direct.h says why it is safe.
 *
 * In extracting all formats from real pages, the steps for tables gain 7%, and those for SVG 6%. Those for scripts and
 * styles gain 4% for JSON-LD with OpenGraph.
 */
#include "lexbor/html/tree/active_formatting.h"
#include "lexbor/html/tree/insertion_mode.h"
#include "_html/fast/direct.h"

#define MODE(name) lxb_html_tree_insertion_mode_##name

#define T(name) [LXB_TAG_##name]
#define BLOCK {.conflicts = TH_IN_P}
#define LIST {.conflicts = TH_IN_P, .clears = TH_IN_ITEM}
#define ITEM {.conflicts = TH_IN_P | TH_IN_ITEM | TH_FRAMESET_OK, .sets = TH_IN_ITEM}
#define HEADING {.conflicts = TH_IN_P | TH_IS_HEADING, .sets = TH_IS_HEADING}
/* Neither the adoption agency, for a second <a>, nor the Noah's Ark clause applies to the first of its kind. */
#define FORMATTING(kind) {.conflicts = (kind), .sets = (kind) | TH_BARE}
#define RARE_FORMATTING FORMATTING(TH_IN_OTHER_FORMATTING)
#define VISIBLE_VOID {.conflicts = TH_FRAMESET_OK, .is_void = true}
#define HIDDEN_VOID {.is_void = true}
#define SPECIAL_START {.conflicts = TH_ANYWHERE}
#define SPECIAL {.conflicts = TH_ANYWHERE, .sets = TH_SPECIAL_END}
#define SPECIAL_PARENT {.conflicts = TH_ANYWHERE, .sets = TH_NOT_IN_BODY}

const th_rule th_rules[LXB_TAG__LAST_ENTRY + 1] = {
    T(ADDRESS) = BLOCK, T(ARTICLE) = BLOCK, T(ASIDE) = BLOCK, T(BLOCKQUOTE) = BLOCK, T(CENTER) = BLOCK,
    T(DETAILS) = BLOCK, T(DIALOG) = BLOCK, T(DIR) = BLOCK, T(DIV) = BLOCK, T(FIELDSET) = BLOCK, T(FIGCAPTION) = BLOCK,
    T(FIGURE) = BLOCK, T(FOOTER) = BLOCK, T(HEADER) = BLOCK, T(HGROUP) = BLOCK, T(MAIN) = BLOCK, T(MENU) = BLOCK,
    T(NAV) = BLOCK, T(SEARCH) = BLOCK, T(SECTION) = BLOCK, T(SUMMARY) = BLOCK,
    T(P) = {.conflicts = TH_IN_P, .sets = TH_IN_P},

    T(DL) = LIST, T(OL) = LIST, T(UL) = LIST, T(DD) = ITEM, T(DT) = ITEM, T(LI) = ITEM,
    T(H1) = HEADING, T(H2) = HEADING, T(H3) = HEADING, T(H4) = HEADING, T(H5) = HEADING, T(H6) = HEADING,

    T(A) = FORMATTING(TH_IN_A), T(B) = FORMATTING(TH_IN_B), T(EM) = FORMATTING(TH_IN_EM), T(I) = FORMATTING(TH_IN_I),
    T(FONT) = FORMATTING(TH_IN_FONT), T(STRONG) = FORMATTING(TH_IN_STRONG), T(BIG) = RARE_FORMATTING,
    T(CODE) = RARE_FORMATTING, T(S) = RARE_FORMATTING, T(SMALL) = RARE_FORMATTING, T(STRIKE) = RARE_FORMATTING,
    T(TT) = RARE_FORMATTING, T(U) = RARE_FORMATTING, T(NOBR) = {.conflicts = TH_ANYWHERE, .sets = TH_BARE},

    T(AREA) = VISIBLE_VOID, T(BR) = VISIBLE_VOID, T(EMBED) = VISIBLE_VOID, T(IMG) = VISIBLE_VOID,
    T(KEYGEN) = VISIBLE_VOID, T(WBR) = VISIBLE_VOID, T(BASE) = HIDDEN_VOID, T(BASEFONT) = HIDDEN_VOID,
    T(BGSOUND) = HIDDEN_VOID, T(LINK) = HIDDEN_VOID, T(META) = HIDDEN_VOID, T(PARAM) = HIDDEN_VOID,
    T(SOURCE) = HIDDEN_VOID, T(TRACK) = HIDDEN_VOID,

    T(BUTTON) = {.conflicts = TH_IN_BUTTON | TH_FRAMESET_OK, .sets = TH_IN_BUTTON},
    T(INPUT) = {.conflicts = TH_IN_SELECT | TH_FRAMESET_OK, .is_void = true},
    T(SELECT) = {.conflicts = TH_ANYWHERE, .sets = TH_IN_SELECT},

    T(LISTING) = SPECIAL_START, T(OPTGROUP) = SPECIAL_START, T(OPTION) = SPECIAL_START, T(PRE) = SPECIAL_START,
    T(RB) = SPECIAL_START, T(RP) = SPECIAL_START, T(RT) = SPECIAL_START, T(RTC) = SPECIAL_START,

    T(APPLET) = SPECIAL, T(BODY) = SPECIAL, T(CAPTION) = SPECIAL, T(COL) = SPECIAL, T(FORM) = SPECIAL,
    T(FRAME) = SPECIAL, T(HR) = SPECIAL, T(IMAGE) = SPECIAL, T(MARQUEE) = SPECIAL, T(OBJECT) = SPECIAL,
    T(PLAINTEXT) = SPECIAL, T(TD) = SPECIAL, T(TH) = SPECIAL,

    T(COLGROUP) = SPECIAL_PARENT, T(FRAMESET) = SPECIAL_PARENT, T(HEAD) = SPECIAL_PARENT, T(HTML) = SPECIAL_PARENT,
    T(IFRAME) = SPECIAL_PARENT, T(MATH) = SPECIAL_PARENT, T(NOEMBED) = SPECIAL_PARENT, T(NOFRAMES) = SPECIAL_PARENT,
    T(SCRIPT) = SPECIAL_PARENT, T(STYLE) = SPECIAL_PARENT, T(SVG) = SPECIAL_PARENT, T(TABLE) = SPECIAL_PARENT,
    T(TBODY) = SPECIAL_PARENT, T(TEMPLATE) = SPECIAL_PARENT, T(TEXTAREA) = SPECIAL_PARENT, T(TFOOT) = SPECIAL_PARENT,
    T(THEAD) = SPECIAL_PARENT, T(TITLE) = SPECIAL_PARENT, T(TR) = SPECIAL_PARENT, T(XMP) = SPECIAL_PARENT,
};

static const th_rule foreign_rule = SPECIAL_PARENT;

/* Stands for the current node where no step is direct: before the root, and under a builder. Nothing writes to it. */
static lxb_dom_node_t no_node = {.ns = LXB_NS_HTML, .user = (void *) TH_NOT_IN_BODY};

/* Whether every formatting element since the last marker is open, so that none has to be reconstructed. */
static bool
is_all_formatting_open(const th_fast *fast)
{
    size_t unseen = fast->active.length;

    for (size_t depth = fast->open.length; unseen && depth; depth--) {
        unseen -= fast->active.list[unseen - 1] == fast->open.list[depth - 1];
    }
    return unseen == 0 || fast->active.list[unseen - 1] == lxb_html_tree_active_formatting_marker();
}

void
th_find_contexts(th_fast *fast)
{
    const lxb_html_tree_t *tree = fast->tree;
    lxb_html_tree_insertion_mode_f mode = tree->mode;
    uintptr_t context = TH_ANYWHERE | (tree->frameset_ok ? TH_FRAMESET_OK : 0), for_all;

    fast->current = &no_node;
    if (fast->builder != NULL) {
        return;
    }
    for_all = (mode == MODE(in_body) || mode == MODE(in_cell)) && is_all_formatting_open(fast) ? 0 : TH_NOT_IN_BODY;
    for (size_t i = 0; i < fast->open.length; i++) {
        lxb_dom_node_t *element = fast->current = fast->open.list[i];
        const th_rule *rule = element->ns == LXB_NS_HTML ? th_rule_of(element->local_name) : &foreign_rule;

        context = th_context_within(context, rule);
        context ^= context & TH_BARE ? TH_BARE | TH_SPECIAL_END : 0; /* lexbor has seen it now */
        element->user = (void *) ((th_context_of(element) & (TH_NOT_IN_BODY - 1)) | context | for_all);
    }
}

static bool
is_in_body(const th_fast *fast)
{
    return (th_context_of(fast->current) & TH_NOT_IN_BODY) == 0;
}

/* Whether the rules for foreign content apply to every token. */
static bool
is_in_svg(const th_fast *fast)
{
    lxb_tag_id_t tag = fast->current->local_name;

    return fast->current->ns == LXB_NS_SVG && tag != LXB_TAG_FOREIGNOBJECT && tag != LXB_TAG_DESC
           && tag != LXB_TAG_TITLE;
}

/* Whether the mode is `mode`, and the current node is the HTML element `tag`. */
static bool
is_in(const th_fast *fast, lxb_html_tree_insertion_mode_f mode, lxb_tag_id_t tag)
{
    return fast->tree->mode == mode && fast->current->local_name == tag && fast->current->ns == LXB_NS_HTML;
}

static bool
is_in_table_body(const th_fast *fast)
{
    return is_in(fast, MODE(in_table_body), LXB_TAG_TBODY) || is_in(fast, MODE(in_table_body), LXB_TAG_THEAD);
}

bool
th_takes_text_directly(const th_fast *fast, th_text text, bool is_comment)
{
    if (fast->tree->mode == MODE(text)) {
        return true;
    }
    if (is_in_body(fast) || is_in_svg(fast)) {
        if (!fast->tree->frameset_ok) {
            return true;
        }
    }
    else if (!is_in(fast, MODE(in_head), LXB_TAG_HEAD) && !is_in(fast, MODE(in_row), LXB_TAG_TR)
             && !is_in_table_body(fast))
    {
        return false;
    }
    while (text.length && th_is_space(text.data[text.length - 1])) {
        text.length--;
    }
    return is_comment || text.length == 0;
}

/* The tag must have no capitals in SVG. It is left to lexbor if an attribute's name in SVG is not yet known. */
static bool
insert_svg_element(th_fast *fast, const th_tag *tag)
{
    lxb_dom_node_t *element;

    if (tag->attrs != NULL) {
        for (const th_attr *attr = tag->attrs->all; attr->name != NULL; attr++) {
            if (attr->name->in_svg == NULL) {
                return false;
            }
        }
        for (th_attr *attr = tag->attrs->all; attr->name != NULL; attr++) {
            attr->name = attr->name->in_svg;
        }
    }
    element = th_insert_element(fast, tag, &foreign_rule, sizeof(lxb_dom_element_t));
    th_clear_element_part(element);
    element->ns = LXB_NS_SVG;
    if (tag->type & LXB_HTML_TOKEN_TYPE_CLOSE_SELF) {
        th_close_current(fast);
    }
    return true;
}

static bool
insert_and_switch(th_fast *fast, const th_tag *tag, lxb_html_tree_insertion_mode_f mode)
{
    th_insert_element(fast, tag, th_rule_of(tag->id), sizeof(lxb_dom_node_t));
    fast->tree->mode = mode;
    return true;
}

static bool
close_and_switch(th_fast *fast, lxb_html_tree_insertion_mode_f mode)
{
    th_close_current(fast);
    fast->tree->mode = mode;
    return true;
}

bool
th_direct_other_start(th_fast *fast, const th_tag *tag)
{
    if (is_in_svg(fast)) {
        return (tag->id == LXB_TAG_PATH || tag->id >= LXB_TAG__LAST_ENTRY) && insert_svg_element(fast, tag);
    }
    switch (tag->id) {
    case LXB_TAG_SVG:
        return is_in_body(fast) && insert_svg_element(fast, tag);
    case LXB_TAG_LINK:
    case LXB_TAG_META:
        return is_in(fast, MODE(in_head), LXB_TAG_HEAD) && insert_and_switch(fast, tag, MODE(in_head));
    case LXB_TAG_SCRIPT:
    case LXB_TAG_STYLE:
        if (tag->type || !(is_in_body(fast) || is_in(fast, MODE(in_head), LXB_TAG_HEAD))) {
            return false;
        }
        fast->tree->tkz_ref->tmp_tag_id = tag->id;
        fast->tree->tkz_ref->state = fast->kernels->state_raw;
        fast->tree->original_mode = fast->tree->mode;
        return insert_and_switch(fast, tag, MODE(text));
    case LXB_TAG_TR:
        return !tag->type && is_in_table_body(fast) && insert_and_switch(fast, tag, MODE(in_row));
    case LXB_TAG_TD:
    case LXB_TAG_TH:
        if (tag->type || !is_in(fast, MODE(in_row), LXB_TAG_TR)) {
            return false;
        }
        th_push(&fast->active, lxb_html_tree_active_formatting_marker());
        return insert_and_switch(fast, tag, MODE(in_cell));
    default:
        return false;
    }
}

bool
th_direct_other_end(th_fast *fast, lxb_tag_id_t tag)
{
    lxb_html_tree_t *tree = fast->tree;
    const void *last_active = fast->active.length ? fast->active.list[fast->active.length - 1] : NULL;

    if (fast->current->local_name != tag) {
        return false;
    }
    if (fast->current->ns != LXB_NS_HTML) {
        return close_and_switch(fast, tree->mode);
    }
    if (tree->mode == MODE(text)) {
        return close_and_switch(fast, tree->original_mode);
    }
    if (last_active == fast->current && is_in_body(fast)) {
        fast->active.length--;
        return close_and_switch(fast, tree->mode);
    }
    if ((tag == LXB_TAG_TD || tag == LXB_TAG_TH) && tree->mode == MODE(in_cell)
        && last_active == lxb_html_tree_active_formatting_marker())
    {
        fast->active.length--;
        return close_and_switch(fast, MODE(in_row));
    }
    return is_in(fast, MODE(in_row), LXB_TAG_TR) && close_and_switch(fast, MODE(in_table_body));
}
