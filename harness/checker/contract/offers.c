/* Who must not be offered a touch, and who must. Near an edge, neither is judged. */
#include "checker/contract/state.h"

/* Of those under a point that were rightly passed over. The front ones come first. */
enum { MOST_PASSED_OVER = 64 };

/* How far past an edge at this place an engine may err. */
static double margin_at(const contract *c, spot at, float edge, double value) {
    double pixel = c->traits & TCH_TRAIT_INTEGERS ? 1 : 0;
    return pixel + at.error + slack_at(c, fabsf(edge) + (float)fabs(value));
}

/* `side` is 1 to count the edges in, and -1 to count them out. */
static bool lies_in(const contract *c, tch_rect r, spot at, double side) {
    if (isnan(at.x)) {
        return side > 0 && !at.is_nowhere;
    }
    /* Through a transform, the far corner may be what an engine computes with. */
    at.error += at.error > 0 ? 1e-6 * at.skew * ((double)fabsf(r.x) + fabsf(r.y) + r.w + r.h) : 0;
    double across = side * margin_at(c, at, r.x, at.x), down = side * margin_at(c, at, r.y, at.y);
    return r.x - across <= at.x && at.x <= r.x + r.w + across && r.y - down <= at.y &&
           at.y <= r.y + r.h + down;
}

static bool lies_on_shape(const contract *c, const member *m, spot at, double side) {
    if (!m->has_circle || isnan(at.x)) {
        return !m->has_circle || side > 0;
    }
    double margin = 2 * margin_at(c, at, 0, fabs(at.x) + fabs(at.y));
    return hypot(at.x - m->shape.x, at.y - m->shape.y) <=
               m->shape.radius + side * (margin + 1e-6 * fabsf(m->shape.radius)) ||
           (side > 0 && isinf(m->shape.radius));
}

/* ---- Who must not ---- */

/* Says whether a handler on or below the node has had an offer in this round, and notes this one.
 */
static bool bubbles_to(contract *c, uint32_t node) {
    bool reached = node && c->places.items[node]->reached_in == c->round;
    for (; node && c->places.items[node]->reached_in != c->round; node = parent_of(c, node)) {
        c->places.items[node]->reached_in = c->round;
    }
    return reached;
}

/* What changed in this round may be seen either way. */
rule barrier_at(const contract *c, const member *m, tch_point point, bool anywhere) {
    rule found = RULE_COUNT;
    for (uint32_t node = m->node; node; node = parent_of(c, node)) {
        const place *p = c->places.items[node];
        if (p->changed_in != c->round && p->hidden) {
            return RULE_VISIBLE;
        }
        if (p->changed_in != c->round && !anywhere && p->clips && !is_shapeless(p->clip) &&
            !lies_in(c, p->clip, spot_in(c, node, point), 1)) {
            found = p->space ? RULE_TRANSFORM : RULE_CLIP;
        }
        if (p->moved_in == c->round) {
            break;
        }
    }
    spot at = spot_in(c, m->node, point);
    if (!anywhere && m->entry.bounded && !m->shapeless && !lies_in(c, m->entry.bounds, at, 1)) {
        return m->entry.space ? RULE_TRANSFORM : RULE_BOUNDS;
    }
    return found == RULE_COUNT && !anywhere && !lies_on_shape(c, m, at, 1) ? RULE_SHAPE : found;
}

static bool holds_another(const member *m, const finger *f) {
    const hold *h = LIST_FIRST(&m->holds);
    while (h && (h->held == f || h->closed || h->orphaned)) {
        h = LIST_NEXT(h, among_holder);
    }
    return h;
}

/* The point is not a number if the finger is doubtful. */
void judge_offer(contract *c, member *m, finger *f, tch_point point) {
    if (m->kind == KIND_TARGETED) {
        m->offered_in = c->round;
        f->offered = true;
    }
    bool bubbling = c->traits & TCH_TRAIT_BUBBLING;
    /* The path that a touch bubbles along may be fixed before its callbacks change the tree. */
    bool bubbled =
        bubbling && (c->nested_in == c->round || (m->registered && bubbles_to(c, m->node)));
    bool grouped = (c->traits & TCH_TRAIT_GROUPS_FINGERS) && c->finger_count > 1;
    /* A grab may outlast hiding, and then so does the joining of further fingers. */
    bool joins = grouped && holds_another(m, f);
    rule barrier = m->registered && m->changed_in != c->round && !joins
                       ? barrier_at(c, m, point, bubbled || grouped || f->doubtful)
                       : RULE_COUNT;
    const hold *swallower = f->named_in == c->round ? f->swallower : NULL;
    if (barrier == RULE_VISIBLE) {
        report(c, barrier, m, "was offered a touch while it was hidden");
    } else if (barrier != RULE_COUNT) {
        report(c, barrier, m, "was offered a touch at %g,%g, outside %s", AT(point),
               barrier == RULE_CLIP        ? "the clip of a node that it is under"
               : barrier == RULE_TRANSFORM ? "its bounds or a clip, as they are transformed"
               : barrier == RULE_SHAPE     ? "its shape"
                                           : "its bounds");
    } else if (swallower && !swallower->closed && !bubbled && !f->doubtful && !f->lifts) {
        report(c, RULE_SWALLOW, m, "was offered the touch at %g,%g after '%.60s' had swallowed it",
               AT(point), name_for_report(c, swallower->holder));
    }
    c->misoffered_in = barrier != RULE_COUNT ? c->round : c->misoffered_in;
}

