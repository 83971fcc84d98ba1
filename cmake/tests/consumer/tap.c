/* Valid as C and as C++. Exits 0 if a tap crosses the queue and reaches its handler. */
#include <string.h>
#include <touchstone/queue.h>

static bool count(void *delegate, const tch_touch *touch) {
    *(int *)delegate += touch->id == 7;
    return true;
}

int main(void) {
    int taps = 0;
    tch_targeted_desc button;
    memset(&button, 0, sizeof button);
    button.delegate = &taps;
    button.began = count;
    tch_contact finger = {7, 10, 10};

    tch_dispatcher *dispatcher = NULL;
    tch_queue *queue = NULL;
    bool failed = tch_create(NULL, &dispatcher) || tch_queue_create(NULL, &queue) ||
                  tch_add_targeted(dispatcher, &button, NULL) ||
                  tch_queue_push(queue, TCH_BEGAN, &finger, 1, 0) ||
                  tch_drain(dispatcher, queue, NULL);
    tch_queue_destroy(queue);
    tch_destroy(dispatcher);
    return failed || taps != 1;
}
