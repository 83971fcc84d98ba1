/* What a pick and the conversions must answer, and what a shape hook must be asked. */
#include "checker/exact/model.h"

#include "calls/table.h"

#include <inttypes.h>
#include <stdlib.h>

#define AT(point) (double)(point).x, (double)(point).y

typedef ARRAY(query_reply) reply_list;

/* ---- Shapes ---- */

bool is_on_shape(const model *c, const handler *h, tch_point point) {
    return !h->has_shape || circle_holds(h->shape, local_point(c, h, point));
}

void judge_question(model *c, const journal_entry *entry) {
    const delegate *d = delegate_at(c, entry->head.value);
    const handler *h = entry->head.of_gesture ? d->recogniser
                                              : (entry->head.of_layer ? d->layer_handlers
                                                                      : d->handlers)[KIND_TARGETED];
    if (h && h->removed && (c->dialect & TCH_DIALECT_LATE_REMOVAL)) {
        return;
    }
    if (!c->in_callback) {
        model_advance(c, NULL);
    }
    tch_point got = {entry->sample[0], entry->sample[1]};
    if (!h || c->in_callback || c->expected.type != SHAPE_QUESTION || c->expected.handler != h) {
        fault_begin(c, h && h->registered ? RULE_SHAPE : RULE_REMOVED);
        fault_say(c, "the shape of '");
        fault_say_name(c, entry->head.value);
        fault_say(c, "' was asked about %g,%g, but no touch is about to be offered to it", AT(got));
        blame_suspect(c, 0);
        return;
    }
    c->shape_said_no = entry->head.outside;
    const tch_touch *asking =
        c->expected.pointer ? c->expected.pointer : &c->touches[first_slot(c->expected.slots)].now;
    tch_point wanted = local_point(c, h, asking->point);
    if (!same_point(got, wanted)) {
        fault_begin(c, is_transformed(h) ? RULE_TRANSFORM : RULE_SHAPE);
        fault_say(c, "expected the shape of '");
        fault_say_name(c, h->delegate);
        fault_say(c, "' to be asked about %.9g,%.9g, but saw %.9g,%.9g", AT(wanted), AT(got));
        blame_suspect(c, 0);
    }
}

void judge_questions(model *c, const journal_entry *entry, size_t wanted) {
    if (!c->faults->count && entry->questions != wanted) {
        fault_begin(c, RULE_SHAPE);
        fault_say(c, "expected '%s' to ask %zu shapes, but saw %zu",
                  op_table[entry->made->code].word, wanted, entry->questions);
    }
}

/* ---- Each of these gives the status, and fills the list if that is OK ---- */

static tch_status pick(model *c, const call *made, reply_list *found, size_t *questions) {
    tch_point point = call_point(made);
    if (!point_is_finite(point)) {
        return TCH_ERROR_INVALID;
    }
    handler_list under = {0};
    for (handler *h = LIST_FIRST(&c->registered); h; h = LIST_NEXT(h, among_all)) {
        if (h->kind == KIND_TARGETED && h->in_effect && !h->removed &&
            entry_holds(&h->entry, local_point(c, h, point)) && is_reachable(c, h, point)) {
            *ARRAY_PUSH(under) = h;
        }
    }
    model_sort_handlers(c, &under);
    size_t most = made->given & WITH_FIRST ? (size_t)made->number : SIZE_MAX;
    for (size_t i = 0; i < under.count && found->count < most; i++) {
        const handler *h = under.items[i];
        *questions += h->has_shape;
        if (is_on_shape(c, h, point)) {
            *ARRAY_PUSH(*found) = (query_reply){h->delegate, h->node ? h->node->number : 0,
                                                .point = local_point(c, h, point)};
        }
    }
    free(under.items);
    return TCH_OK;
}

static tch_status convert(const model *c, const call *made, reply_list *found) {
    node *n = node_numbered(c, made->node_number);
    if (!n) {
        return TCH_ERROR_NOT_FOUND;
    }
    tch_point from = call_point(made);
    tch_point to =
        made->code == OP_TO_LOCAL ? spot_point(locate(c, n, from)) : point_from_local(n, from);
    if (!point_is_finite(from) || !point_is_finite(to)) {
        return TCH_ERROR_INVALID;
    }
    *ARRAY_PUSH(*found) = (query_reply){.node = n->number, .point = to};
    return TCH_OK;
}

