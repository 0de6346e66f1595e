/*
 * Combinators, matched with a memory of each search.
 *
 * lexbor searches afresh from every element, so `a b c d` takes time in the fourth power of a page's depth, and it
 * gives up too early on some mixes of combinators. Here lexbor matches each compound selector, and what a search finds
 * is kept for every element that it passed.
 */
#include "_html/combinators.h"

#define MOST_COMPOUNDS 256 /* bounds the recursion, which follows the selector and not the page */

enum { UNKNOWN, ABSENT, PRESENT };

typedef struct compound {
    lxb_css_selector_list_t alone;
    lxb_css_selector_combinator_t combinator; /* that joins it to `left` */
    struct compound *left;
    struct compound *next_subject;
    unsigned char *found; /* for each element: whether it, or one beyond it, matches `left` */
} compound;

struct th_plan {
    compound *subjects;
    lxb_selectors_t *matcher;
    size_t elements;
    unsigned order_shift;
};

static bool
searches(lxb_css_selector_combinator_t combinator)
{
    return combinator == LXB_CSS_SELECTOR_COMBINATOR_DESCENDANT || combinator == LXB_CSS_SELECTOR_COMBINATOR_FOLLOWING;
}

bool
th_needs_plan(const lxb_css_selector_list_t *list)
{
    bool needed = false;

    for (; list != NULL; list = list->next) {
        size_t compounds = 1;

        for (const lxb_css_selector_t *simple = list->first->next; simple != NULL; simple = simple->next) {
            compounds += simple->combinator != LXB_CSS_SELECTOR_COMBINATOR_CLOSE;
            needed |= searches(simple->combinator);
            if (compounds > MOST_COMPOUNDS || simple->combinator == LXB_CSS_SELECTOR_COMBINATOR_CELL) {
                return false;
            }
        }
    }
    return needed;
}

/* Make `list` the compound that ends at `last`, and return the last simple selector before that, or NULL. */
static lxb_css_selector_t *
cut(lxb_css_selector_list_t *list, lxb_css_selector_t *last, lxb_css_selector_combinator_t *combinator)
{
    lxb_css_selector_t *first = last, *before;

    last->list = list;
    while (first->combinator == LXB_CSS_SELECTOR_COMBINATOR_CLOSE && first->prev != NULL) {
        first = first->prev;
        first->list = list;
    }
    before = first->prev;
    *combinator = first->combinator;
    first->combinator = LXB_CSS_SELECTOR_COMBINATOR_DESCENDANT;
    first->prev = last->next = NULL;
    list->first = first;
    list->last = last;
    return before;
}

void
th_keep_subjects(lxb_css_selector_list_t *list)
{
    lxb_css_selector_combinator_t ignored;

    for (; list != NULL; list = list->next) {
        cut(list, list->last, &ignored);
    }
}

th_plan *
th_plan_create(lxb_css_selector_list_t *list, size_t elements, unsigned order_shift)
{
    th_plan *plan = lexbor_calloc(1, sizeof(th_plan));

    plan->elements = elements;
    plan->order_shift = order_shift;
    plan->matcher = lxb_selectors_create();
    lxb_selectors_init(plan->matcher);
    for (; list != NULL; list = list->next) {
        compound *earlier_subjects = plan->subjects, **place = &plan->subjects;

        for (lxb_css_selector_t *last = list->last; last != NULL; place = &(*place)->left) {
            *place = lexbor_calloc(1, sizeof(compound));
            last = cut(&(*place)->alone, last, &(*place)->combinator);
        }
        plan->subjects->next_subject = earlier_subjects;
    }
    return plan;
}

/* The parent element, or the previous sibling element. */
static lxb_dom_node_t *
step(lxb_dom_node_t *node, lxb_css_selector_combinator_t combinator)
{
    bool upward = combinator == LXB_CSS_SELECTOR_COMBINATOR_DESCENDANT
                  || combinator == LXB_CSS_SELECTOR_COMBINATOR_CHILD;

    do {
        node = upward ? node->parent : node->prev;
    } while (node != NULL && node->type != LXB_DOM_NODE_TYPE_ELEMENT);
    return node;
}

static lxb_status_t
note_match(lxb_dom_node_t *node, lxb_css_selector_specificity_t specificity, void *matched)
{
    *(bool *) matched = true;
    return LXB_STATUS_OK;
}

#define found_at(node) (part->found[(uintptr_t) (node)->user >> plan->order_shift])

static bool
holds(th_plan *plan, compound *part, lxb_dom_node_t *element)
{
    lxb_dom_node_t *start, *node, *passed;
    bool matched = false;

    lxb_selectors_match_node(plan->matcher, element, &part->alone, note_match, &matched);
    if (!matched || part->left == NULL) {
        return matched;
    }
    start = step(element, part->combinator);
    if (start == NULL || !searches(part->combinator)) {
        return start != NULL && holds(plan, part->left, start);
    }
    if (part->found == NULL) {
        part->found = lexbor_calloc(plan->elements, 1);
    }
    for (node = start; node != NULL && found_at(node) == UNKNOWN; node = step(node, part->combinator)) {
        if (holds(plan, part->left, node)) {
            found_at(node) = PRESENT;
            break;
        }
    }
    matched = node != NULL && found_at(node) == PRESENT;
    for (passed = start; passed != node; passed = step(passed, part->combinator)) {
        found_at(passed) = matched ? PRESENT : ABSENT;
    }
    return matched;
}

bool
th_plan_matches(th_plan *plan, lxb_dom_node_t *element)
{
    compound *subject = plan->subjects;

    while (subject != NULL && !holds(plan, subject, element)) {
        subject = subject->next_subject;
    }
    return subject != NULL;
}
