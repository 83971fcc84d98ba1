#include "calls/table.h"

#include "engine/engines.h"
#include "support/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* ---- Sending ---- */

/* For an operation that is one member of the engine, whose arguments follow. */
#define SEND(member, ...) \
    static tch_status send_##member(const operands *to, const call *made) { \
        (void)made; \
        return to->engine->member(__VA_ARGS__); \
    }
#define NEEDS(name) .member = offsetof(tch_engine, name), .member_name = #name
#define SENT(name) send_##name, NEEDS(name)
#define POINT(first) ((tch_point){made->reals[first], made->reals[(first) + 1]})
#define CHANGE (made->given & WITH_TRANSITION ? TCH_TRANSITION : TCH_CUT)

SEND(watch, to->self, *to->handle, made->choice, to->crossed)
SEND(refresh_pointers, to->self)
SEND(set_priority, to->self, to->delegate, *to->handle, made->number)
SEND(set_enabled, to->self, made->choice)
SEND(cancel_all, to->self)
SEND(cancel_handler, to->self, *to->handle)
SEND(index_now, to->self)
SEND(node_create, to->self,
     &(tch_node_desc){to->parent, call_rank(made), call_rect(made), false, call_transform(made)},
     to->node)
SEND(node_set_transform, to->self, *to->node, call_transform(made))
SEND(node_destroy, to->self, *to->node)
SEND(node_set_parent, to->self, *to->node, to->parent)
SEND(node_set_z, to->self, *to->node, made->number)
SEND(node_raise, to->self, *to->node)
SEND(node_set_clip, to->self, *to->node, call_rect(made))
SEND(node_set_visible, to->self, *to->node, made->code == OP_SHOW)
SEND(modal_open, to->self, *to->node)
SEND(modal_close, to->self, *to->node)
SEND(steal, to->self, *to->handle, (uint32_t)made->number)
SEND(layer_create, to->self, to->desc, to->layer)
SEND(layer_destroy, to->self, *to->layer)
SEND(layer_set_touch, to->self, *to->layer, made->choice)
SEND(layer_set_accelerometer, to->self, *to->layer, made->choice)
SEND(scene_replace, to->self, *to->layer, CHANGE)
SEND(scene_push, to->self, *to->layer, CHANGE)
SEND(scene_pop, to->self, CHANGE)
SEND(scene_end_transition, to->self)
SEND(accelerate, to->self, (tch_acceleration){made->reals[0], made->reals[1], made->reals[2], 0})
SEND(set_hold, to->self, *to->handle, (uint32_t)made->number, made->code == OP_TAKE_HOLD)
SEND(add_gesture, to->self, to->recogniser, to->handle)
SEND(advance, to->self, made->time)
SEND(set_timing, to->self, (const tch_timing[]){call_timing(made)})
SEND(set_coasting, to->self, *to->handle, made->code == OP_COAST)

static tch_status send_swallow(const operands *to, const call *made) {
    (void)made;
    to->engine->swallow(to->self, to->touch);
    return TCH_OK;
}

static tch_status send_hand_on(const operands *to, const call *made) {
    return to->engine->hand_on(to->self, to->gesture, POINT(0)) ? TCH_OK : TCH_ERROR_NOT_FOUND;
}

static tch_status send_input(const operands *to, const call *made) {
    if (call_has_pointers(made)) {
        return to->engine->input_pointers(to->self, (const tch_pointer_event[]){call_event(made)});
    }
    return to->engine->input(to->self, (tch_phase)made->code, made->contacts, made->contact_count,
                             made->time);
}

static tch_status send_targeted(const operands *to, const call *made) {
    return made->given & ROUTE_OPTIONS
               ? to->engine->add_targeted_on(to->self, &to->desc->targeted, to->desc->route,
                                             to->handle)
               : engine_add_targeted(to->engine, to->self, &to->desc->targeted, to->handle);
}

static tch_status send_standard(const operands *to, const call *made) {
    return made->given & ROUTE_OPTIONS
               ? to->engine->add_standard_on(to->self, &to->desc->standard, to->desc->route,
                                             to->handle)
               : engine_add_standard(to->engine, to->self, &to->desc->standard, to->handle);
}

static tch_status send_remove(const operands *to, const call *made) {
    return made->given & WITH_HANDLE ? to->engine->remove_handler(to->self, *to->handle)
                                     : to->engine->remove(to->self, to->delegate);
}

