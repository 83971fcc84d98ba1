#include "mutator/generate.h"

#include "engine/engines.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define PICK(g, pool) ((pool)[rng_below(&(g)->random, COUNT_OF(pool))])

enum { CELL = 16, EXTRA_WEIGHT_MAX = 7 };

/* How much more often than once each call is drawn. */
static const uint8_t extra_weights[OP_COUNT] = {
    [OP_BEGAN] = 7,      [OP_MOVED] = 4,     [OP_ENDED] = 4,   [OP_TAP] = 5,
    [OP_TARGETED] = 7,   [OP_STANDARD] = 3,  [OP_REMOVE] = 5,  [OP_PRIORITY] = 2,
    [OP_RECT] = 2,       [OP_NODE] = 6,      [OP_PARENT] = 1,  [OP_MODAL] = 1,
    [OP_HIDE] = 1,       [OP_STEAL] = 3,     [OP_LAYER] = 6,   [OP_REPLACE_SCENE] = 2,
    [OP_PUSH_SCENE] = 2, [OP_TRANSFORM] = 4, [OP_PICK] = 1,    [OP_LOCAL] = 1,
    [OP_HOVER] = 5,      [OP_WATCH] = 5,     [OP_GESTURE] = 7, [OP_WAIT] = 6,
    [OP_HAND_ON] = 1,
};

/* `repeat` makes the names with a dot. The first letter keeps a name to one kind of handler. */
static const char *const targeted_names[] = {"t0", "t0", "t0", "t1", "t1", "t2", "t3"};
static const char *const standard_names[] = {"s0", "s0", "s1", "s2"};
static const char *const both_names[] = {"b0"};
static const char *const layer_names[] = {"l0", "l0", "l1", "l1", "l2", "l3"};
static const char *const gesture_names[] = {"g0", "g1", "g2", "g3", "g4"};
static const char *const copy_names[] = {"t0.1", "t0.2", "t0.9", "t0.17", "t0.40", "t1.1", "t1.20"};
static const char *const node_names[] = {"n0", "n0", "n0", "n1", "n1",   "n1",
                                         "n2", "n2", "n3", "n4", "n0.1", "n1.9"};

const char *find_text(const char *text, size_t size, const char *part, size_t length) {
    const char *end = text + size;
    for (const char *at = text; (at = memchr(at, *part, (size_t)(end - at))); at++) {
        if ((size_t)(end - at) >= length && at[length - 1] == part[length - 1] &&
            memcmp(at, part, length) == 0) {
            return at;
        }
    }
    return NULL;
}

static bool one_in(generator *g, uint32_t odds) {
    return rng_one_in(&g->random, odds);
}

static uint32_t below(generator *g, uint32_t limit) {
    return rng_below(&g->random, limit);
}

static bool has_trait(const generator *g, uint32_t traits) {
    return g->engine->traits & traits;
}

static uint32_t draw_landmark(generator *g) {
    uint32_t count = (uint32_t)g->scene->places.count;
    return (g->focus + count - 1 + (one_in(g, 3) ? below(g, 3) : 1)) % count;
}

/* In a scene: the node of a handler in focus, or one above it; or any of the scene's. */
static const char *draw_node(generator *g) {
    if (!g->scene || !g->scene->parents.count || one_in(g, 3)) {
        return PICK(g, node_names);
    }
    const uint32_t *parents = g->scene->parents.items;
    uint32_t node = g->scene->places.items[draw_landmark(g)].node;
    if (g->stays_local) {
        return node && parents[node - 1] ? g->scene->nodes.records.items[node - 1].text
                                         : PICK(g, node_names);
    }
    node = node && !one_in(g, 6) ? node : 1 + below(g, (uint32_t)g->scene->parents.count);
    while (parents[node - 1] && one_in(g, 2)) {
        node = parents[node - 1];
    }
    return g->scene->nodes.records.items[node - 1].text;
}

static const char *draw_name(generator *g, op_code code) {
    bool may_be_gesture = g->gestures && code < OP_LAYER && !call_adds(&(call){.code = code});
    if ((code >= OP_GESTURE && code < OP_LAYER) || (may_be_gesture && one_in(g, 2))) {
        return PICK(g, gesture_names);
    }
    if (g->scene && code != OP_TARGETED && code != OP_STANDARD && code < OP_LAYER &&
        !one_in(g, 3)) {
        return g->scene->handlers.records.items[draw_landmark(g)].text;
    }
    if (code >= OP_LAYER || (g->layers && one_in(g, code == OP_ON ? 2 : 5))) {
        return PICK(g, layer_names);
    }
    if (one_in(g, 12)) {
        return PICK(g, both_names);
    }
    bool targeted = code == OP_TARGETED || code == OP_RECT || code == OP_STEAL || code == OP_WATCH;
    if (code == OP_STANDARD || (!targeted && engine_has_standard(g->engine) && one_in(g, 4))) {
        return PICK(g, standard_names);
    }
    return one_in(g, 10) ? PICK(g, copy_names) : PICK(g, targeted_names);
}

