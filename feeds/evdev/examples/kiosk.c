/* Prints the taps on a touchscreen: kiosk /dev/input/event0 */
#include <fcntl.h>
#include <stdio.h>
#include <touchstone/evdev.h>
#include <unistd.h>

static bool accept_touch(void *delegate, const tch_touch *touch) {
    (void)delegate;
    (void)touch;
    return true;
}

static void print_tap(void *out, const tch_touch *touch) {
    fprintf(out, "tap at %g,%g\n", (double)touch->point.x, (double)touch->point.y);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: kiosk DEVICE\n", stderr);
        return 2;
    }
    int device = open(argv[1], O_RDONLY);
    if (device < 0) {
        perror(argv[1]);
        return 2;
    }
    tch_dispatcher *dispatcher = NULL;
    tch_queue *queue = NULL;
    tch_evdev *feed = NULL;
    tch_targeted_desc screen = {.delegate = stdout, .began = accept_touch, .ended = print_tap};
    bool failed = tch_create(NULL, &dispatcher) || tch_add_targeted(dispatcher, &screen, NULL) ||
                  tch_queue_create(NULL, &queue) ||
                  tch_evdev_create(device, &(tch_evdev_config){.queue = queue}, &feed);

    for (tch_status status = TCH_OK; !failed && status != TCH_ERROR_NOT_FOUND;) {
        status = tch_evdev_read(feed);
        if (status == TCH_ERROR_INVALID) {
            perror(argv[1]);
        }
        failed = tch_drain(dispatcher, queue, NULL) || status == TCH_ERROR_INVALID;
    }

    tch_evdev_destroy(feed);
    tch_queue_destroy(queue);
    tch_destroy(dispatcher);
    close(device);
    return failed;
}
