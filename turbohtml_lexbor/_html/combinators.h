/* See combinators.c. Everything is allocated under the running guard: see guard.h. */
#ifndef TH_COMBINATORS_H
#define TH_COMBINATORS_H

#include "lexbor/selectors/selectors.h"

typedef struct th_plan th_plan;

/* Whether lexbor would search for one of these selectors' ancestors or earlier siblings. */
bool
th_needs_plan(const lxb_css_selector_list_t *list);

/* Takes `list` apart. An element's place in tree order is `node->user >> order_shift`, and less than `elements`. */
th_plan *
th_plan_create(lxb_css_selector_list_t *list, size_t elements, unsigned order_shift);

/* Cut each selector down to its last compound, so that lexbor finds the candidates for a plan. */
void
th_keep_subjects(lxb_css_selector_list_t *list);

bool
th_plan_matches(th_plan *plan, lxb_dom_node_t *element);

#endif