static tch_status send_remove_all(const operands *to, const call *made) {
    (void)made;
    to->engine->remove_all(to->self);
    return TCH_OK;
}

static tch_status send_bounds(const operands *to, const call *made) {
    return to->engine->set_handler_bounds
               ? to->engine->set_handler_bounds(to->self, *to->handle, call_rect(made))
               : to->engine->set_bounds(to->self, &to->delegate, to->handle, &made->rect, 1);
}

static tch_status send_set_viewport(const operands *to, const call *made) {
    return made->given & WITH_TURN
               ? to->engine->set_viewport_turned(to->self, POINT(0), POINT(2), call_turn(made))
               : to->engine->set_viewport(to->self, POINT(0), POINT(2));
}

static tch_status send_failures(const operands *to, const call *made) {
    to->memory->until_failure = (uint32_t)made->number;
    to->memory->fails_onward = made->given & WITH_ONWARD;
    return TCH_OK;
}

static tch_status send_destroy(const operands *to, const call *made) {
    (void)made;
    engine_destroy(to->engine, to->self);
    return TCH_OK;
}

/* ---- The table ---- */

const char *const hook_words[HOOK_COUNT] = {
    "began",          "moved", "ended",       "cancelled", "release",   "enter",
    "enter-finished", "exit",  "accelerated", "entered",   "inside",    "left",
    "dropped",        "tap",   "double-tap",  "pressed",   "unpressed", "shape"};
const char *const pointer_words[] = {"finger", "pen", "eraser", "mouse"};
static const char *const watch_words[] = {"hovers", "touches", "see-through"};
static const char *const gesture_words[] = {"tap",   "double-tap", "long-press", "pan",
                                            "pan-x", "pan-y",      "pinch"};
static const char *const switch_words[] = {"off", "on"};
static const char *const answer_words[] = {"no", "yes"};
static const char *const snapshot_words[] = {"end", "begin"};
static const char *const kind_words[] = {"targeted", "standard"};
static const char *const turn_words[] = {"0", "90", "180", "270"};

/* Each gives the fields of an op_arg, to go between braces. */
#define NAME .type = ARG_NAME, .label = "NAME"
#define CONTACTS \
    .type = ARG_CONTACTS, .label = "ID X Y [KIND] [pressure P] [buttons N] [ID X Y ...]..."
#define IDS(text, fewest) .type = ARG_IDS, .label = (text), .low = (fewest)
#define DEVICE OPTION("device", WITH_DEVICE), .type = ARG_DEVICE, .label = "N"
#define INTEGER(text, from, to) .type = ARG_INTEGER, .label = (text), .low = (from), .high = (to)
#define PRIORITY INTEGER("P", INT32_MIN, INT32_MAX)
#define Z INTEGER("N", INT32_MIN, INT32_MAX)
#define REALS(text, n) .type = ARG_REALS, .label = (text), .count = (n)
#define RECT REALS("X Y W H", 4), .kind = REALS_PLACE
#define PLACE REALS("X Y", 2), .kind = REALS_PLACE
#define CIRCLE REALS("X Y R", 3), .first = 4, .kind = REALS_PLACE
#define TRANSFORM REALS("A B C D TX TY", 6), .first = 4, .kind = REALS_TRANSFORM
#define CHOICE(text, list) \
    .type = ARG_CHOICE, .label = (text), .words = (list), .count = COUNT_OF(list)
#define PHASES .type = ARG_SET, .label = "PHASE...", .words = hook_words, .count = HOOK_RELEASE
#define OPTION(word, bit) .keyword = (word), .flag = (bit)
#define FLAG(word, bit) .type = ARG_FLAG, OPTION(word, bit)
#define NODE .type = ARG_NODE, .label = "NODE"
#define PARENT .type = ARG_PARENT, .label = "PARENT"
#define SLOT INTEGER("SLOT", 0, TCH_MAX_TOUCHES - 1)
#define SWITCH CHOICE("on|off", switch_words)
#define TRANSITION FLAG("transition", WITH_TRANSITION)

/* clang-format off */
#define PRIORITY_ARG {OPTION("priority", WITH_PRIORITY), PRIORITY}
#define HANDLER_ARGS \
    {OPTION("only", WITH_ONLY), PHASES}, {OPTION("node", WITH_NODE), NODE}, \
    {FLAG("overlay", WITH_OVERLAY)}, {FLAG("both", WITH_BOTH)}
