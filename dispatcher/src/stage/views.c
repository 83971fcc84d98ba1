#include "views.h"

static box overlap(box a, const box *b) {
    for (int low = 0, high = 2; low < 2; low++, high++) {
        a.edge[low] = a.edge[low] > b->edge[low] ? a.edge[low] : b->edge[low];
        a.edge[high] = a.edge[high] < b->edge[high] ? a.edge[high] : b->edge[high];
    }
    return a;
}

static view inherit(const stage *s, uint32_t index) {
    const node_data *own = node_at(s, index);
    uint32_t parent = parent_of(s, index);
    view result = s->views.at[parent];
    const view *jumped = &s->views.at[result.jump];
    /* Two equal jumps merge into one, as digits do in a skew binary number. */
    bool merges = result.depth - jumped->depth == jumped->depth - s->views.at[jumped->jump].depth;
    result.jump = merges ? jumped->jump : parent;
    result.depth++;
    result.hidden |= own->hidden;
    result.window = own->hidden ? (box){{0}} : overlap(result.window, &own->clip);
    return result;
}

/* A window whose slot has another goes without a name. */
static window_name name_window(stage *s, const box *window) {
    uint64_t halves[2];
    memcpy(halves, window, sizeof halves);
    uint32_t slot = (uint32_t)hash_word(31 * halves[0] + halves[1], 64 - WINDOW_SLOT_BITS);
    if (!(s->windows.taken & bit(slot))) {
        s->windows.taken |= bit(slot);
        s->windows.at[slot] = *window;
    }
    bool named = box_equals(&s->windows.at[slot], window);
    return (window_name){named ? (uint8_t)s->epoch : 0, (uint8_t)slot};
}

void tch_view_refresh(stage *s, uint32_t index) {
    uint32_t *path = s->scratch.at;
    uint32_t length = 0;
    for (; s->views.at[index].epoch != s->epoch; index = parent_of(s, index)) {
        path[length++] = index;
    }
    while (length-- > 0) {
        index = path[length];
        s->views.at[index] = inherit(s, index);
        s->window_names.at[index] = name_window(s, &s->views.at[index].window);
    }
}

static void start_epoch(stage *s) {
    if ((uint8_t)++s->epoch == 0) {
        memset(s->window_names.at, 0, (s->tree.highest + 1) * sizeof(window_name));
        s->epoch++;
    }
    s->views.at[ROOT].epoch = s->epoch;
    s->windows.taken = 0;
}

void tch_view_expire(stage *s, uint32_t index) {
    if (kin_at(&s->tree, index)->first && s->views.at[index].epoch == s->epoch) {
        start_epoch(s);
    }
    s->views.at[index].epoch = s->window_names.at[index].epoch = 0;
}

uint32_t tch_ancestor_at(stage *s, uint32_t index, uint32_t depth) {
    const view *views = s->views.at;
    for (const view *at = view_of(s, index); at->depth > depth; at = &views[index]) {
        index = views[at->jump].depth >= depth ? at->jump : parent_of(s, index);
    }
    return index;
}
