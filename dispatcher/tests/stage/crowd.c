#include "crowd.h"

#include <string.h>

const unsigned shapes[SHAPE_COUNT] = {
    0,
    TRANSFORMED,
    PILED,
    PILED | TRANSFORMED,
    PILED | CHAINED,
    PILED | CHAINED | TRANSFORMED,
    STANDARD | CHAINED,
    STANDARD,
    PILED | LAYERS,
    LAYERS | SCENES,
};

const char *const manner_names[MANNERS] = {"oldest first", "newest first", "from a callback"};

typedef struct member {
    tch_node node;
    tch_handle handle;
    tch_layer layer;
} member;

static struct {
    unsigned shape;
    int count;
    tch_node root;
    tch_layer scene;
    member members[MOST_MEMBERS];
    void (*each)(int);
    int stride;
} crowd;

static bool claim(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    return true;
}

static tch_rect tile_of(int i) {
    int column = i % 64, row = i / 64;
    return crowd.shape & PILED ? (tch_rect){0, 0, 8, 8}
                               : (tch_rect){(float)column * 8, (float)row * 8, 8, 8};
}

static tch_node node_of(int i) {
    return crowd.members[i].node;
}

static tch_handle handle_of(int i) {
    const member *own = &crowd.members[i];
    return crowd.shape & LAYERS ? tch_layer_handler(fx.dispatcher, own->layer) : own->handle;
}

/* ---- The operations. Some are refused in some shapes, which must be quick too. ---- */

static void add(int i) {
    member *own = &crowd.members[i];
    tch_rect tile = tile_of(i);
    tch_targeted_desc targeted = {.began = claim, .bounds = &tile};
    if (crowd.shape & LAYERS) {
        tch_layer_desc desc = {own, crowd.scene, .touch = true, .targeted = targeted,
                               .node = own->node};
        assert_ok(tch_layer_create(fx.dispatcher, &desc, &own->layer));
        tch_scene_push(fx.dispatcher, own->layer, TCH_CUT);
    } else if (crowd.shape & STANDARD) {
        assert_ok(tch_add_standard_on(fx.dispatcher, &(tch_standard_desc){.delegate = own},
                                      (tch_route){.node = own->node}, &own->handle));
    } else {
        targeted.delegate = own;
        assert_ok(tch_add_targeted_on(fx.dispatcher, &targeted, (tch_route){.node = own->node},
                                      &own->handle));
    }
}

static void create(int i) {
    tch_node_desc desc = {
        crowd.shape & CHAINED && i > 0 ? node_of(i - 1) : crowd.root,
        .transform = crowd.shape & TRANSFORMED ? &(tch_transform){1, 0, 0, 1, 0, 0} : NULL};
    assert_ok(tch_node_create(fx.dispatcher, &desc, &crowd.members[i].node));
    add(i);
}

static void remove_handler(int i) {
    tch_remove(fx.dispatcher, handle_of(i));
}

static void remove_delegate(int i) {
    tch_remove_delegate(fx.dispatcher, &crowd.members[i]);
}

static void remove_all(int i) {
    (void)i;
    tch_remove_all(fx.dispatcher);
}

static void set_priority(int i) {
    tch_set_priority(fx.dispatcher, handle_of(i), i % 7 - 3);
}

static void set_bounds(int i) {
    tch_handle handle = handle_of(i);
    tch_rect tile = tile_of(i);
    for (int frame = 0; frame < 2; frame++) {
        tile.w += (float)i / (float)MOST_MEMBERS;
        tch_set_bounds_many(fx.dispatcher, &handle, &tile, 1);
    }
}

static void cancel(int i) {
    tch_cancel_handler(fx.dispatcher, handle_of(i));
}

static void steal(int i) {
    tch_steal(fx.dispatcher, handle_of(i), 0);
}

static void destroy_node(int i) {
    tch_node_destroy(fx.dispatcher, node_of(i));
}

static void set_parent(int i) {
    tch_node_set_parent(fx.dispatcher, node_of(i), no_node);
}

static void nest(int i) {
    tch_node_set_parent(fx.dispatcher, node_of(i), node_of(i > 0 ? i - 1 : 0));
}

static void raise_node(int i) {
    tch_node_raise(fx.dispatcher, node_of(i));
}

static void set_z(int i) {
    tch_node_set_z(fx.dispatcher, node_of(i), i % 5 - 2);
}

static void set_clip(int i) {
    tch_node_set_clip(fx.dispatcher, node_of(i),
                      &(tch_rect){0, 0, 4 + (float)i / (float)MOST_MEMBERS, 4});
}

static void set_transform(int i) {
    tch_node_set_transform(fx.dispatcher, node_of(i), &(tch_transform){1, 0, 0, 1, 1e-4F, 0});
}

static void hide(int i) {
    tch_node_set_visible(fx.dispatcher, node_of(i), false);
}