/* A command on a name that nothing has added does nothing. */
static const char *draw_name_in_use(generator *g, op_code code) {
    const char *name = draw_name(g, code);
    for (int tries = 0; tries < 3 && !g->scene && !call_adds(&(call){.code = code}) &&
                        !find_text(g->text, *g->text_size, name, strcspn(name, "."));
         tries++) {
        name = draw_name(g, code);
    }
    return name;
}

static int32_t draw_integer(generator *g, op_code code, const op_arg *arg) {
    static const int32_t crowds[] = {2, 2, 3, 3, 4, 5, 9, 17, 20, 33, 40, 65, 70, 130};
    static const int32_t multitudes[] = {300, 600, 1100, TCH_MAX_WAITING + 1};
    if (code == OP_REPEAT) {
        return one_in(g, 24) ? PICK(g, multitudes) : PICK(g, crowds);
    }
    if (one_in(g, 24)) {
        return one_in(g, 2) ? arg->low : arg->high;
    }
    int32_t value = (int32_t)below(g, one_in(g, 6) ? 40 : 3);
    return arg->low < 0 ? value - 1 : arg->low + value;
}

static float draw_odd_real(generator *g) {
    static const float odd[] = {NAN, INFINITY, FLT_MAX, FLT_MIN, 0x1p24F, 0x1p31F, 1e20F, 0.1F, 0};
    bool is_erased = has_trait(g, TCH_TRAIT_INTEGERS);
    float size = !is_erased && one_in(g, 2) ? PICK(g, odd) : ldexpf(1, (int)below(g, 40) - 8);
    return one_in(g, 2) ? -size : size;
}

static float draw_place(generator *g) {
    if (one_in(g, 40)) {
        return draw_odd_real(g);
    }
    float edge = (float)(CELL * below(g, one_in(g, 4) ? 12 : 2));
    return one_in(g, 4) ? edge + (float)below(g, CELL) - 1 : edge;
}

tch_contact generate_finger(generator *g, uint64_t id) {
    if (!g->scene) {
        return (tch_contact){id, id ? draw_place(g) : 0, 0};
    }
    static const float shares[] = {0.5F, 0.5F, 0.5F, 0.5F, 0.5F, 0, 0.99F, 1};
    const landmark *place = &g->scene->places.items[draw_landmark(g)];
    tch_point point = {place->rect.x + place->rect.w * PICK(g, shares), place->rect.y};
    point.y += place->rect.h * PICK(g, shares);
    point = landmark_on_screen(g->scene, place, point);
    return (tch_contact){id, point.x, point.y};
}

static float draw_size(generator *g) {
    static const float sizes[] = {1, 5, CELL, CELL, CELL, 2 * CELL, 2 * CELL, 100, 1000};
    return one_in(g, 16) ? draw_odd_real(g) : PICK(g, sizes);
}

static float draw_real(generator *g, op_code code, uint32_t index) {
    static const float scales[] = {1, 2, -1, 0.5F, 3};
    static const float waits[] = {0,        4,   16,  16,       40,  100, 200,
                                  299.999F, 300, 300, 499.999F, 500, 500};
    if (code == OP_WAIT || (code == OP_TIMING && !one_in(g, 4))) {
        return PICK(g, waits);
    }
    if (code == OP_VIEWPORT && index >= 2) {
        return one_in(g, 8) ? draw_odd_real(g) : PICK(g, scales);
    }
    if (index >= 2 || code == OP_REPEAT) {
        return draw_size(g);
    }
    if (g->scene && code != OP_VIEWPORT && !one_in(g, 4)) {
        tch_rect near = g->scene->places.items[draw_landmark(g)].rect;
        return index ? near.y : near.x;
    }
    return draw_place(g);
}

/* Mostly those that keep the usual points and rectangles meeting, on an edge if possible. */
static tch_transform draw_transform(generator *g) {
    static const tch_transform kinds[] = {{1, 0, 0, 1, 0, 0},
                                          {1, 0, 0, 1, 0, 0},
                                          {1, 0, 0, 1, -CELL, 0},
                                          {1, 0, 0, 1, 0, CELL},
                                          {1, 0, 0, 1, 0, -1e6F},
                                          {1, 0, 0, 1, 0, 1e6F},
                                          {2, 0, 0, 2, 0, 0},
                                          {0.5F, 0, 0, 3, 0, 0},
                                          {-1, 0, 0, 1, CELL, 0},
                                          {0, 1, -1, 0, CELL, 0},
                                          {0.6F, 0.8F, -0.8F, 0.6F, 0, 0},
                                          {1, 0, 1, 1, 0, 0},
                                          {0, 0, 0, 0, 0, 0},
                                          {1, 2, 2, 4, 0, 0}};
    tch_transform t = PICK(g, kinds);
    t.tx += one_in(g, 4) ? draw_place(g) : 0;
    t.ty -= one_in(g, 4) ? draw_place(g) : 0;
    return t;
}

