#include "mutator/landmarks.h"

#include "engine/engines.h"
#include "targets/checked_run.h"

static uint32_t note_node(landmarks *scene, const char *name) {
    uint32_t number = names_number(&scene->nodes, name);
    if (number == scene->parents.count) {
        *ARRAY_PUSH(scene->parents) = 0;
        *ARRAY_PUSH(scene->crowds) = 0;
        *ARRAY_PUSH(scene->transforms) = (tch_transform){1, 0, 0, 1, 0, 0};
    }
    return number + 1;
}

static landmark *note_handler(landmarks *scene, const char *name) {
    uint32_t number = names_number(&scene->handlers, name);
    if (number == scene->places.count) {
        *ARRAY_PUSH(scene->places) = (landmark){0};
    }
    return &scene->places.items[number];
}

static void note_call(void *context, const journal_entry *entry, const char *name) {
    (void)name;
    landmarks *scene = context;
    const call *made = entry->made;
    if (entry->head.type != ENTRY_CALL) {
        return;
    }
    if (call_transform(made)) {
        uint32_t node = note_node(scene, made->node);
        scene->transforms.items[node - 1] = made->transform;
    }
    if (made->code == OP_NODE) {
        uint32_t parent = made->given & WITH_PARENT ? note_node(scene, made->parent) : 0;
        uint32_t node = note_node(scene, made->node);
        scene->parents.items[node - 1] = parent;
    } else if (made->name && (call_adds(made) || made->code == OP_RECT)) {
        landmark *place = note_handler(scene, made->name);
        place->rect = call_rect(made) ? made->rect : place->rect;
        place->node = made->given & WITH_NODE ? note_node(scene, made->node) : place->node;
    }
}

enum { DEPTH_MAX = 1000 }; /* names can be used again, so the parents noted may form a ring */

static void count_crowds(landmarks *scene) {
    for (const landmark *place = scene->places.items; place < ARRAY_END(scene->places); place++) {
        uint32_t node = place->node;
        for (size_t depth = 0; node && depth < DEPTH_MAX; depth++) {
            scene->crowds.items[node - 1]++;
            node = scene->parents.items[node - 1];
        }
    }
}

/* The library can run any scene, and its journal has each `repeat` written out. */
landmarks landmarks_of(const char *scene) {
    landmarks found = {0};
    run_text(&(runner_config){&engine_touchstone, .observe = note_call, .watch_context = &found},
             scene, strlen(scene));
    count_crowds(&found);
    return found;
}

tch_point landmark_on_screen(const landmarks *scene, const landmark *place, tch_point point) {
    uint32_t node = place->node;
    for (size_t depth = 0; node && depth < DEPTH_MAX; depth++) {
        tch_transform t = scene->transforms.items[node - 1];
        point =
            (tch_point){t.a * point.x + t.c * point.y + t.tx, t.b * point.x + t.d * point.y + t.ty};
        node = scene->parents.items[node - 1];
    }
    return point;
}

void landmarks_free(landmarks *scene) {
    names_free(&scene->handlers);
    names_free(&scene->nodes);
    free(scene->places.items);
    free(scene->parents.items);
    free(scene->transforms.items);
    free(scene->crowds.items);
}