#define TARGETED_ARGS \
    {FLAG("swallow", WITH_SWALLOW)}, {FLAG("decline", WITH_DECLINE)}, \
    {OPTION("rect", WITH_RECT), RECT}, {FLAG("intercept", WITH_INTERCEPT)}, \
    {FLAG("hold", WITH_HOLD)}, {OPTION("circle", WITH_CIRCLE), CIRCLE}

const op_info op_table[OP_DESTROY + 1] = {
    [OP_BEGAN] = {"began", ON_INPUT, SENT(input), .args = {{CONTACTS}, {DEVICE}}},
    [OP_MOVED] = {"moved", ON_INPUT, SENT(input), .args = {{CONTACTS}, {DEVICE}}},
    [OP_ENDED] = {"ended", ON_INPUT, SENT(input), .args = {{CONTACTS}, {DEVICE}}},
    [OP_CANCELLED] = {"cancelled", ON_INPUT, SENT(input), .args = {{CONTACTS}, {DEVICE}}},
    [OP_HOVER] = {"hover", ON_INPUT, SENT(input), .args = {{CONTACTS}, {DEVICE}}},
    [OP_GONE] = {"gone", ON_INPUT, SENT(input), .args = {{IDS("ID...", 1)}, {DEVICE}}},
    [OP_LIVE] = {"live", ON_INPUT, SENT(input), .args = {{IDS("[ID]...", 0)}, {DEVICE}}},
    [OP_TAP] = {"tap", ON_SCRIPT, .args = {{CONTACTS}, {DEVICE}}},
    [OP_TARGETED] = {"targeted", ON_NEW_HANDLER, send_targeted, .args = {
        {NAME}, PRIORITY_ARG, TARGETED_ARGS, HANDLER_ARGS}},
    [OP_STANDARD] = {"standard", ON_NEW_HANDLER, send_standard, .args = {
        {NAME}, PRIORITY_ARG, HANDLER_ARGS}},
    [OP_REMOVE] = {"remove", ON_DELEGATE, send_remove, .args = {
        {NAME}, {OPTION("handle", WITH_HANDLE), CHOICE("targeted|standard", kind_words)}}},
    [OP_REMOVE_ALL] = {"remove-all", ON_ENGINE, SENT(remove_all)},
    [OP_PRIORITY] = {"priority", ON_HANDLERS, SENT(set_priority), .args = {{NAME}, {PRIORITY}}},
    [OP_RECT] = {"rect", ON_HANDLERS, send_bounds, .args = {{NAME}, {RECT}}},
    [OP_NO_RECT] = {"no-rect", ON_HANDLERS, send_bounds, .args = {{NAME}}},
    [OP_VIEWPORT] = {"viewport", ON_ENGINE, SENT(set_viewport), .args = {
        {REALS("X Y SCALE_X SCALE_Y", 4)},
        {OPTION("turn", WITH_TURN), CHOICE("0|90|180|270", turn_words)}}},
    [OP_DISPATCH] = {"dispatch", ON_ENGINE, SENT(set_enabled), .args = {{SWITCH}}},
    [OP_CANCEL_ALL] = {"cancel-all", ON_ENGINE, SENT(cancel_all)},
    [OP_CANCEL] = {"cancel", ON_HANDLERS, SENT(cancel_handler), .args = {{NAME}}},
    [OP_REFRESH_POINTERS] = {"refresh-pointers", ON_ENGINE, SENT(refresh_pointers)},
    [OP_WATCH] = {"watch", ON_HANDLERS, SENT(watch), .args = {
        {NAME}, {.type = ARG_SET, .label = "[hovers] [touches] [see-through]", .words = watch_words,
                 .count = COUNT_OF(watch_words)}}},
    [OP_FAIL_ALLOCATION] = {"fail-allocation", ON_ENGINE, send_failures, .args = {
        {INTEGER("N", 0, INT32_MAX)}, {FLAG("onward", WITH_ONWARD)}}},
    [OP_INDEX_NOW] = {"index-now", ON_ENGINE, SENT(index_now)},
    [OP_ANSWER] = {"answer", .args = {{CHOICE("yes|no", answer_words)}}},
    [OP_CLOCK] = {"clock", .args = {{.type = ARG_TIME, .label = "TICKS"}}},
    [OP_SNAPSHOT] = {"snapshot", .args = {{CHOICE("begin|end", snapshot_words)}}},
    [OP_SAMPLE] = {"sample", .args = {
        {.type = ARG_DEVICE, .label = "ID"}, {PLACE}, {.type = ARG_TIME, .label = "TICKS"},
        {OPTION("pressure", WITH_PRESSURE), REALS("P", 1), .first = 2}}},
    [OP_ON] = {"on", .prefix = true, .args = {
        {NAME}, {CHOICE("PHASE", hook_words)}, {OPTION("skip", WITH_SKIP), INTEGER("N", 0, INT32_MAX)},
        {FLAG("briefly", WITH_BRIEFLY)}}},
    [OP_REPEAT] = {"repeat", .prefix = true, .args = {
        {INTEGER("N", 1, TCH_MAX_HANDLERS)}, {OPTION("step", WITH_STEP), REALS("DX DY", 2)}}},
    [OP_MAX_TOUCHES] = {"max-touches", .args = {{INTEGER("N", 1, TCH_MAX_TOUCHES)}}},

    [OP_NODE] = {"node", ON_NODE, SENT(node_create), .args = {
        {NODE}, {OPTION("in", WITH_PARENT), PARENT}, {OPTION("z", WITH_Z), Z},
        {OPTION("clip", WITH_RECT), RECT}, {OPTION("transform", WITH_TRANSFORM), TRANSFORM}}},
    [OP_REMOVE_NODE] = {"remove-node", ON_NODE, SENT(node_destroy), .args = {{NODE}}},
    [OP_PARENT] = {"parent", ON_NODE, SENT(node_set_parent), .args = {
        {NODE}, {OPTION(NULL, WITH_PARENT), PARENT}}},
    [OP_Z] = {"z", ON_NODE, SENT(node_set_z), .args = {{NODE}, {Z}}},
    [OP_RAISE] = {"raise", ON_NODE, SENT(node_raise), .args = {{NODE}}},
    [OP_CLIP] = {"clip", ON_NODE, SENT(node_set_clip), .args = {
        {NODE}, {OPTION(NULL, WITH_RECT), RECT}}},
    [OP_HIDE] = {"hide", ON_NODE, SENT(node_set_visible), .args = {{NODE}}},
    [OP_SHOW] = {"show", ON_NODE, SENT(node_set_visible), .args = {{NODE}}},
    [OP_MODAL] = {"modal", ON_NODE, SENT(modal_open), .args = {{NODE}}},
    [OP_END_MODAL] = {"end-modal", ON_NODE, SENT(modal_close), .args = {{NODE}}},
    [OP_STEAL] = {"steal", ON_HANDLERS, SENT(steal), .args = {{NAME}, {SLOT}}},
    [OP_TRANSFORM] = {"transform", ON_NODE, SENT(node_set_transform), .args = {
        {NODE}, {OPTION(NULL, WITH_TRANSFORM), TRANSFORM}}},
    [OP_WHY] = {"why", ON_POINT, NEEDS(explain), .args = {{PLACE}}},
    [OP_PICK] = {"pick", ON_POINT, NEEDS(pick), .args = {
        {PLACE}, {OPTION("first", WITH_FIRST), INTEGER("N", 0, INT32_MAX)}}},
    [OP_TO_LOCAL] = {"to-local", ON_POINT, NEEDS(node_to_local), .args = {{NODE}, {PLACE}}},
    [OP_FROM_LOCAL] = {"from-local", ON_POINT, NEEDS(node_from_local), .args = {{NODE}, {PLACE}}},
    [OP_LOCAL] = {"local", ON_POINT, NEEDS(touch_local)},

    [OP_SWALLOW] = {"swallow", ON_CALLBACK, SENT(swallow), .args = {{OPTION(NULL, WITH_SLOT), SLOT}}},
    [OP_TAKE_HOLD] = {"take-hold", ON_HANDLERS, SENT(set_hold), .args = {{NAME}, {SLOT}}},
    [OP_DROP_HOLD] = {"drop-hold", ON_HANDLERS, SENT(set_hold), .args = {{NAME}, {SLOT}}},

    [OP_GESTURE] = {"gesture", ON_NEW_GESTURE, SENT(add_gesture), .args = {
        {NAME}, {CHOICE("KIND", gesture_words)}, {OPTION("node", WITH_NODE), NODE},
        {OPTION("rect", WITH_RECT), RECT}, {OPTION("circle", WITH_CIRCLE), CIRCLE},
        {FLAG("overlay", WITH_OVERLAY)}, {FLAG("exclusive", WITH_EXCLUSIVE)},
        {FLAG("patient", WITH_PATIENT)}, {FLAG("pressed", WITH_PRESSED)}}},
    [OP_WAIT] = {"wait", ON_ENGINE, send_advance, .args = {{REALS("MS", 1)}}},
    [OP_TIMING] = {"timing", ON_ENGINE, SENT(set_timing), .args = {
        {OPTION("ticks-per-second", WITH_RATE), .type = ARG_TIME, .label = "N"},
        {OPTION("slop", WITH_SLOP), REALS("S", 1)},
        {OPTION("double-tap-slop", WITH_DOUBLE_TAP_SLOP), REALS("S", 1), .first = 1},
        {OPTION("long-press", WITH_LONG_PRESS), REALS("MS", 1), .first = 2},
        {OPTION("double-tap", WITH_DOUBLE_TAP), REALS("MS", 1), .first = 3}}},
    [OP_COAST] = {"coast", ON_HANDLERS, SENT(set_coasting), .args = {{NAME}}},
    [OP_END_COAST] = {"end-coast", ON_HANDLERS, SENT(set_coasting), .args = {{NAME}}},
    [OP_HAND_ON] = {"hand-on", ON_CALLBACK, SENT(hand_on), .args = {{REALS("DX DY", 2)}}},

    [OP_LAYER] = {"layer", ON_NEW_LAYER, SENT(layer_create), .args = {
        {NAME}, {OPTION("in", WITH_PARENT), PARENT}, {FLAG("touch", WITH_TOUCH)},
        {FLAG("accelerometer", WITH_ACCELEROMETER)}, {FLAG("targeted", WITH_TARGETED)},
        {OPTION("owns", WITH_OWNS), .type = ARG_OWNED, .label = "NODE"},
        PRIORITY_ARG, TARGETED_ARGS, HANDLER_ARGS}},
    [OP_REMOVE_LAYER] = {"remove-layer", ON_LAYER, SENT(layer_destroy), .args = {{NAME}}},
    [OP_TOUCH] = {"touch", ON_LAYER, SENT(layer_set_touch), .args = {{NAME}, {SWITCH}}},
    [OP_ACCELEROMETER] = {"accelerometer", ON_LAYER, SENT(layer_set_accelerometer), .args = {
        {NAME}, {SWITCH}}},
    [OP_REPLACE_SCENE] = {"replace-scene", ON_LAYER, SENT(scene_replace), .args = {
        {NAME}, {TRANSITION}}},
    [OP_PUSH_SCENE] = {"push-scene", ON_LAYER, SENT(scene_push), .args = {{NAME}, {TRANSITION}}},
    [OP_POP_SCENE] = {"pop-scene", ON_ENGINE, SENT(scene_pop), .args = {{TRANSITION}}},
    [OP_END_TRANSITION] = {"end-transition", ON_ENGINE, SENT(scene_end_transition)},
    [OP_ACCELERATE] = {"accelerate", ON_ENGINE, SENT(accelerate), .args = {{REALS("X Y Z", 3)}}},

    [OP_DESTROY] = {"destroy", ON_ENGINE, .send = send_destroy},
};
/* clang-format on */

