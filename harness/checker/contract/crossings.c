/* The rule `crossing`: a watcher hears a pointer enter where it is within reach, and leave once. */
#include "calls/table.h"
#include "checker/contract/state.h"

static void drop_stay(contract *c, stay *over) {
    *over = c->stays.items[--c->stays.count];
}

static stay *find_stay(const contract *c, stay wanted) {
    for (size_t i = 0; i < c->stays.count; i++) {
        stay *s = &c->stays.items[i];
        if (s->watcher == wanted.watcher && s->key == wanted.key && s->hovers == wanted.hovers) {
            return s;
        }
    }
    return NULL;
}

void judge_crossing(contract *c, const member *m, unsigned hook, const tch_touch *pointer) {
    stay heard = {m, finger_key(c, pointer->device, pointer->id), pointer->device,
                  tch_is_hover(pointer), false};
    stay *known = find_stay(c, heard);
    if (!judge_presence(c, m, hook, pointer->point)) {
        return;
    }
    if ((hook == HOOK_ENTERED) == (known != NULL) && m->changed_in != c->round) {
        report(c, RULE_CROSSING, m, "heard %s at %g,%g of a pointer that was %s", hook_words[hook],
               AT(pointer->point), known ? "in it already" : "not in it");
    } else if (hook == HOOK_ENTERED && c->nested_in != c->round &&
               barrier_at(c, m, pointer->point, false) != RULE_COUNT) {
        report(c, RULE_CROSSING, m, "heard entered at %g,%g, where no touch could reach it",
               AT(pointer->point));
    }
    if (known && hook >= HOOK_LEFT) {
        drop_stay(c, known);
    } else if (!known && hook < HOOK_LEFT) {
        *ARRAY_PUSH(c->stays) = heard;
    }
}

static bool ends_hover(const contract *c, const call *made, const stay *s) {
    if (made->code == OP_GONE || made->code == OP_LIVE) {
        return s->device == made->device &&
               call_names_key(c, made, s->key) == (made->code == OP_GONE);
    }
    return made->code == OP_CANCEL_ALL;
}

void crossings_called(contract *c, const call *made) {
    for (size_t i = 0; i < c->stays.count; i++) {
        c->stays.items[i].must_end |=
            c->stays.items[i].hovers && ends_hover(c, made, &c->stays.items[i]);
    }
}

void crossings_forget(contract *c, const member *m) {
    for (size_t i = c->stays.count; i-- > 0;) {
        if (c->stays.items[i].watcher == m) {
            drop_stay(c, &c->stays.items[i]);
        }
    }
}

void crossings_rest(contract *c, bool accepted) {
    bool is_plain = accepted && c->nested_in != c->round && c->off_in != c->round;
    for (size_t i = c->stays.count; i-- > 0;) {
        stay *s = &c->stays.items[i];
        bool is_over = s->hovers ? s->must_end : !finger_with_id(c, s->key);
        s->must_end = false;
        if (is_over && is_plain && s->watcher->registered) {
            report(c, RULE_CROSSING, s->watcher,
                   "was entered by a %s that has gone, but heard no leave",
                   s->hovers ? "hover" : "touch");
            drop_stay(c, s);
        }
    }
}
