/* Turns an engine's crash, exit or hang into a message and EXIT_FINDING. */
#ifndef CLI_GUARD_H
#define CLI_GUARD_H

#include <stdbool.h>
#include <stdint.h>

/* What a thread is asking of an engine. All of it is optional. */
typedef struct guard_site {
    const char *name; /* of a file or a benchmark */
    uint64_t line;
    uint64_t slack_ns; /* how long a healthy step may take, beyond the usual seconds */
    /* Saves evidence before the process ends. `cause` is "crash", "exit" or "hang". */
    void (*last_words)(void *context, const char *cause);
    void *context;
} guard_site;

/* Guards this process, but no child of it. With a plug-in, the guard also blames the engine for
 * what happens between its calls, and looks for a hang once Ctrl-C or SIGTERM has been caught. */
void guard_start(bool plug_in);

/* The command is over, so the process may exit. Flushes the results first, as a leak check or a
 * plug-in's destructor may end it early. Returns the exit status. */
int guard_finish(int status);

/* The calling thread is in the engine until the next call, or out of it if `site` is NULL. Returns
 * the site before. Only time in the engine counts towards a hang. */
const guard_site *guard_move(const guard_site *site);

/* The engine has come back from a call, so it is not hung. Any thread. */
void guard_step(void);

/* A runner's `watch`, whose context is a guard_site. */
void guard_command(void *site, bool running, uint32_t line);

#endif
