#include <stdio.h>
#include <touchstone/touchstone.h>

static bool press(void *label, const tch_touch *touch) {
    (void)label, (void)touch;
    return true; /* claim it */
}

static void click(void *label, const tch_touch *touch) {
    (void)touch;
    printf("%s clicked\n", (char *)label);
}

int main(void) {
    tch_dispatcher *dispatcher;
    if (tch_create(NULL, &dispatcher) != TCH_OK) {
        return 1;
    }
    tch_targeted_desc button = {.delegate = "Play",
                                .began = press,
                                .ended = click,
                                .bounds = &(tch_rect){10, 10, 200, 60},
                                .swallow = true};
    tch_add_targeted(dispatcher, &button, NULL);

    tch_contact finger = {.id = 1, .x = 50, .y = 30};
    tch_input(dispatcher, TCH_BEGAN, &finger, 1, 0);
    tch_input(dispatcher, TCH_ENDED, &finger, 1, 0);
    return tch_destroy(dispatcher) != TCH_OK;
}
