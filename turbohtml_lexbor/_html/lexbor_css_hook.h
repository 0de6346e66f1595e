/*
 * Comes before lexbor's CSS files when they are compiled. In recovering from a syntax error in
 * `:lexbor-contains()`, its parser frees what it never allocated. The memory is an arena's, so nothing need be freed.
 */
#include "lexbor/core/mraw.h"

#define lexbor_mraw_free(mraw, data) ((void *) NULL)