const char *touch_details_text(const tch_touch *touch, char room[DETAILS_ROOM]) {
    char *end = room;
    *end = '\0';
    if (touch->kind) {
        end += touch->kind <= TCH_MOUSE ? sprintf(end, " %s", pointer_words[touch->kind])
                                        : sprintf(end, " kind %u", touch->kind);
    }
    end += touch->pressure != 0 ? sprintf(end, " pressure %g", touch->pressure) : 0;
    end += touch->buttons ? sprintf(end, " buttons %u", touch->buttons) : 0;
    if (touch->device) {
        sprintf(end, " device %" PRId64, (int64_t)touch->device);
    }
    return room;
}

size_t command_length(const call *command) {
    size_t length = 1;
    while (op_table[command[length - 1].code].prefix) {
        length++;
    }
    return length;
}

/* ---- What an engine lacks ---- */

static bool has_member(const tch_engine *engine, size_t offset) {
    void (*member)(void);
    memcpy(&member, (const char *)engine + offset, sizeof member);
    return member;
}

static bool ids_fit_an_int(const call *made) {
    bool fit = true;
    for (uint32_t i = 0; i < made->contact_count; i++) {
        fit &= (int64_t)made->contacts[i].id == (int32_t)made->contacts[i].id;
    }
    return fit;
}

