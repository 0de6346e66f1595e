/*
 * Comes before lexbor's HTML files when they are compiled. A document has a hook for making its nodes, which lexbor's
 * tree construction passes by. This has it use the hook, so that we know which element a token made.
 */
#include "lexbor/html/interfaces/document.h"

#define lxb_html_interface_create(document, tag, ns) \
    (document)->dom_document.create_interface(&(document)->dom_document, (tag), (ns))
#include "lexbor/html/tree.h"
#undef lxb_html_interface_create
