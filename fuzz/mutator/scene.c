#include "mutator/scene.h"

#include "mutator/stories.h"

#include <string.h>
#include <sys/param.h>

enum { HANDLERS_A_STORY = 256, STORIES_MAX = 32, LONGEST_KEPT = 1000, HANDLERS_A_SWEEP = 32 };

void scene_focus(editor *e) {
    const landmarks *scene = e->draw.scene;
    e->draw.focus = below(e, scene->places.count);
    char *rest = editor_copy(e, editor_any_line(e));
    for (const char *word; (word = strsep(&rest, " \n"));) {
        uint32_t number = 0;
        e->draw.focus = names_find(&scene->handlers, word, &number) ? number : e->draw.focus;
    }
}

void scene_tour(editor *e) {
    size_t count = e->draw.scene->places.count;
    if (below(e, count / HANDLERS_A_STORY + 2) == 0) {
        return;
    }
    e->size = below(e, 2) && e->size < LONGEST_KEPT ? e->size : 0;
    for (size_t stories = MIN(count / HANDLERS_A_STORY + 1, STORIES_MAX); stories > 0; stories--) {
        e->draw.focus = below(e, count);
        e->draw.stays_local = stories > 1;
        story_plain(e);
    }
}

static bool is_any_of(const char *word, const op_code *codes, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= strcmp(word, op_table[codes[i]].word) == 0;
    }
    return found;
}

/* About how many of the scene's handlers the line goes through. */
static size_t reach_of(editor *e, span line) {
    static const op_code on_all[] = {OP_REMOVE_ALL, OP_WHY, OP_PICK, OP_INDEX_NOW};
    static const op_code on_subtree[] = {OP_REMOVE_NODE, OP_TRANSFORM, OP_PARENT, OP_CLIP,
                                         OP_HIDE,        OP_Z,         OP_RAISE};
    const landmarks *scene = e->draw.scene;
    char *rest = editor_copy(e, line);
    for (const char *word, *before = ""; (word = strsep(&rest, " \n")); before = word) {
        uint32_t node = 0;
        if (is_any_of(word, on_all, COUNT_OF(on_all))) {
            return scene->places.count;
        }
        if (names_find(&scene->nodes, word, &node) &&
            is_any_of(before, on_subtree, COUNT_OF(on_subtree))) {
            return scene->crowds.items[node];
        }
    }
    return 0;
}

void scene_ration_sweeps(editor *e) {
    enum { FINE = 1 << 20 };
    size_t most = (size_t)HANDLERS_A_SWEEP * FINE / (1 + below(e, FINE));
    for (size_t at = 0; at < e->size && most < e->draw.scene->places.count;) {
        span line = {at, editor_line_end(e, at)};
        if (reach_of(e, line) > most) {
            editor_replace(e, line, "", 0);
        } else {
            at = line.to;
        }
    }
}