static float draw_factor(generator *g) {
    return one_in(g, 3) ? draw_odd_real(g) : (float)below(g, 9) / 2 - 2;
}

static void draw_contacts(generator *g, call *o) {
    static const uint32_t counts[] = {2, 2, 2, 2, 3, 3, 4, 5};
    static const uint64_t odd_ids[] = {INT32_MAX, UINT64_MAX, UINT64_C(1) << 32, 64, 256};
    bool palm = one_in(g, 100);
    o->contact_count = palm ? 6 + below(g, TCH_MAX_TOUCHES) : one_in(g, 4) ? PICK(g, counts) : 1;
    o->contacts = g->contacts;
    for (uint32_t i = 0; i < o->contact_count; i++) {
        tch_contact *contact = &g->contacts[i];
        contact->id = palm ? i : one_in(g, 40) ? PICK(g, odd_ids) : below(g, one_in(g, 3) ? 5 : 2);
        contact->x = draw_place(g);
        contact->y = draw_place(g);
        *contact = g->scene && !one_in(g, 4) ? generate_finger(g, contact->id) : *contact;
    }
}

static void draw_details(generator *g, call *o) {
    enum { VARIETIES = 4 };
    static const tch_detail pool[TCH_MAX_CONTACTS + VARIETIES] = {
        {0.5F, 1, TCH_PEN}, {NAN, 3, TCH_PEN}, {2, 0, TCH_MOUSE}, {-1, UINT16_MAX, UINT16_MAX}};
    o->details = g->pointers && one_in(g, 3) ? &pool[below(g, VARIETIES)] : NULL;
    o->details = call_lacks(g->engine, o) ? NULL : o->details;
}

static uint32_t draw_choice(generator *g, const call *o, const op_arg *arg) {
    if (o->code != OP_ON) {
        return below(g, arg->count);
    }
    if (o->name[0] == 'g' && one_in(g, 3)) {
        return HOOK_TAP + below(g, HOOK_UNPRESSED - HOOK_TAP + 1);
    }
    if (g->pointers && one_in(g, 2)) {
        return HOOK_ENTERED + below(g, TCH_DROPPED + 1);
    }
    return one_in(g, 3) ? TCH_BEGAN
                        : below(g, o->name[0] == 'l' ? HOOK_ACCELERATED + 1 : HOOK_RELEASE + 1);
}

static void draw_value(generator *g, call *o, const op_arg *arg) {
    switch (arg->type) {
    case ARG_NAME:
        o->name = draw_name_in_use(g, o->code);
        break;
    case ARG_NODE:
    case ARG_OWNED:
        CALL_NAME_FIELD(o, arg->type) = draw_node(g);
        break;
    case ARG_PARENT:
        o->parent = o->code == OP_LAYER ? PICK(g, layer_names) : draw_node(g);
        break;
    case ARG_INTEGER:
        o->number = draw_integer(g, o->code, arg);
        break;
    case ARG_REALS:
        if (arg->kind == REALS_TRANSFORM) {
            o->transform = draw_transform(g);
            break;
        }
        for (uint32_t i = 0; i < arg->count; i++) {
            o->reals[arg->first + i] = draw_real(g, o->code, i);
        }
        break;
    case ARG_CHOICE:
        o->choice = draw_choice(g, o, arg);
        break;
    case ARG_SET:
        o->choice = below(g, 1U << arg->count);
        break;
    case ARG_CONTACTS:
        draw_contacts(g, o);
        draw_details(g, o);
        break;
    case ARG_IDS:
        draw_contacts(g, o);
        o->contact_count = one_in(g, 3) ? (uint32_t)arg->low : o->contact_count;
        break;
    case ARG_DEVICE:
        o->device = one_in(g, 16) ? UINT64_MAX : below(g, 3);
        break;
    default:
        break;
    }
}

