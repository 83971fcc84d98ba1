#include "mutator/stories.h"

#include "mutator/append.h"

#include <string.h>
#include <sys/param.h>

static op_code any_lift(editor *e) {
    return below(e, 4) ? OP_ENDED : OP_CANCELLED;
}

/* One or two fingers from began to their end, with random commands between the events. */
static void append_touch(editor *e, uint32_t tenths_busy) {
    tch_contact fingers[] = {generate_finger(&e->draw, 0), generate_finger(&e->draw, 1)};
    uint32_t count = below(e, 4) ? 1 : 2;
    const op_code phases[] = {OP_BEGAN, OP_MOVED, any_lift(e)};
    for (size_t i = 0; i < COUNT_OF(phases); i++) {
        while (below(e, 10) < tenths_busy) {
            editor_insert_commands(e, editor_end(e));
        }
        append_input(e, phases[i], fingers, count);
        fingers[0].x += (float)below(e, 2);
    }
    if (below(e, 2)) { /* what the first touch left behind shows only at another */
        append_input(e, OP_TAP, fingers, 1);
    }
}

static call any_handler(editor *e) {
    call handler = generate_op(&e->draw, below(e, 3) ? OP_TARGETED : OP_STANDARD);
    return call_lacks(e->draw.engine, &handler) ? generate_op(&e->draw, OP_TARGETED) : handler;
}

/* One that the story's finger is sure to meet. */
static call handler_in_reach(editor *e) {
    call handler = any_handler(e);
    handler.given &= ~(uint32_t)(WITH_RECT | WITH_CIRCLE | WITH_NODE | WITH_ONLY);
    return handler;
}

void story_plain(editor *e) {
    for (uint32_t count = e->draw.nodes ? 1 + below(e, 4) : 0; count > 0; count--) {
        append_op(e, OP_NODE);
    }
    for (uint32_t count = below(e, 4) + !e->draw.scene; count > 0; count--) {
        bool is_layer = e->draw.layers && below(e, 3);
        append(e, (const call[]){is_layer ? generate_op(&e->draw, OP_LAYER) : any_handler(e)});
    }
    if (e->draw.layers) {
        append_op(e, OP_PUSH_SCENE);
    }
    append_touch(e, 4);
}

/* Whatever each round loses, such as a slot, runs out in the end. */
static void append_habit(editor *e) {
    static const uint32_t counts[] = {5, 6, 6, 11, 11, 17, 33, TCH_MAX_TOUCHES + 1};
    call handler = handler_in_reach(e);
    append(e, &handler);
    tch_contact finger = generate_finger(&e->draw, 0);
    op_code lift = below(e, 2) ? OP_CANCELLED : below(e, 4) ? OP_ENDED : OP_CANCEL_ALL;
    uint32_t new_ids = below(e, 2);
    bool is_busy = below(e, 2);
    uint64_t seed = rng_next(&e->draw.random);
    for (uint32_t count = PICK(e, counts); count > 0; count--, finger.id += new_ids) {
        append_input(e, OP_BEGAN, &finger, 1);
        if (is_busy) {
            e->draw.random = (rng){seed}; /* the same commands in each round */
            editor_insert_commands(e, editor_end(e));
        }
        append_input(e, lift, &finger, 1);
    }
    append(e, &handler);
    append_touch(e, 0);
}

/* Sorts and small arrays change their ways at about sixteen. */
static void append_dozens(editor *e) {
    static const uint32_t counts[] = {9, 17, 17, 18, 24, 33, 40};
    call member = {0};
    for (uint32_t groups = 1 + below(e, 2); groups > 0; groups--) {
        member = handler_in_reach(e);
        member.given &= below(e, 4) ? ~(uint32_t)WITH_SWALLOW : UINT32_MAX;
        append_repeated(e, PICK(e, counts), member);
    }
    for (uint32_t changes = below(e, 3); changes > 0; changes--) {
        char name[OP_MAX_NAME + 16];
        snprintf(name, sizeof name, "%s.%u", member.name, 1 + below(e, 20));
        call change = generate_action_on(&e->draw, below(e, 4) ? name : member.name);
        if (below(e, 2)) {
            append(e, &change);
        } else {
            append_hook(e, below(e, 2) ? name : member.name, below(e, HOOK_RELEASE), change);
        }
    }
    append_touch(e, 1);
}

static void append_latecomer(editor *e) {
    call host = handler_in_reach(e);
    call guest = any_handler(e);
    guest.given &= ~(uint32_t)WITH_NODE;
    append(e, &host);
    uint32_t phase = below(e, TCH_CANCELLED);
    append_hook(e, host.name, phase, guest);
    while (below(e, 5) < 2) { /* while the add still waits */
        append_hook(e, host.name, phase, generate_action_on(&e->draw, guest.name));
    }
    append_touch(e, 1);
    for (uint32_t changes = below(e, 3); changes > 0; changes--) {
        call change = generate_action_on(&e->draw, below(e, 4) ? guest.name : NULL);
        if (below(e, 2)) {
            append(e, &change);
        } else {
            append_hook(e, below(e, 2) ? guest.name : host.name, below(e, HOOK_RELEASE), change);
        }
    }
    append_touch(e, 1);
}

