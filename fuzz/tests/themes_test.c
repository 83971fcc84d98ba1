/* Random sessions under the exact rules. Each theme dwells on states that take the fuzzer long to
 * reach: ties of time and distance among recognisers, and crowds and fast paths that callbacks
 * change.
 * `themes_test SEED ROUNDS` runs others, and more. */
#include "support/text.h"

/* After the harness, whose `fail` cmocka redefines. */
#include "scenario/tests/testing.h"

#include <inttypes.h>

enum { FINGERS = 3 };

static uint64_t seed = 1, rounds = 1;

/* In a pattern, {A|B} is one of its parts, which may be patterns, and [M:N] is a number from M to
 * N.
 */
typedef struct theme {
    uint32_t sessions, steps;
    const char *opening;
    const char *place, *pause_ms; /* of an event */
    const char *hook, *change;
    uint32_t events_in_ten; /* the other steps are changes, and half of those are hooked */
    uint32_t more_moves;    /* than one, in the average stroke */
} theme;

/* The `|` or `}` that ends the part which starts here. */
static const char *end_of_part(const char *at) {
    for (int depth = 0; *at && (depth > 0 || (*at != '|' && *at != '}')); at++) {
        depth += (*at == '{') - (*at == '}');
    }
    return at;
}

static void expand(rng *random, const char *at, FILE *out) {
    for (const char *end = end_of_part(at); at < end; at++) {
        if (*at == '{') {
            const char *chosen = NULL;
            for (uint32_t parts = 1; *at != '}'; at = end_of_part(at + 1), parts++) {
                chosen = rng_one_in(random, parts) ? at + 1 : chosen;
            }
            expand(random, chosen, out);
        } else if (*at == '[') {
            char *rest;
            long low = strtol(at + 1, &rest, 10), high = strtol(rest + 1, &rest, 10);
            fprintf(out, "%ld", low + rng_below(random, (uint32_t)(high - low + 1)));
            at = rest;
        } else {
            fputc(*at, out);
        }
    }
}

static char *expanded(rng *random, const char *pattern) {
    text_builder text;
    expand(random, pattern, text_begin(&text));
    return text_end(&text);
}

typedef struct hand {
    char *places[FINGERS]; /* NULL while that finger is up */
    uint64_t time_ms;
} hand;

/* A finger mostly lifts where it is, and some events have the next finger too. */
static void write_event(rng *random, const theme *of, hand *fingers, FILE *out) {
    char *pause = expanded(random, of->pause_ms);
    fingers->time_ms += strtoull(pause, NULL, 10);
    free(pause);
    uint32_t id = rng_below(random, 1 + rng_below(random, FINGERS));
    bool lands = !fingers->places[id], lifts = !lands && rng_one_in(random, 2 + of->more_moves);
    fprintf(out, "clock %" PRIu64 "000\n%s", fingers->time_ms,
            lands   ? "began"
            : lifts ? "ended"
                    : "moved");
    do {
        char **place = &fingers->places[id];
        if (!lifts || rng_one_in(random, 8)) {
            free(*place);
            *place = expanded(random, of->place);
        }
        fprintf(out, " %" PRIu32 " %s", id, *place);
        if (lifts) {
            free(*place);
            *place = NULL;
        }
    } while (++id < FINGERS && !fingers->places[id] == lands && rng_one_in(random, 4));
}

static char *write_session(rng *random, const theme *of) {
    text_builder text;
    FILE *out = text_begin(&text);
    hand fingers = {.time_ms = 1};
    expand(random, of->opening, out);
    for (uint32_t step = 0; step < of->steps; step++) {
        if (rng_below(random, 10) < of->events_in_ten) {
            write_event(random, of, &fingers, out);
        } else {
            expand(random, rng_one_in(random, 2) ? of->hook : "", out);
            expand(random, of->change, out);
        }
        fputc('\n', out);
    }
    for (size_t id = 0; id < FINGERS; id++) {
        free(fingers.places[id]);
    }
    return text_end(&text);
}

