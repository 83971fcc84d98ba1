#include "mutator/mutate.h"

#include "mutator/scene.h"
#include "mutator/stories.h"
#include "scenario/reader.h"
#include "support/status.h"

#include <ctype.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    /* Past a random share of this many bytes an input tends to lose lines: short ones run fast. */
    LEAN_SIZE = 1000,
    LEAN_COUNT = 4,
    WHOLE_CROWD_ODDS = 150,
    GESTURE_STORY_ODDS = 4, /* where gestures are drawn at all */
    DEEP_STORY_ODDS = 16,
    POINTER_STORY_ODDS = 32,
};

mutator *mutator_create(const tch_engine *engine, const landmarks *scene) {
    editor *e = memory_zeroed(1, sizeof *e);
    e->draw = (generator){.engine = engine,
                          .scene = scene && scene->places.count ? scene : NULL,
                          .contacts = memory_zeroed(TCH_MAX_CONTACTS, sizeof(tch_contact))};
    e->new_text = memory_zeroed(NEW_TEXT_MAX, 1);
    e->writer = fmemopen(e->new_text, NEW_TEXT_MAX, "w");
    if (!e->writer) {
        exit(fail("out of memory"));
    }
    __fsetlocking(e->writer, FSETLOCKING_BYCALLER);
    return e;
}

void mutator_destroy(mutator *e) {
    fclose(e->writer);
    free(e->new_text);
    free(e->draw.contacts);
    free(e);
}

/* A finger's whole life, spread over the scenario. */
static void insert_gesture(editor *e) {
    call event = generate_op(&e->draw, OP_BEGAN);
    size_t at = editor_any_gap(e).from;
    for (; event.code <= OP_ENDED; event.code++) {
        editor_write(e, (span){at, at}, &event);
        for (uint32_t apart = 1 + below(e, 3); apart > 0; apart--) {
            at = editor_line_end(e, at);
        }
        e->draw.contacts[0].x += (float)below(e, 3);
    }
}

static void limit_touches(editor *e) {
    call limit = generate_op(&e->draw, OP_MAX_TOUCHES);
    if (!e->draw.engine->max_touches) {
        editor_write(e, (span){0, 0}, &limit);
    }
}

static void rewrite_command(editor *e, span line, const call *old) {
    call command[PREFIXES_MAX + 2];
    size_t length = command_length(old);
    if (length > PREFIXES_MAX + 1) {
        return;
    }
    call *start = memcpy(command + 1, old, length * sizeof *old);
    uint32_t choice = below(e, 8);
    if (choice == 0 && length <= PREFIXES_MAX) {
        *--start = generate_prefix(&e->draw);
    } else if (choice == 1 && length > 1) {
        start++;
    } else if (choice == 2) {
        start[length - 1] = generate_action(&e->draw);
    } else {
        generate_change(&e->draw, &start[below(e, length)]);
    }
    /* A changed copy beside the original is the same act on another handler or finger. */
    editor_write(e, below(e, 4) ? line : (span){line.to, line.to}, start);
}

static void change_line(editor *e) {
    span line = editor_any_line(e);
    lines in;
    lines_open_memory(&in, "input", e->text + line.from, line.to - line.from);
    reader *source = reader_create(&in);
    const call *command = reader_next(source);
    if (command) {
        rewrite_command(e, line, command);
    } else {
        editor_replace(e, line, "", 0);
    }
    reader_destroy(source);
    lines_close(&in);
}

static void delete_lines(editor *e) {
    span doomed = editor_any_line(e);
    while (below(e, 3) == 0) {
        doomed.to = editor_line_end(e, doomed.to);
    }
    editor_replace(e, doomed, "", 0);
}

static void copy_or_move_line(editor *e) {
    span line = editor_any_line(e);
    size_t length = line.to - line.from;
    if (length <= NEW_TEXT_MAX) {
        memcpy(e->new_text, e->text + line.from, length);
        if (below(e, 2)) {
            editor_replace(e, line, "", 0);
        }
        editor_replace(e, editor_any_gap(e), e->new_text, length);
    }
}

/* A few lines, many times over. */
static void repeat_lines(editor *e) {
    span run = editor_any_line(e);
    for (uint32_t more = below(e, 4); more > 0; more--) {
        run.to = editor_line_end(e, run.to);
    }
    size_t length = run.to - run.from;
    if (length <= NEW_TEXT_MAX) {
        memcpy(e->new_text, e->text + run.from, length);
        for (uint32_t count = 1 + below(e, below(e, 4) ? 6 : 20); count > 0; count--) {
            editor_replace(e, (span){run.to, run.to}, e->new_text, length);
        }
    }
}

