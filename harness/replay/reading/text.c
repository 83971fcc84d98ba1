#include "replay/reading/text.h"

#include "replay/formats/foreign.h"
#include "replay/formats/readers.h"
#include "replay/formats/scan.h"
#include "replay/reading/paste.h"

#include <stdio.h>
#include <stdlib.h>

/* An event that mail has wrapped lies on three lines at most. */
enum { MOST_PIECES = 2, PIECE_SIZE = 200, FOREIGN_WITHIN = 1000 };

typedef const char *read_fn(reader *to, const char *text);

typedef struct format {
    const char *name;
    read_fn *read;
    const char *first_letters; /* of the events that are looked for in mid-line */
    read_fn *read_event;       /* which never looks far, so that the search is linear */
} format;

static const format formats[] = {{"evemu", evemu_read, "", NULL},
                                 {"libinput", libinput_read, "", NULL},
                                 {"evtest", evtest_read, "E", evtest_read_event},
                                 {"getevent", getevent_read, "[/E0", getevent_read_event}};

/* The end of a line, which was not understood and may go on in the next. */
typedef struct piece {
    uint64_t line;
    char text[PIECE_SIZE];
} piece;

typedef struct text_state {
    lines *in;
    devices *to;
    recording *found;
    reader reader;
    const format *first, *last; /* that it may still be: the first event settles it */
    const format *spoke;        /* the one that made reader.entries */
    bool wanted;
    const char *foreign;
    uint64_t skipped_line;
    size_t piece_count;
    piece pieces[MOST_PIECES];
} text_state;

static const char *try_format(text_state *state, const format *one, read_fn *read,
                              const char *text) {
    state->reader.entries.count = 0;
    state->spoke = one;
    const char *end = read(&state->reader, text);
    if (!end) {
        return NULL;
    }
    end = skip_blanks(end);
    return *end && *end != '#' ? paste_skip_markup(end) : end;
}

static const char *try_formats(text_state *state, const char *text) {
    const char *end = NULL;
    for (const format *one = state->first; one <= state->last && !end; one++) {
        end = try_format(state, one, one->read, text);
    }
    return end;
}

static void deliver(text_state *state) {
    for (size_t i = 0; i < state->reader.entries.count && state->wanted; i++) {
        const entry *next = &state->reader.entries.items[i];
        if (next->kind == ENTRY_EVENT && !state->found->format) {
            state->first = state->last = state->spoke;
            state->found->format = state->spoke->name;
        }
        state->wanted = devices_take(state->to, next);
    }
}

static void skip(text_state *state, uint64_t line, const char *text, size_t length) {
    if (line == state->skipped_line) {
        return;
    }
    state->skipped_line = line;
    while (length && is_blank(text[length - 1])) {
        length--;
    }
    recording_skipped one = {.line = line};
    span_copy(one.text, (span){text, length});
    if (!state->foreign && !state->found->samples && state->found->skipped_count < FOREIGN_WITHIN) {
        state->foreign = foreign_line(one.text);
    }
    if (state->found->skipped_count < RECORDING_SKIPPED_KEPT) {
        state->found->skipped[state->found->skipped_count] = one;
    }
    state->found->skipped_count++;
}

static void skip_pieces(text_state *state, size_t count) {
    for (const piece *one = state->pieces; one < state->pieces + count; one++) {
        skip(state, one->line, one->text, strlen(one->text));
    }
    state->piece_count -= count;
    memmove(state->pieces, state->pieces + count, state->piece_count * sizeof(piece));
}

static void keep_piece(text_state *state, const char *text) {
    size_t length = strlen(text);
    if (length >= PIECE_SIZE) {
        skip_pieces(state, state->piece_count);
        skip(state, state->in->number, text, length);
        return;
    }
    skip_pieces(state, state->piece_count == MOST_PIECES);
    piece *added = &state->pieces[state->piece_count++];
    added->line = state->in->number;
    memcpy(added->text, text, length + 1);
}

/* Reads `line` as the end of the pieces from `first` on, and returns the place in it after what was
 * read. That must be its end or the next event, or two damaged lines could pass for a whole one. */
static const char *try_joined(text_state *state, size_t first, const char *gap, const char *line) {
    char joined[(MOST_PIECES + 1) * (PIECE_SIZE + 1)];
    char *seam = joined;
    for (size_t i = first; i < state->piece_count; i++) {
        seam = stpcpy(stpcpy(seam, state->pieces[i].text), gap);
    }
    stpcpy(seam, line);
    const char *end = try_formats(state, joined);
    if (!end || end <= seam || (*end && *end != 'E' && *end != '#')) {
        return NULL;
    }
    skip_pieces(state, first);
    state->piece_count = 0;
    deliver(state);
    return line + (end - seam);
}

/* Mail breaks a line between words, and a terminal anywhere. */
static const char *mend(text_state *state, const char *line) {
    const char *end = NULL;
    for (size_t first = 0; first < state->piece_count && !end && strlen(line) < PIECE_SIZE;
         first++) {
        end = try_joined(state, first, " ", line);
        end = end ? end : try_joined(state, first, "", line);
    }
    return end;
}

/* An event may come after a prompt, a driver's warning or a damaged event. */
static const char *find_event(text_state *state, const char *text) {
    for (const char *at = text + 1; *at; at++) {
        for (const format *one = state->first; one <= state->last; one++) {
            const char *end = strchr(one->first_letters, *at)
                                  ? try_format(state, one, one->read_event, at)
                                  : NULL;
            if (end) {
                skip_pieces(state, state->piece_count);
                skip(state, state->in->number, text, (size_t)(at - text));
                deliver(state);
                return end;
            }
        }
    }
    return NULL;
}

static void read_line(text_state *state, const char *line) {
    for (const char *at = line, *end; *at && *at != '#' && state->wanted; at = end) {
        if ((end = try_formats(state, at))) {
            if (state->piece_count) {
                skip_pieces(state, state->piece_count);
            }
            deliver(state);
        } else if (!(at == line && (end = mend(state, line))) && !(end = find_event(state, at))) {
            keep_piece(state, at);
            return;
        }
    }
}

const char *text_read(lines *in, devices *to, recording *found) {
    text_state state = {
        in, to, found, .first = formats, .last = &formats[COUNT_OF(formats) - 1], .wanted = true};
    paste from = {.in = in};
    for (const char *line; state.wanted && (line = paste_next(&from));) {
        read_line(&state, line);
    }
    skip_pieces(&state, state.piece_count);
    free(from.decoded.items);
    free(state.reader.entries.items);
    return state.foreign;
}
