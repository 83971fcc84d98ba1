/* Capturing a live dispatcher as a scenario, and playing a capture's input back. The manual is
 * docs/capture.md. A program that never calls these functions does not link them.
 *
 * Threads    As <touchstone/touchstone.h>. The hooks run on the dispatcher's thread, inside its
 *            calls, and must not call it.
 * Ownership  A configuration is copied; its context must last until the capture stops.
 * Memory     Starting and adding allocate, from the dispatcher's allocator. Events do not.
 * Errors     As <touchstone/touchstone.h>. A capture that fails never stops dispatch.
 */
#ifndef TOUCHSTONE_CAPTURE_H
#define TOUCHSTONE_CAPTURE_H

#include <touchstone/stage.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TCH_MAX_CAPTURE_NAME = 40 }; /* bytes of a name that are kept */

/* Takes the next piece of the text, which is not terminated. Returns false if it failed. */
typedef bool (*tch_write_fn)(void *context, const char *text, size_t size);

/* Give either `write` or `keep`. The rest is optional. */
typedef struct tch_capture_config {
    tch_write_fn write; /* gets each call before the callbacks that it causes */
    size_t keep;        /* bytes in which to keep the latest calls; see tch_capture_save */
    void *context;      /* of the three hooks */

    /* Each is asked once for a handler, layer, recogniser or node, and may return NULL. A name is
     * copied at once, and need not be unique. */
    const char *(*name)(void *context, const void *delegate);
    const char *(*node_name)(void *context, tch_node node);
} tch_capture_config;

/* Records a snapshot of the scene, and from then on every call that changes the dispatcher and
 * every answer of a callback. If a write fails or memory runs out later, the capture ends there and
 * dispatch goes on. Errors: INVALID (both or neither of `write` and `keep`), DUPLICATE (a capture
 * is running), BUSY (from a callback), NO_MEMORY, FULL (a write failed), LIMIT (the snapshot takes
 * over a quarter of `keep`). */
TCH_API tch_status tch_capture_start(tch_dispatcher *dispatcher, const tch_capture_config *config);

/* Writes the calls that are kept as a whole scenario, and goes on. It allocates nothing, and a
 * callback may call it. Errors: NOT_FOUND (no capture with `keep`), FULL (a write failed), LIMIT
 * (the scene has outgrown `keep`), NO_MEMORY (the capture ran out of memory and ended). */
TCH_API tch_status tch_capture_save(const tch_dispatcher *dispatcher, tch_write_fn write,
                                    void *context);

/* Ends the capture, as tch_destroy also does. FULL and NO_MEMORY say that it had ended early.
 * Errors, which change nothing: NOT_FOUND, BUSY (from a callback). */
TCH_API tch_status tch_capture_stop(tch_dispatcher *dispatcher);

/* ---- Playing back ---- */

/* Set `text` and `size` to a capture or another scenario, and zero the rest. The text stays yours,
 * and must last as long as the player is used. */
typedef struct tch_player {
    const char *text;
    size_t size;
    size_t line;   /* the last one read, from 1 */
    uint64_t time; /* of the last call */
    bool advanced; /* that call was tch_advance, which marks a frame of most programs */

    /* The rest is private. */
    size_t at;
    const char *samples; /* the first `sample` line since the last event */
    uint32_t sample_count;
    bool in_snapshot, is_capture;
} tch_player;

/* Makes the text's next call that came from the platform: an event, a cancel of all touches, a
 * passing of time or an accelerometer sample. All other lines are the program's own doing, and are
 * skipped. Returns that call's status, NOT_FOUND at the end, INVALID for a bad line, or NO_MEMORY
 * (a coalesced move borrows room from the dispatcher's allocator). */
TCH_API tch_status tch_play_next(tch_player *player, tch_dispatcher *dispatcher);

#ifdef __cplusplus
}
#endif

#endif