static void keeps_the_rules(void **state) {
    const theme *of = *state;
    rng random = {seed};
    uint64_t callbacks = 0;
    for (uint64_t session = 0; session < of->sessions * rounds; session++) {
        char *text = write_session(&random, of);
        lines in = lines_of(text);
        runner_config config = {&engine_touchstone, .check = true, .free_delegates = true};
        run_result result = run_lines(&config, &in);
        if (result.outcome != RUN_WELL) {
            fputs(text, stderr);
            fail_msg("line %" PRIu32 ": %s%s%s", result.line, in.error ? in.error : "",
                     result.message, result.faults.items->message);
        }
        callbacks += result.callbacks;
        lines_close(&in);
        free(text);
    }
    assert_true(callbacks > (uint64_t)of->sessions * rounds * of->steps / 4);
}

/* ---- Recognisers. Places are a slop or four apart, and pauses add up to the deadlines. ---- */

#define TURNED "{2 0 0 2 1 1|0 1 -1 0 0 0|1 1 -1 1 0 3|-1 0 0 1 0 0|1 0 0 1 5 0|0 0 0 1 0 0}"
#define THREE_NODES "node n0\nnode n1 in n0\nnode n2 in n[0:1]{|| transform " TURNED "}\n"
#define RECOGNISER(kinds) \
    "gesture g[0:7] {" kinds "}{| node n[0:2]| node n[0:2]}{||| rect {0|30} 0 30 60}" \
    "{| exclusive}{| patient}{| pressed}"
#define SIX_OF(line) line "\n" line "\n" line "\n" line "\n" line "\n" line "\n"
/* clang-format off */
#define GESTURE_THEME(kinds, places, hooks) { \
    .sessions = 150, .steps = 100, .events_in_ten = 8, .place = (places), \
    .opening = THREE_NODES SIX_OF(RECOGNISER(kinds)) "targeted t0\n{|standard s0\n}", \
    .pause_ms = "{0|1|4|20|40|40|60|100|200|300|500}", \
    .hook = "on {g[0:7]|g[0:7]|t0} {" hooks "} ", \
    .change = "{" RECOGNISER(kinds) "|" RECOGNISER(kinds) \
              "|{remove|cancel|coast|coast|end-coast} g[0:7]|priority g[0:7] [-1:1]" \
              "|{cancel-all|transform n[0:2] " TURNED "|wait {0|100|300}}" \
              "|{hide|show|show|modal|end-modal|end-modal} n[0:2]" \
              "|{take-hold|drop-hold|steal} t0 [0:1]" \
              "|on g[0:7] {began|moved} hand-on {0|4|-4} {0|4|3}}"}
/* clang-format on */

static theme taps = GESTURE_THEME("tap|tap|double-tap|double-tap|long-press|pan|pinch",
                                  "{0 0|0 0|0 0|6 8|40 0|41 0|40 10|0 11}",
                                  "began|ended|cancelled|tap|double-tap|pressed|unpressed");
static theme drags =
    GESTURE_THEME("pan|pan-x|pan-y|pan-x|pan-y|pinch|pinch|tap|long-press",
                  "{0|0|6|10|20|40} {0|0|8|10|20|40}", "began|began|moved|moved|ended|cancelled");

/* ---- Crowds. Enough lie on one spot for piles and groups, and enough hold each touch for a sweep
 * to go by its suspects. ---- */

#define SOME_NODE "{n[0:5]|n[0:5]|m.[1:19]}"
#define MEMBER "{a|b|c}.[1:19]"
#define SPOT "rect [0:4] [0:4] {8|8|8|2|30} 8"
#define CROWD(names, options) \
    "repeat {20|45|90|150} {|step 0.05 0.05 |step 3 3 }targeted " names options \
    "{| priority [-1:1]}{| " SPOT "| " SPOT "| " SPOT "}"