/* The change is made at once, or by the host's callback during a tap. */
static void append_changes(editor *e, const char *host, const call *changes, size_t count,
                           const tch_contact *finger) {
    for (size_t i = 0; i < count; i++) {
        if (host) {
            append_hook(e, host, TCH_BEGAN, changes[i]);
        } else {
            append(e, &changes[i]);
        }
    }
    if (host) {
        append_input(e, OP_TAP, finger, 1);
    }
}

static call turnover_op(editor *e, op_code code, const char *name) {
    call change = generate_op(&e->draw, code);
    change.name = name;
    change.given &= ~(uint32_t)(WITH_NODE | WITH_BOTH | WITH_SWALLOW | WITH_ONLY | WITH_HANDLE);
    return change;
}

/* A few handlers come and go, so that their records and handles are used again, by themselves and
 * by each other. Most steps have an effect, and a tap often shows what it was. */
static void append_turnover(editor *e) {
    static const char *const guests[] = {"t0", "t1", "t3"};
    static const op_code uses[] = {OP_RECT, OP_RECT, OP_PRIORITY};
    const call host = {OP_TARGETED, .name = "t2"};
    const tch_contact finger = generate_finger(&e->draw, 0);
    bool is_in[COUNT_OF(guests)] = {0};
    uint32_t cast = 2 + below(e, 2), host_turn = below(e, 4);
    for (uint32_t turn = 0, turns = 6 + below(e, 12); turn < turns; turn++) {
        if (turn == host_turn) {
            append(e, &host);
        }
        const char *caller = turn >= host_turn && below(e, 4) == 0 ? host.name : NULL;
        uint32_t who = below(e, cast), choice = is_in[who] ? below(e, 5) : 0;
        if (below(e, 12) == 0) {
            append_changes(e, caller, &(call){.code = OP_REMOVE_ALL}, 1, &finger);
            append(e, &host);
            memset(is_in, 0, below(e, 2) ? sizeof is_in : 0);
        }
        call steps[] = {turnover_op(e, OP_REMOVE, guests[who]),
                        turnover_op(e, OP_TARGETED, guests[who])};
        bool was_in = is_in[who];
        is_in[who] = !was_in || choice >= 3; /* at 3 and 4 it goes and comes straight back */
        caller = choice == 4 && turn >= host_turn ? host.name : caller;
        append_changes(e, caller, steps + !was_in, (size_t)was_in + is_in[who], &finger);
        if (below(e, is_in[who] ? 2 : 8) == 0) {
            call use[] = {steps[1], turnover_op(e, PICK(e, uses), guests[who])};
            bool adds_twice = below(e, 4) == 0;
            append_changes(e, below(e, adds_twice ? 2 : 4) ? NULL : host.name, use + !adds_twice,
                           1U + adds_twice, &finger);
            append_input(e, OP_TAP, &finger, 1);
        }
    }
    append_touch(e, 0);
}

/* Each callback feeds the input that causes the next, so an engine nests them or queues them, often
 * past a limit. The last few callbacks do something else besides. */
static void append_relay(editor *e) {
    static const uint32_t limits[] = {2, 4, 8, 8, 16, 16, 32, 32, 64, 64, 64, 100};
    static const op_code upsets[] = {OP_CANCEL_ALL, OP_DISPATCH, OP_REMOVE_ALL, OP_TAP, OP_ENDED};
    enum { LAST_FEW = 5 };
    call runner = handler_in_reach(e);
    runner.given &= ~(uint32_t)WITH_DECLINE;
    append(e, &runner);
    tch_contact finger = generate_finger(&e->draw, 0);
    bool is_moved = below(e, 4);
    call feed = {is_moved ? OP_MOVED : OP_BEGAN, .contacts = &finger, .contact_count = 1};
    call command[] = {{OP_ON, WITH_SKIP, .name = runner.name, .choice = feed.code}, feed};
    uint32_t length = PICK(e, limits) + below(e, LAST_FEW - 1);
    for (uint32_t link = 0; link < length; link++) {
        finger.id = is_moved ? 0 : link + 1;
        command->number = (int32_t)link;
        append(e, command);
    }
    command[1] = below(e, 2) ? generate_op(&e->draw, PICK(e, upsets)) : generate_action(&e->draw);
    for (uint32_t link = length - MIN(length, LAST_FEW); link <= length; link++) {
        command->number = (int32_t)link;
        append(e, command);
    }
    finger.id = 0;
    append_input(e, OP_BEGAN, &finger, 1);
    append_input(e, OP_MOVED, &finger, 1);
    append_input(e, any_lift(e), &finger, 1);
    append_touch(e, 0);
}

/* The high slots are reached only while many fingers are down. Some events are as large as can be.
 */
