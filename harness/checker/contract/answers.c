/* Picks and conversions. What a callback has changed may be seen either way, so a pick from one
 * need only leave out the removed. */
#include "checker/contract/state.h"

static bool is_at(const contract *c, tch_point got, spot wanted) {
    double slack = wanted.error + slack_at(c, (float)(fabs(wanted.x) + fabs(wanted.y)));
    return isnan(wanted.x) || (fabs(got.x - wanted.x) <= slack && fabs(got.y - wanted.y) <= slack);
}

static void judge_hit(contract *c, member *m, const member *previous, tch_point point,
                      tch_point local) {
    if (!m->registered && !is_open(c, m->grace)) {
        report(c, RULE_PICK, m, "was picked after its removal");
    } else if (c->calls.count) {
        return;
    } else if (barrier_at(c, m, point, false) != RULE_COUNT) {
        report(c, RULE_PICK, m, "was picked at %g,%g, where no touch would reach it", AT(point));
    } else if (previous && previous->registered && is_in_front(c, m, previous)) {
        report(c, RULE_PICK, m, "was picked after '%.60s', which is behind it",
               name_for_report(c, previous));
    } else if (!is_at(c, local, spot_in(c, m->node, point))) {
        report(c, RULE_PICK, m, "was picked at %g,%g with the wrong local point, %g,%g", AT(point),
               AT(local));
    }
}

static void judge_pick(contract *c, const journal_entry *entry) {
    const call *made = entry->made;
    tch_point point = call_point(made);
    uint64_t pick = ++c->serials;
    member *last = NULL;
    for (size_t i = 0; i < entry->head.value; i++) {
        member *m = &party_numbered(c, entry->replies[i].delegate)->members[KIND_TARGETED];
        judge_hit(c, m, last, point, entry->replies[i].point);
        m->picked_by = pick;
        last = m;
    }
    bool is_full = (made->given & WITH_FIRST) && entry->head.value == (uint32_t)made->number;
    if (c->calls.count || c->modals || (is_full && !last)) {
        return;
    }
    members_search(c, point);
    for (const member *m; (m = (const member *)index_take(&c->targeted)) != NULL;) {
        if (m->picked_by != pick && is_clearly_under(c, m, point) &&
            (!is_full || (last->registered && is_in_front(c, m, last)))) {
            report(c, RULE_PICK, m, "is under %g,%g, but was not picked", AT(point));
            return;
        }
    }
}

static void judge_conversion(contract *c, uint32_t node, tch_point from, const query_reply *got) {
    spot wanted = spot_in(c, node, from);
    if (!isnan(wanted.x) && (!got || !is_at(c, got->point, wanted))) {
        report(c, RULE_TRANSFORM, NULL, "%g,%g is %g,%g in a node's space, but the engine gave %s",
               AT(from), wanted.x, wanted.y, got ? "another point" : "none");
    }
}

void judge_query(contract *c, const journal_entry *entry) {
    const call *made = entry->made;
    bool is_sound = isfinite(made->reals[0]) && isfinite(made->reals[1]);
    if (!c->calls.count) {
        c->round = ++c->serials; /* all that came before has taken hold */
    }
    if (made->code == OP_PICK && is_sound && (entry->status == TCH_OK || !c->failing)) {
        judge_pick(c, entry);
    } else if (made->code == OP_TO_LOCAL && is_sound && forest_life(&c->tree, made->node_number)) {
        judge_conversion(c, made->node_number, call_point(made),
                         entry->head.value ? entry->replies : NULL);
    }
    for (size_t i = 0; made->code == OP_LOCAL && i < entry->head.value; i++) {
        const query_reply *got = &entry->replies[i];
        const member *m = &party_numbered(c, got->delegate)->members[made->choice];
        if (m->registered && m->changed_in != c->round && !got->has_no_place) {
            judge_conversion(c, m->node, entry->touches[i]->point, got);
        }
    }
}