/* ---- Who must ---- */

bool is_clearly_under(const contract *c, const member *m, tch_point point) {
    spot at = spot_in(c, m->node, point);
    bool clear = !isnan(at.x) && (!m->entry.bounded || lies_in(c, m->entry.bounds, at, -1)) &&
                 lies_on_shape(c, m, at, -1);
    for (uint32_t node = m->node; clear && node; node = parent_of(c, node)) {
        const place *p = c->places.items[node];
        clear = !p->hidden && (!p->clips || (!is_shapeless(p->clip) &&
                                             lies_in(c, p->clip, spot_in(c, node, point), -1)));
    }
    return clear;
}

static size_t depth_of(const contract *c, uint32_t node) {
    size_t depth = 0;
    for (; node; node = parent_of(c, node)) {
        depth++;
    }
    return depth;
}

/* Only where every design agrees. Ties are free, and so are a child with a negative z against its
 * parent, a handler on a node against one on none, and a priority against the tree. */
bool is_in_front(const contract *c, const member *front, const member *back) {
    if (!front->node || !back->node) {
        return !front->node && !back->node && front->entry.rank < back->entry.rank;
    }
    uint32_t a = front->node, b = back->node;
    size_t a_depth = depth_of(c, a), b_depth = depth_of(c, b);
    for (; a_depth > b_depth && parent_of(c, a) != b; a_depth--) {
        a = parent_of(c, a);
    }
    if (front->entry.rank > back->entry.rank) {
        return false;
    }
    if (parent_of(c, a) == b) {
        return c->places.items[a]->z >= 0 && !back->intercept;
    }
    for (; b_depth > a_depth; b_depth--) {
        b = parent_of(c, b);
    }
    while (parent_of(c, a) != parent_of(c, b)) {
        a = parent_of(c, a);
        b = parent_of(c, b);
    }
    return c->places.items[a]->z > c->places.items[b]->z;
}

/* Returns one that took the touch and need not be behind `m`; or else NULL, with any in *behind. */
static const member *taker_excusing(const contract *c, const finger *f, const member *m,
                                    const member **behind) {
    const hold *h = NULL;
    LIST_FOREACH(h, &f->holds, among_held) {
        if (h->holder->kind == KIND_TARGETED && !is_in_front(c, m, h->holder)) {
            return h->holder;
        }
        *behind = h->holder->kind == KIND_TARGETED ? h->holder : *behind;
    }
    return NULL;
}

static bool is_taken(const finger *f) {
    const hold *h = LIST_FIRST(&f->holds);
    while (h && h->holder->kind != KIND_TARGETED) {
        h = LIST_NEXT(h, among_held);
    }
    return h;
}

/* Whether a further finger may have joined one that no handler holds, and so go unheard. */
static bool may_join_nobody(const contract *c) {
    bool has_earlier = false;
    const finger *other = NULL;
    LIST_FOREACH(other, &c->fingers, among_all) {
        bool is_held = false;
        const hold *h = NULL;
        LIST_FOREACH(h, &other->holds, among_held) {
            is_held |= h->holder->kind == KIND_TARGETED && !h->orphaned;
        }
        if (other->began_in != c->round && !is_held) {
            return true;
        }
        has_earlier |= other->began_in != c->round;
    }
    return !has_earlier;
}

/* A lone finger must reach the front handler. Further ones must reach some handler. */
void judge_reach(contract *c, const finger *f) {
    /* Where a declined touch bubbles, it need not go on to what lies behind. */
    if (f->offered && (c->finger_count > 1 || ((c->traits & TCH_TRAIT_BUBBLING) && !is_taken(f)))) {
        return;
    }
    if (c->finger_count > 1 && (c->traits & TCH_TRAIT_GROUPS_FINGERS) && may_join_nobody(c)) {
        return;
    }
    members_search(c, f->start);
    const member *m = NULL;
    for (size_t passed = 0;
         passed < MOST_PASSED_OVER && (m = (const member *)index_take(&c->targeted)) != NULL;) {
        const member *behind = NULL;
        if ((c->finger_count == 1 && m->offered_in == c->round) ||
            !is_clearly_under(c, m, f->start)) {
            continue;
        }
        if (c->finger_count > 1) {
            report(c, RULE_FINGERS, m,
                   "was not offered the finger at %g,%g, though only %zu of %u were down",
                   AT(f->start), c->finger_count, c->finger_limit);
            return;
        }
        if (!taker_excusing(c, f, m, &behind)) {
            report(c, RULE_FROZEN, m,
                   "was not offered the tap at %g,%g, though no other finger was down%s%.60s%s",
                   AT(f->start), behind ? ", and '" : "", behind ? name_for_report(c, behind) : "",
                   behind ? "', which is behind it, took it" : "");
            return;
        }
        passed++;
    }
}
