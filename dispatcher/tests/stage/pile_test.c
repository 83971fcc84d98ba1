/* A touch goes down a deep pile in order, and heeds what a callback changes at any depth. */
#include "fixture.h"

enum { DEPTH = 120, PAIR_EVERY = 5, UNBOUNDED_EVERY = 17 };

typedef enum deed { REMOVE_NEXT, HIDE_NEXT, OPEN_MODAL, DEEDS } deed;

typedef struct card {
    tch_handle handle;
    tch_node node;
} card;

static struct {
    card cards[DEPTH];
    tch_node dialog;
    deed does;
    int actor, heard[DEPTH], count;
} pile;

static bool decline(void *delegate, const tch_touch *touch) {
    (void)touch;
    int depth = (int)((card *)delegate - pile.cards);
    assert_true(pile.count < DEPTH);
    pile.heard[pile.count++] = depth;
    if (depth == pile.actor) {
        const card *next = &pile.cards[depth + 1];
        assert_ok(pile.does == REMOVE_NEXT ? tch_remove(fx.dispatcher, next->handle)
                  : pile.does == HIDE_NEXT ? tch_node_set_visible(fx.dispatcher, next->node, false)
                                           : tch_modal_open(fx.dispatcher, pile.dialog));
    }
    return false;
}

/* Pairs have one parent and one priority, and so one key. In every other round some cards are
 * unbounded, and so lie in another cell. */
static void deal_cards(void) {
    tch_node parent = no_node;
    for (int depth = 0; depth < DEPTH; depth++) {
        card *dealt = &pile.cards[depth];
        bool joins_last = depth % PAIR_EVERY == 1;
        parent = joins_last ? parent : new_node(no_node);
        dealt->node = new_node(parent);
        assert_ok(tch_node_set_z(fx.dispatcher, dealt->node, -depth));
        bool is_bounded = depth % UNBOUNDED_EVERY || pile.actor % 2;
        tch_targeted_desc desc = {dealt, decline, .priority = depth - joins_last,
                                  .bounds = is_bounded ? &(tch_rect){0, 0, 10, 10} : NULL};
        assert_ok(tch_add_targeted_on(fx.dispatcher, &desc, (tch_route){.node = dealt->node},
                                      &dealt->handle));
    }
}

/* Enough other handlers that the space is indexed. */
static void add_bystanders(void) {
    static char bystanders[DEPTH];
    for (int at = 0; at < DEPTH; at++) {
        tch_targeted_desc desc = {&bystanders[at], decline, .bounds = &(tch_rect){99, 0, 10, 10}};
        assert_ok(tch_add_targeted(fx.dispatcher, &desc, NULL));
    }
}

static void check_offer(void) {
    pile.count = 0;
    tap(5, 5);
    assert_int_equal(pile.count, pile.does == OPEN_MODAL ? pile.actor + 1 : DEPTH - 1);
    for (int turn = 0; turn < pile.count; turn++) {
        assert_int_equal(pile.heard[turn], turn + (turn > pile.actor));
    }
}

static void a_change_at_any_depth_is_heeded(void **state) {
    (void)state;
    for (int round = 0; round < DEEDS * (DEPTH - 1); round++) {
        pile.does = (deed)(round % DEEDS);
        pile.actor = round / DEEDS;
        pile.dialog = new_node(no_node);
        add_bystanders();
        deal_cards();
        check_offer();
        assert_ok(tch_node_destroy(fx.dispatcher, pile.dialog));
        tch_remove_all(fx.dispatcher);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(a_change_at_any_depth_is_heeded)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