static bool wants_option(generator *g, const op_arg *arg) {
    uint32_t flag = arg->flag;
    if (g->stays_local && flag == WITH_RECT) {
        return true;
    }
    if ((flag == WITH_PRIORITY && has_trait(g, TCH_TRAIT_NO_PRIORITIES)) ||
        (flag == WITH_SWALLOW && has_trait(g, TCH_TRAIT_ONE_TARGET)) ||
        (flag == WITH_DECLINE && has_trait(g, TCH_TRAIT_CANNOT_DECLINE))) {
        return false;
    }
    if (flag & (WITH_NODE | WITH_INTERCEPT | WITH_HOLD | WITH_OVERLAY)) {
        return g->nodes && (flag == WITH_NODE ? !one_in(g, 4) : one_in(g, 6));
    }
    if (flag == WITH_DEVICE) {
        return g->pointers && one_in(g, 3);
    }
    if (flag == WITH_OWNS) {
        return g->nodes && one_in(g, 2);
    }
    if (flag & (WITH_TOUCH | WITH_STEP) || (flag == WITH_TRANSFORM && !arg->keyword)) {
        return !one_in(g, 4);
    }
    return one_in(g, flag & (WITH_ONLY | WITH_DECLINE | WITH_CIRCLE) ? 7
                     : flag == WITH_RECT                             ? 2
                                                                     : 3);
}

static void settle_kind(call *o) {
    bool shared = call_adds(o) && (o->name[0] == 'b' || o->name[0] == 'l');
    o->given = (o->given & ~(uint32_t)WITH_BOTH) | (shared ? WITH_BOTH : 0);
}

call generate_op(generator *g, op_code code) {
    call o = {.code = code, .name = ""};
    for (const op_arg *arg = op_table[code].args; arg->type != ARG_END; arg++) {
        if (!arg->flag || wants_option(g, arg)) {
            o.given |= arg->flag;
            draw_value(g, &o, arg);
            o.given &= arg->flag && call_lacks(g->engine, &o) ? ~arg->flag : UINT32_MAX;
        }
    }
    settle_kind(&o);
    return o;
}

static bool is_action(const generator *g, op_code code) {
    if (g->stays_local &&
        (op_table[code].subject == ON_ENGINE || code == OP_MODAL || code == OP_NO_RECT)) {
        return false;
    }
    if ((code >= OP_HOVER && code <= OP_LIVE) || code == OP_WATCH || code == OP_REFRESH_POINTERS) {
        return g->pointers;
    }
    if (code >= OP_NODE) {
        return code >= OP_LAYER ? g->layers : code >= OP_GESTURE ? g->gestures : g->nodes;
    }
    return !op_table[code].prefix && code != OP_MAX_TOUCHES &&
           !(code == OP_PRIORITY && has_trait(g, TCH_TRAIT_NO_PRIORITIES));
}

call generate_action(generator *g) {
    for (;;) {
        op_code code = (op_code)below(g, g->nodes || g->layers || g->gestures ? OP_COUNT : OP_NODE);
        if (below(g, EXTRA_WEIGHT_MAX + 1) <= extra_weights[code] && is_action(g, code)) {
            call o = generate_op(g, code);
            if (!call_lacks(g->engine, &o)) {
                return o;
            }
        }
    }
}

call generate_action_on(generator *g, const char *name) {
    for (;;) {
        call o = generate_action(g);
        if (!o.name[0]) {
            continue;
        }
        if (!name || !call_adds(&o) || o.name[0] == name[0]) {
            o.name = name ? name : o.name;
            return o;
        }
    }
}

call generate_prefix(generator *g) {
    for (;;) {
        call o = generate_op(g, one_in(g, 4) ? OP_REPEAT : OP_ON);
        if (!call_lacks(g->engine, &o)) {
            return o;
        }
    }
}

void generate_change(generator *g, call *o) {
    const op_arg *args = op_table[o->code].args;
    uint32_t count = 0;
    while (args[count].type != ARG_END) {
        count++;
    }
    const op_arg *arg = &args[count ? below(g, count) : 0];
    call changed = *o;
    if ((o->given & arg->flag) && (arg->type == ARG_FLAG || one_in(g, 2))) {
        changed.given &= ~arg->flag;
    } else if (arg->type == ARG_REALS && (o->given & arg->flag) == arg->flag) {
        uint32_t index = below(g, arg->count);
        changed.reals[arg->first + index] =
            arg->kind == REALS_TRANSFORM ? draw_factor(g) : draw_real(g, o->code, index);
    } else if (arg->type == ARG_INTEGER && o->number > arg->low && o->number < arg->high &&
               one_in(g, 3)) {
        changed.number += one_in(g, 2) ? 1 : -1;
    } else {
        changed.given |= arg->flag;
        draw_value(g, &changed, arg);
    }
    if (changed.name != o->name) {
        settle_kind(&changed);
    }
    changed.given |= call_adds(o) ? o->given & WITH_BOTH : 0;
    if (!call_lacks(g->engine, &changed)) {
        *o = changed;
    }
}