static const char *input_lacks(const tch_engine *engine, const call *made) {
    if (call_has_pointers(made) && !engine->input_pointers) {
        return "input_pointers";
    }
    bool fit = (engine->features & TCH_ENGINE_WIDE_IDS) || ids_fit_an_int(made);
    return fit ? NULL : "ids that do not fit an int";
}

/* Returns the first thing that is lacking. */
#define REQUIRE(needed, present, what) \
    if ((needed) && !(present)) { \
        return what; \
    }

static const char *options_lack(const tch_engine *engine, op_code code, uint32_t given) {
    REQUIRE(code == OP_STANDARD && (given & ROUTE_OPTIONS), engine->add_standard_on,
            "add_standard_on");
    REQUIRE(given & (WITH_NODE | WITH_OWNS), engine->node_create, "nodes");
    REQUIRE(given & WITH_TRANSFORM, engine->node_set_transform, "node_set_transform");
    REQUIRE(given & WITH_CIRCLE, engine->features & TCH_ENGINE_SHAPES, "shapes");
    REQUIRE(given & WITH_TURN, engine->set_viewport_turned, "set_viewport_turned");
    REQUIRE(given & (WITH_INTERCEPT | WITH_HOLD), engine->steal, "steal");
    REQUIRE(given & WITH_OVERLAY, engine->modal_open, "modal_open");
    REQUIRE(given & WITH_Z, engine->node_set_z, "node_set_z");
    REQUIRE(code == OP_NODE && (given & WITH_RECT), engine->node_set_clip, "node_set_clip");
    REQUIRE(given & WITH_HANDLE, engine->remove_handler, "remove_handler");
    return NULL;
}