static query_reply convert_touch(const model *c, tch_touch t) {
    const handler *h = c->expected.handler;
    query_reply local = {h->delegate, .slot = t.slot, .point = local_point(c, h, t.point),
                         .previous = local_point(c, h, t.previous),
                         .start = local_point(c, h, t.start)};
    bool has_place = point_is_finite(local.point) && point_is_finite(local.previous) &&
                     point_is_finite(local.start);
    return has_place ? local : (query_reply){h->delegate, .slot = t.slot, .has_no_place = true};
}

static tch_status convert_touches(const model *c, reply_list *found) {
    if (c->expected.pointer) {
        *ARRAY_PUSH(*found) = convert_touch(c, *c->expected.pointer);
    }
    for (uint64_t slots = c->expected.slots; slots; slots &= slots - 1) {
        *ARRAY_PUSH(*found) = convert_touch(c, expected_touch(c, first_slot(slots)));
    }
    return TCH_OK;
}

/* ---- Comparing ---- */

static bool same_reply(const model *c, const query_reply *a, const query_reply *b) {
    return a->delegate == b->delegate && a->node == b->node && a->slot == b->slot &&
           same_point(a->point, b->point) &&
           ((c->traits & TCH_TRAIT_NO_HISTORY) ||
            (a->has_no_place == b->has_no_place && same_point(a->previous, b->previous) &&
             same_point(a->start, b->start)));
}

static void say_reply(model *c, op_code code, const query_reply *f) {
    if (!f) {
        fault_say(c, "no more");
        return;
    }
    if (code == OP_PICK || code == OP_LOCAL) {
        fault_say(c, "'");
        fault_say_name(c, f->delegate);
        fault_say(c, "' at ");
    }
    fault_say(c, f->has_no_place ? "no place, as %.9g,%.9g" : "%.9g,%.9g", AT(f->point));
    if (code == OP_LOCAL) {
        fault_say(c, " from %.9g,%.9g start %.9g,%.9g", AT(f->previous), AT(f->start));
    } else if (code == OP_PICK && f->node) {
        fault_say(c, " on node #%" PRIu32, f->node);
    }
}

static void compare(model *c, const journal_entry *entry, const reply_list *wanted, rule broken) {
    op_code code = entry->made->code;
    for (size_t i = 0; !c->faults->count && (i < wanted->count || i < entry->head.value); i++) {
        const query_reply *due = i < wanted->count ? &wanted->items[i] : NULL;
        const query_reply *got = i < entry->head.value ? &entry->replies[i] : NULL;
        if (!due || !got || !same_reply(c, due, got)) {
            fault_begin(c, broken);
            fault_say(c, "expected '%s' to give ", op_table[code].word);
            say_reply(c, code, due);
            fault_say(c, ", but saw ");
            say_reply(c, code, got);
        }
    }
}

void judge_answer(model *c, const journal_entry *entry) {
    const call *made = entry->made;
    if (made->code == OP_PICK && c->allocations_fail && entry->status == TCH_ERROR_NO_MEMORY) {
        return;
    }
    reply_list wanted = {0};
    size_t questions = 0;
    tch_status status = made->code == OP_PICK    ? pick(c, made, &wanted, &questions)
                        : made->code == OP_LOCAL ? convert_touches(c, &wanted)
                                                 : convert(c, made, &wanted);
    rule broken = made->code == OP_PICK ? RULE_PICK : RULE_TRANSFORM;
    unsigned refusals = refuse_if(status != TCH_OK, status) |
                        refuse_if(!point_is_finite(call_point(made)), TCH_ERROR_INVALID);
    if (status == TCH_OK && entry->status == TCH_OK) {
        compare(c, entry, &wanted, broken);
        judge_questions(c, entry, questions);
    } else if (!refusals || (c->exact_statuses && (entry->status > TCH_ERROR_FULL ||
                                                   !(refusals >> entry->status & 1)))) {
        fault_begin(c, broken);
        fault_say_status(c, &(open_call){*made, .refusals = refusals}, entry->status);
    }
    free(wanted.items);
}
