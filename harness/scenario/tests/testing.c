#include "scenario/tests/testing.h"

#include <math.h>

char *trace_of(runner_config config, lines *in, run_result *result) {
    char *text = NULL;
    size_t size = 0;
    config.trace = open_memstream(&text, &size);
    *result = run_lines(&config, in);
    fclose(config.trace);
    lines_close(in);
    return text;
}

char *text_of(const scenario *s) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    scenario_write(s, out);
    fclose(out);
    return text;
}

void assert_file_breaks(const tch_engine *engine, const char *folder, const char *name,
                        rule broken) {
    char *path = memory_format("%s/%s.scn", folder, name);
    lines in;
    assert_true(lines_open(&in, path));
    run_result result;
    free(trace_of((runner_config){.engine = engine, .check = true}, &in, &result));
    assert_int_equal(result.outcome, RUN_BROKEN_RULE);
    assert_string_equal(rule_name(result.faults.items->broken), rule_name(broken));
    free(path);
}

lines lines_of(const char *text) {
    lines in;
    lines_open_memory(&in, "test", text, strlen(text));
    return in;
}

enum { MOST_CONTACTS = 4, MOST_OPS = 4 };

static const char *const some_names[] = {"a", "b", "c", "d", "e", "a.1"};

static float random_real(rng *random) {
    static const float odd[] = {NAN, INFINITY, -1e30F, 3e38F, 1e-30F, -0.0F, 0.1F, 16777216, -7};
    return rng_one_in(random, 40) ? PICK(random, odd) : 5 * (float)rng_below(random, 9);
}

static void fill_arg(rng *random, call *o, const op_arg *arg, tch_contact *contacts) {
    static const uint64_t ids[] = {0, 1, 1, 1, 2, 2, 3, UINT64_MAX, (UINT64_C(1) << 32) + 1};
    if (arg_is_name(arg)) {
        CALL_NAME_FIELD(o, arg->type) = PICK(random, some_names);
    } else if (arg->type == ARG_INTEGER) {
        int32_t extreme = rng_one_in(random, 2) ? arg->low : arg->high;
        int32_t small = (arg->low < 0 ? -1 : arg->low) + (int32_t)rng_below(random, 3);
        o->number = rng_one_in(random, 30) ? extreme : small;
    } else if (arg->type == ARG_CHOICE) {
        uint32_t common = o->code == OP_ON ? HOOK_RELEASE + 1 : arg->count;
        o->choice = rng_below(random, rng_one_in(random, 2) ? common : arg->count);
    } else if (arg->type == ARG_SET) {
        o->choice = rng_below(random, 1U << arg->count);
    } else if (arg->type == ARG_CONTACTS || arg->type == ARG_IDS) {
        static const tch_detail details[2 * MOST_CONTACTS] = {
            {0.5F, 1, TCH_PEN}, {NAN, 0, 9}, {2, 3, TCH_MOUSE}, {-1, 0, TCH_ERASER}};
        bool has_details = arg->type == ARG_CONTACTS && rng_one_in(random, 8);
        o->details = has_details ? details + rng_below(random, MOST_CONTACTS) : NULL;
        o->contacts = contacts;
        o->contact_count = (o->code != OP_LIVE) + rng_below(random, MOST_CONTACTS);
        for (uint32_t i = 0; i < o->contact_count; i++) {
            contacts[i].id = PICK(random, ids);
            contacts[i].x = random_real(random);
            contacts[i].y = random_real(random);
        }
    }
    for (uint32_t i = 0; arg->type == ARG_REALS && i < arg->count; i++) {
        static const float factors[] = {1, 1, 0, 0, 0, -1, 2, 0.5F, 0.7F};
        bool is_factor = arg->kind == REALS_TRANSFORM && i < 4 && !rng_one_in(random, 20);
        o->reals[arg->first + i] = is_factor ? PICK(random, factors) : random_real(random);
    }
}

/* Leans towards what keeps touches flowing. */
static void temper(rng *random, const roughness *how, call *o) {
    if (how->last_op < OP_NODE) {
        o->given &= ~(uint32_t)(WITH_NODE | WITH_INTERCEPT | WITH_HOLD | WITH_OVERLAY);
    } else if (call_adds(o) && o->node && rng_one_in(random, 2)) {
        o->given |= WITH_NODE;
    }
    if (call_is_input(o) && (o->given & WITH_DEVICE)) {
        o->given = rng_one_in(random, 2) ? WITH_DEVICE : 0;
        o->device = o->given ? rng_below(random, 3) : 0;
    }
    if (o->code == OP_REPEAT) {
        o->number = 1 + (int32_t)rng_below(random, how->crowd);
        o->given |= rng_one_in(random, 4) ? 0 : WITH_STEP;
    } else if (o->code == OP_VIEWPORT && !rng_one_in(random, 4)) {
        o->reals[2] = o->reals[3] = 1;
    } else if (o->code == OP_WAIT) {
        o->reals[0] = 100 * (float)rng_below(random, 7);
    } else if (o->code == OP_DISPATCH) {
        o->choice = !rng_one_in(random, 4);
    } else if (o->code == OP_LAYER && rng_one_in(random, 2)) {
        o->given = (o->given | WITH_TOUCH) & ~(uint32_t)WITH_NODE;
    }
}

static call random_op(rng *random, const roughness *how, op_code code, tch_contact *contacts) {
    call o = {.code = code};
    for (const op_arg *arg = op_table[code].args; arg->type != ARG_END; arg++) {
        fill_arg(random, &o, arg, contacts);
        o.given |= rng_one_in(random, 3) ? arg->flag : 0;
    }
    temper(random, how, &o);
    return o;
}

static op_code random_code(rng *random, const roughness *how) {
    static const op_code usual[] = {OP_BEGAN,      OP_BEGAN,    OP_MOVED,    OP_ENDED,
                                    OP_TAP,        OP_TARGETED, OP_TARGETED, OP_STANDARD,
                                    OP_NODE,       OP_STEAL,    OP_LAYER,    OP_LAYER,
                                    OP_PUSH_SCENE, OP_GESTURE,  OP_GESTURE};
    for (;;) {
        op_code code = rng_one_in(random, 2) ? PICK(random, usual) : rng_below(random, OP_COUNT);
        if (code <= how->last_op && !op_table[code].prefix && code != OP_MAX_TOUCHES) {
            return code;
        }
    }
}

scenario random_scenario(rng *random, const roughness *how) {
    scenario s = {.max_touches = rng_one_in(random, 4) ? 1 + rng_below(random, 3) : 0};
    for (uint32_t i = 0; i < how->commands; i++) {
        call command[MOST_OPS];
        tch_contact contacts[MOST_CONTACTS];
        size_t length = 0;
        while (length < 2 && rng_below(random, 5) < 2) {
            command[length++] = random_op(random, how, OP_ON, contacts);
        }
        if (rng_one_in(random, 6)) {
            command[length++] = random_op(random, how, OP_REPEAT, contacts);
        }
        command[length++] = random_op(random, how, random_code(random, how), contacts);
        bool possible = true;
        for (size_t j = 0; j < length; j++) {
            possible &= !call_lacks(how->engine, &command[j]);
        }
        scenario_append(&s, command, possible ? length : 0);
    }
    return s;
}