static bool mentions(editor *e, const char *head, const char *word) {
    return strstr(head, word) || below(e, 50) == 0;
}

/* What the text already speaks of is drawn, and now and then something else. */
static void choose_topics(editor *e) {
    const tch_engine *engine = e->draw.engine;
    const landmarks *scene = e->draw.scene;
    const char *head = editor_copy(e, (span){0, e->size});
    e->draw.nodes =
        engine->node_create && ((scene && scene->parents.count) || mentions(e, head, "node "));
    e->draw.layers = !call_lacks(engine, &(call){.code = OP_LAYER}) && mentions(e, head, "layer ");
    e->draw.pointers =
        mentions(e, head, "watch ") || mentions(e, head, "hover ") || mentions(e, head, " device ");
    e->draw.gestures =
        !call_lacks(engine, &(call){.code = OP_GESTURE}) && mentions(e, head, "gesture ");
}

static void start_afresh(editor *e) {
    e->size = 0;
    e->draw.nodes |= e->draw.engine->node_create && below(e, 4) == 0;
    story_plain(e);
}

static void edit(editor *e) {
    uint32_t choice = below(e, 200);
    if (choice < 16 || e->size == 0) {
        start_afresh(e);
    } else if (e->size > below(e, LEAN_SIZE) && choice % 2) {
        delete_lines(e);
    } else if (choice < 90) {
        editor_insert_commands(e, editor_any_gap(e));
    } else if (choice < 155) {
        change_line(e);
    } else if (choice < 182) {
        copy_or_move_line(e);
    } else if (choice < 185) {
        repeat_lines(e);
    } else if (choice < 193) {
        insert_gesture(e);
    } else if (choice < 198) {
        e->size = below(e, 2) ? e->size : 0;
        story_crowds(e);
    } else if (!e->draw.scene) {
        limit_touches(e);
    }
}

/* A count of N survives about once in N / LEAN_COUNT, so that each size of crowd gets a like share
 * of the time, instead of the largest getting nearly all. */
static void lighten(editor *e) {
    static const char word[] = "repeat ";
    uint32_t most = LEAN_COUNT * 1024 / (1 + below(e, 1024));
    const char *found = NULL;
    for (size_t at = 0; (found = find_text(e->text + at, e->size - at, word, strlen(word)));) {
        span digits = {.from = at = (size_t)(found - e->text) + strlen(word)};
        uint32_t count = 0;
        for (digits.to = at; digits.to < e->size && isdigit((unsigned char)e->text[digits.to]);
             digits.to++) {
            count = 10 * count + (uint32_t)(e->text[digits.to] - '0');
        }
        if (count > most) {
            editor_replace(e, digits, "2", 1);
        }
    }
}

size_t mutate_text(mutator *e, char *text, size_t size, size_t room, uint64_t seed) {
    const tch_engine *engine = e->draw.engine;
    const landmarks *scene = e->draw.scene;
    e->draw.random = (rng){seed};
    e->draw.stays_local = false;
    e->draw.text = e->text = text;
    e->draw.text_size = &e->size;
    e->size = editor_line_start(text, MIN(size, room));
    e->max_size = room;
    choose_topics(e);
    if (scene) {
        scene_focus(e);
    }
    /* Lightening would leave too few crowds whole, and some faults lie many changes deep in one. */
    if (below(e, WHOLE_CROWD_ODDS) == 0) {
        e->size = 0;
        e->draw.nodes = engine->node_create && below(e, 2);
        story_crowds(e);
    } else if ((engine->input_pointers || engine->watch) && below(e, POINTER_STORY_ODDS) == 0) {
        e->size = 0;
        story_pointers(e);
    } else if (e->draw.gestures && below(e, GESTURE_STORY_ODDS) == 0) {
        story_gestures(e);
    } else if (below(e, DEEP_STORY_ODDS) == 0) {
        e->size = 0;
        story_deep(e);
    } else {
        do {
            edit(e);
        } while (below(e, 2));
        if (scene) {
            scene_tour(e);
        }
        lighten(e);
    }
    if (scene) {
        scene_ration_sweeps(e);
    }
    return e->size;
}

size_t mutate_cross(const char *first, size_t first_size, const char *second, size_t second_size,
                    char *out, size_t room, uint64_t seed) {
    rng random = {seed};
    size_t head = editor_line_start(first, rng_below(&random, (uint32_t)MIN(first_size, room) + 1));
    size_t from = editor_line_start(second, rng_below(&random, (uint32_t)second_size));
    size_t tail = editor_line_start(second + from, MIN(second_size - from, room - head));
    memcpy(out, first, head);
    memcpy(out + head, second + from, tail);
    editor joined = {{.random = random}, out, head + tail, .max_size = room};
    lighten(&joined);
    return joined.size;
}