/* clang-format off */
#define CROWD_THEME(options) { \
    .sessions = 25, .steps = 160, .events_in_ten = 3, .place = "[0:9] [0:9]", .pause_ms = "1", \
    .opening = "node n0\nnode n1 in n0\nnode n2 in n[0:1]\nnode n3\nnode n4 in n[0:3]\n" \
               "node n5 in n[0:4]\nrepeat 20 node m in n[0:5]{| transform 1 0 0 1 0 0}\n" \
               "repeat 20 targeted c node m " SPOT options "\n" \
               "{|repeat 20 standard s node m\n}{|repeat 30 standard r\n}" \
               CROWD("a", options) "\n" CROWD("b", options) "\n", \
    .hook = "on {" MEMBER "|c.[1:19]|s.[1:19]} {began|began|moved|cancelled} ", \
    .change = "{{hide|show|show|raise} " SOME_NODE "|{hide|show|show|raise} " SOME_NODE \
              "|parent " SOME_NODE " " SOME_NODE "|clip " SOME_NODE "{| [0:4] 0 6 20}" \
              "|transform " SOME_NODE " {1 0 0 1 [-2:2] 0|2 0 0 2 0 0|0 1 -1 0 9 0}" \
              "|{{modal|end-modal|end-modal|end-modal} n[0:1]|z " SOME_NODE " [-1:1]}" \
              "|{remove|cancel|no-rect} " MEMBER "|priority " MEMBER " [-1:1]" \
              "|targeted {d[0:9]|" MEMBER "} node " SOME_NODE " " SPOT \
              "{| swallow| overlay| intercept| circle 4 4 3}" options \
              "|repeat {3|20|90} {|step 0.1 0.1 }rect {a|b} [0:4] [0:4] 8 8" \
              "|{pick [0:9] [0:9]{| first 2}|why [0:9] [0:9]|index-now|steal " MEMBER " [0:1]}" \
              "|{repeat {20|140} remove {a|b}|" CROWD("{a|b}", options) \
              "|remove-node m.[1:19]|node m.[1:19] in " SOME_NODE \
              "|fail-allocation [1:4]|fail-allocation {0|0|[1:4] onward}}}"}
/* clang-format on */

static theme decliners = CROWD_THEME(" decline"), claimers = CROWD_THEME("");

/* ---- Flat scenes with no bounds, where offers and moves run over packed calls. Rare changes break
 * into those. ---- */

#define PLAIN "{t[0:4]|s[0:2]}"

static theme packed = {
    .sessions = 400,
    .more_moves = 4,
    .steps = 80,
    .events_in_ten = 8,
    .place = "[0:9] [0:9]",
    .pause_ms = "1",
    .opening = "targeted t0\ntargeted t1{| decline}\ntargeted t2 decline\ntargeted t3{| decline}\n"
               "standard s0\nstandard s1\n",
    .hook = "on " PLAIN " {began|moved|moved} ",
    .change = "{|on " PLAIN " {began|moved|moved} }"
              "{remove " PLAIN "|remove " PLAIN "|cancel " PLAIN "|priority " PLAIN
              " [-1:1]|steal t[0:4] [0:1]"
              "|targeted t[0:4]{| decline| swallow}|standard s[0:2]|swallow"
              "|{rect t[0:4] 0 0 5 5|no-rect t[0:4]|node n|modal n|end-modal n}}"};

int main(int argc, char **argv) {
    if (argc == 3) {
        seed = strtoull(argv[1], NULL, 10);
        rounds = strtoull(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        {"taps", keeps_the_rules, .initial_state = &taps},
        {"drags", keeps_the_rules, .initial_state = &drags},
        {"decliners", keeps_the_rules, .initial_state = &decliners},
        {"claimers", keeps_the_rules, .initial_state = &claimers},
        {"packed", keeps_the_rules, .initial_state = &packed},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
