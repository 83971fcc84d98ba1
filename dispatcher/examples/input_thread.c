/* A drawing canvas fed from an input thread. Moves are coalesced, and no sample is lost to it. */
#include <pthread.h>
#include <stdio.h>
#include <touchstone/queue.h>

typedef struct canvas {
    unsigned samples;
    bool finished;
} canvas;

static void *read_device(void *queue) {
    tch_queue_push(queue, TCH_BEGAN, &(tch_contact){1, 0, 0}, 1, 0);
    for (uint64_t time = 1; time <= 100; time++) {
        tch_queue_push(queue, TCH_MOVED, &(tch_contact){1, (float)time, 0}, 1, time);
    }
    tch_queue_push(queue, TCH_ENDED, &(tch_contact){1, 100, 0}, 1, 101);
    return NULL;
}

static bool start_stroke(void *delegate, const tch_touch *touch) {
    (void)delegate;
    return touch->slot == 0;
}

static void extend_stroke(void *delegate, const tch_touch *touch) {
    /* A real canvas would draw through touch->skipped[i].point, and then touch->point. */
    ((canvas *)delegate)->samples += touch->skipped_count + 1;
}

static void finish_stroke(void *delegate, const tch_touch *touch) {
    (void)touch;
    ((canvas *)delegate)->finished = true;
}

int main(void) {
    canvas drawing = {0};
    tch_targeted_desc desc = {.delegate = &drawing,
                              .began = start_stroke,
                              .moved = extend_stroke,
                              .ended = finish_stroke,
                              .cancelled = finish_stroke};
    tch_dispatcher *dispatcher = NULL;
    tch_queue *queue = NULL;
    pthread_t input;
    if (tch_create(NULL, &dispatcher) == TCH_OK &&
        tch_add_targeted(dispatcher, &desc, NULL) == TCH_OK &&
        tch_queue_create(&(tch_queue_config){.coalesce = true}, &queue) == TCH_OK &&
        pthread_create(&input, NULL, read_device, queue) == 0) {
        while (!drawing.finished) {
            tch_drain(dispatcher, queue, NULL); /* once a frame */
        }
        pthread_join(input, NULL);
        printf("a stroke of %u samples\n", drawing.samples);
    }
    tch_queue_destroy(queue);
    tch_destroy(dispatcher);
    return !drawing.finished;
}