static void blink(int i) {
    hide(i);
    tch_node_set_visible(fx.dispatcher, node_of(i), true);
}

static void open_modal(int i) {
    tch_modal_open(fx.dispatcher, node_of(i));
}

static void open_and_close_modal(int i) {
    open_modal(i);
    tch_modal_close(fx.dispatcher, node_of(i));
}

static void to_local(int i) {
    tch_node_to_local(fx.dispatcher, node_of(i), (tch_point){1, 1}, &(tch_point){0, 0});
}

static void from_local(int i) {
    tch_node_from_local(fx.dispatcher, node_of(i), (tch_point){1, 1}, &(tch_point){0, 0});
}

static void pick(int i) {
    tch_point point = {tile_of(i).x + 1, tile_of(i).y + 1};
    assert_ok(tch_pick(fx.dispatcher, point, &(tch_hit){.delegate = NULL}, 1, &(size_t){0}));
}

static void pick_and_hide(int i) {
    pick(i);
    hide(i);
}

static void explain_once(int i) {
    static tch_verdict verdicts[MOST_MEMBERS + 1];
    if (i == 0) {
        assert_ok(tch_explain(fx.dispatcher, (tch_point){1, 1}, verdicts, MOST_MEMBERS + 1,
                              &(size_t){0}));
    }
}

static void switch_off(int i) {
    tch_layer_set_touch(fx.dispatcher, crowd.members[i].layer, false);
}

static void destroy_layer(int i) {
    tch_layer_destroy(fx.dispatcher, crowd.members[i].layer);
}

static void pop(int i) {
    (void)i;
    tch_scene_pop(fx.dispatcher, TCH_CUT);
}

#define OPERATION(each, needs, excused) \
    { #each, each, needs, excused }

const operation operations[OPERATION_COUNT] = {
    OPERATION(create, 0, 0),
    OPERATION(remove_handler, 0, 0),
    OPERATION(remove_delegate, 0, 0),
    OPERATION(remove_all, 0, 0),
    OPERATION(set_priority, 0, 0),
    OPERATION(set_bounds, 0, 0),
    OPERATION(cancel, 0, 0),
    OPERATION(steal, 0, 0),
    OPERATION(destroy_node, 0, 0),
    OPERATION(set_parent, 0, 0),
    OPERATION(nest, 0, 0),
    OPERATION(raise_node, 0, 0),
    OPERATION(set_z, 0, 0),
    OPERATION(set_clip, 0, 0),
    OPERATION(set_transform, 0, 0),
    OPERATION(hide, 0, 0),
    OPERATION(blink, 0, 0),
    OPERATION(open_modal, 0, CHAINED),
    OPERATION(open_and_close_modal, 0, CHAINED),
    OPERATION(to_local, 0, 0),
    OPERATION(from_local, 0, CHAINED),
    OPERATION(pick, 0, CHAINED),
    OPERATION(pick_and_hide, 0, CHAINED),
    OPERATION(explain_once, 0, 0),
    OPERATION(switch_off, LAYERS, 0),
    OPERATION(destroy_layer, LAYERS, 0),
    OPERATION(pop, LAYERS, 0),
};

/* ---- The whole crowd ---- */

static void do_to_all(void) {
    for (int i = 0; i < crowd.count; i++) {
        crowd.each(crowd.stride > 0 ? i : crowd.count - 1 - i);
    }
}

static void do_to_all_when_moved(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    do_to_all();
}

void crowd_gather(const operation *done, unsigned shape, int count) {
    memset(&crowd, 0, sizeof crowd);
    crowd.shape = shape;
    crowd.count = count;
    crowd.each = done->each;
    crowd.root = new_node(no_node);
    tch_targeted_desc button = {.began = claim, .moved = do_to_all_when_moved, .priority = -9};
    assert_ok(tch_add_targeted(fx.dispatcher, &button, NULL));
    if ((shape & (LAYERS | SCENES)) == LAYERS) {
        assert_ok(tch_layer_create(fx.dispatcher, &(tch_layer_desc){0}, &crowd.scene));
        assert_ok(tch_scene_push(fx.dispatcher, crowd.scene, TCH_CUT));
    }
    for (int i = 0; i < count && done->each != create; i++) {
        create(i);
    }
    finger(TCH_BEGAN, 1, 1);
}

void crowd_operate(manner how) {
    crowd.stride = how == NEWEST_FIRST && crowd.each != create ? -1 : 1;
    if (how == FROM_A_CALLBACK) {
        finger(TCH_MOVED, 1, 1);
    } else {
        do_to_all();
    }
    finger(TCH_ENDED, 1, 1);
    tap(1, 1);
}

void crowd_disperse(void) {
    for (int i = 0; i < crowd.count; i++) {
        destroy_layer(i);
        destroy_node(i);
    }
}