static void append_palm(editor *e) {
    static const uint32_t counts[] = {5,
                                      6,
                                      10,
                                      11,
                                      17,
                                      33,
                                      TCH_MAX_TOUCHES,
                                      TCH_MAX_TOUCHES + 1,
                                      TCH_MAX_POINTERS,
                                      TCH_MAX_CONTACTS};
    tch_contact fingers[TCH_MAX_CONTACTS];
    uint32_t count = PICK(e, counts);
    for (uint32_t id = 0; id < count; id++) {
        fingers[id] = generate_finger(&e->draw, id);
    }
    call handler = handler_in_reach(e);
    append(e, &handler);
    append(e, (const call[]){any_handler(e)});
    append_input(e, OP_BEGAN, fingers, count);
    for (uint32_t changes = 1 + below(e, 3); changes > 0; changes--) {
        append(e, (const call[]){generate_action_on(&e->draw, below(e, 2) ? handler.name : NULL)});
        uint32_t first = below(e, count);
        append_input(e, below(e, 2) ? OP_MOVED : any_lift(e), fingers + first, count - first);
    }
    append_touch(e, 1);
}

/* Work that passes up a tree is often cut off, or done another way, at some depth. */
static void append_chain(editor *e) {
    static const uint32_t depths[] = {6, 10, 18, 20, 34, 70};
    char nodes[2][16] = {"n0"};
    uint32_t depth = PICK(e, depths);
    call link = generate_op(&e->draw, OP_NODE);
    link.transform = (tch_transform){1, 0, 0, 1, (float)below(e, 2), 0};
    uint32_t options = link.given & (WITH_TRANSFORM | (below(e, 2) ? WITH_RECT : 0));
    for (uint32_t i = 0; i < depth; i++) {
        snprintf(nodes[i % 2], sizeof *nodes, "n%u", i);
        link.node = nodes[i % 2];
        link.parent = nodes[(i + 1) % 2];
        link.given = options | (i ? WITH_PARENT : 0);
        append(e, &link);
    }
    for (uint32_t count = 2 + below(e, 3); count > 0; count--) {
        call handler = generate_op(&e->draw, OP_TARGETED);
        snprintf(nodes[0], sizeof *nodes, "n%u", below(e, 2) ? depth - 1 : below(e, depth));
        handler.node = nodes[0];
        handler.given |= WITH_NODE;
        append(e, &handler);
    }
    tch_contact finger = {.x = options & WITH_TRANSFORM ? link.transform.tx * (float)depth : 0};
    for (uint32_t count = 1 + below(e, 3); count > 0; count--) {
        append_input(e, OP_TAP, &finger, 1);
        editor_insert_commands(e, editor_end(e));
    }
    append_input(e, OP_TAP, &finger, 1);
}

/* A callback destroys, hides or moves a node above its own, or beside it. */
static void append_family(editor *e) {
    static const char *const nodes[] = {"n0", "n1", "n2", "n3"};
    static const op_code upsets[] = {OP_REMOVE_NODE, OP_REMOVE_NODE, OP_REMOVE_NODE,
                                     OP_HIDE,        OP_PARENT,      OP_Z,
                                     OP_RAISE,       OP_CLIP,        OP_TRANSFORM};
    const char *handlers[COUNT_OF(nodes)] = {0};
    uint32_t count = 2 + below(e, COUNT_OF(nodes) - 1);
    for (uint32_t i = 0; i < count; i++) {
        call node = generate_op(&e->draw, OP_NODE);
        node.node = nodes[i];
        node.parent = nodes[i && below(e, 3) ? i - 1 : 0];
        node.given = (node.given & (WITH_Z | WITH_TRANSFORM)) | (i ? WITH_PARENT : 0);
        append(e, &node);
        call handler = handler_in_reach(e);
        handler.given |= WITH_NODE;
        handler.node = nodes[i];
        handlers[i] = handler.name;
        if (i + 1 == count || below(e, 2)) {
            append(e, &handler);
        }
    }
    for (uint32_t hooks = 1 + below(e, 2); hooks > 0; hooks--) {
        call upset = generate_op(&e->draw, PICK(e, upsets));
        upset.code = call_lacks(e->draw.engine, &upset) ? OP_REMOVE_NODE : upset.code;
        upset.node = nodes[below(e, count)];
        append_hook(e, handlers[below(e, 2) ? count - 1 : below(e, count)], below(e, HOOK_RELEASE),
                    upset);
    }
    append_touch(e, 1);
}

void story_deep(editor *e) {
    static const struct {
        void (*append)(editor *);
        uint32_t weight;
        bool needs_nodes;
    } stories[] = {
        {append_habit, 2, false},    {append_dozens, 4, false}, {append_latecomer, 8, false},
        {append_turnover, 8, false}, {append_palm, 1, false},   {append_family, 10, true},
        {append_chain, 1, true},     {append_relay, 2, false},
    };
    enum { WEIGHT_MAX = 10 };
    size_t choice = 0;
    do {
        choice = below(e, COUNT_OF(stories));
    } while (below(e, WEIGHT_MAX) >= stories[choice].weight ||
             (stories[choice].needs_nodes && !e->draw.engine->node_create));
    stories[choice].append(e);
}
