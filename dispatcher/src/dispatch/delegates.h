/* The look-up of handlers by delegate. */
#ifndef TCHI_DELEGATES_H
#define TCHI_DELEGATES_H

#include "state.h"

bool tchi_delegates_rehash(tch_dispatcher *d, uint32_t handlers);
void tchi_delegates_free(tch_dispatcher *d);

/* Makes the table suit this many handlers. False, with nothing changed, if memory ran out. */
INLINE bool resize_delegates(tch_dispatcher *d, uint32_t handlers) {
    return TCH_SMALL || tchi_delegates_rehash(d, handlers);
}

INLINE uint32_t *delegate_bucket(tch_dispatcher *d, const void *delegate) {
    return TCH_SMALL ? &d->delegates.only_bucket
                     : &d->delegates.buckets[hash_word((uintptr_t)delegate, d->delegates.shift)];
}

INLINE void chain_handler(tch_dispatcher *d, handler *added) {
    uint32_t *bucket = delegate_bucket(d, added->delegate);
    added->next_in_bucket = *bucket;
    *bucket = added->id;
}

INLINE void unchain_handler(tch_dispatcher *d, handler *leaving) {
    uint32_t *link = delegate_bucket(d, leaving->delegate);
    while (*link != leaving->id) {
        link = &handler_at(d, *link)->next_in_bucket;
    }
    *link = leaving->next_in_bucket;
    leaving->seat.flags |= HANDLER_UNCHAINED;
}

/* A delegate's handlers, or NULL. A removed one counts until its turn to be released. */
typedef struct handler_pair {
    handler *targeted, *standard;
} handler_pair;

INLINE handler_pair handlers_of(tch_dispatcher *d, const void *delegate) {
    handler_pair found = {NULL, NULL};
    for (uint32_t id = *delegate_bucket(d, delegate); id;) {
        handler_page *page = pool_page(handler_pool(&d->scene), id);
        handler *candidate = &page->handlers[place_in_page(id)];
        prefetch(&page->items.tags[place_in_page(id)]); /* a removal needs these next */
        prefetch(&page->items.items[place_in_page(id)]);
        if (candidate->delegate == delegate && has_flag(candidate, HANDLER_STANDARD)) {
            found.standard = candidate;
        } else if (candidate->delegate == delegate) {
            found.targeted = candidate;
        }
        id = candidate->next_in_bucket;
    }
    return found;
}

#endif