static const char only_exact_layers[] = "the exact rules, which alone cover layers";
static const char only_exact[] = "the exact rules, which alone cover it";

static const char *hook_lacks(const tch_engine *engine, unsigned hook) {
    bool is_exact = engine->rules == TCH_RULES_EXACT;
    bool of_layer = hook >= HOOK_ENTER && hook <= HOOK_ACCELERATED;
    REQUIRE(hook == HOOK_RELEASE, engine->features & TCH_ENGINE_RELEASE, "release hooks");
    REQUIRE(hook_is_crossing(hook), engine->watch, "watch");
    REQUIRE(of_layer, engine->layer_create, "layers");
    REQUIRE(of_layer, is_exact, only_exact_layers);
    REQUIRE(hook_is_recognisers(hook), engine->add_gesture, "add_gesture");
    REQUIRE(hook_is_recognisers(hook), is_exact, only_exact);
    return NULL;
}

static const char *operation_lacks(const tch_engine *engine, op_code code) {
    const op_info *info = &op_table[code];
    bool is_exact = engine->rules == TCH_RULES_EXACT;
    bool has_bounds = engine->features & TCH_ENGINE_BOUNDS;
    REQUIRE(info->member, has_member(engine, info->member), info->member_name);
    REQUIRE(code == OP_STANDARD, engine_has_standard(engine), "standard handlers");
    REQUIRE(code == OP_NO_RECT && has_bounds, engine->set_handler_bounds, "set_handler_bounds");
    REQUIRE(code == OP_FAIL_ALLOCATION, engine->features & TCH_ENGINE_ALLOCATOR, "allocator hooks");
    REQUIRE(code >= OP_LAYER, is_exact, only_exact_layers);
    REQUIRE(code >= OP_SWALLOW && code != OP_WAIT, is_exact, only_exact);
    return NULL;
}

const char *call_lacks(const tch_engine *engine, const call *made) {
    const uint32_t by_id_alone =
        TCH_TRAIT_NO_MALFORMED_INPUT | TCH_TRAIT_NUMBERED_FINGERS | TCH_TRAIT_NO_IDS;
    if ((engine->traits & by_id_alone) && (call_has_pointers(made) || made->code == OP_WATCH)) {
        return "pointers, which its traits rule out";
    }
    if (call_is_input(made)) {
        return input_lacks(engine, made);
    }
    if (made->code == OP_ON) {
        return hook_lacks(engine, made->choice);
    }
    const char *lacking = operation_lacks(engine, made->code);
    return lacking ? lacking : options_lack(engine, made->code, call_options(made));
}
