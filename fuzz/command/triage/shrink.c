#include "command/triage/shrink.h"

#include "calls/table.h"
#include "scenario/reader.h"
#include "scenario/repeat.h"
#include "scenario/scenario.h"
#include "support/memory.h"
#include "support/text.h"

#include <ctype.h>

enum { WORD_RUN_MAX = 5, PAIR_LINES_MAX = 16, UNROLLED_BYTES_MAX = 1 << 27 };

typedef struct shrinker {
    char *best;
    shrink_tests ask;
} shrinker;

static bool has_time(const shrinker *self) {
    return !interrupted() && self->ask.has_time(self->ask.context);
}

/* The offset after `count` more lines, or words of this line, and their separators. */
static size_t skip(const char *text, size_t at, size_t count, char separator) {
    for (; text[at] && count > 0; at++) {
        if (text[at] == '\n' && separator != '\n') {
            break;
        }
        count -= text[at] == separator;
    }
    return at;
}

static size_t word_length(const char *word) {
    return strcspn(word, " \n");
}

static bool is_word(const char *at, const char *word) {
    return word_length(at) == strlen(word) && text_starts(at, word);
}

static size_t next_word(const char *text, size_t at) {
    at += word_length(text + at);
    return at + (text[at] != '\0');
}

static size_t word_start(const char *text, size_t at) {
    while (at > 0 && !isspace((unsigned char)text[at - 1])) {
        at--;
    }
    return at;
}

static char *spliced(const char *text, size_t from, size_t to, const char *part) {
    return memory_format("%.*s%s%s", (int)from, text, part, text + to);
}

char *shrink_tidy(const char *script) {
    char *tidy = memory_zeroed(strlen(script) + 2, 1);
    size_t size = 0;
    char gap = '\0'; /* owed before the next word */
    bool in_comment = false;
    for (const char *at = script; *at; at++) {
        in_comment = *at == '#' || (in_comment && *at != '\n');
        if (in_comment || isspace((unsigned char)*at)) {
            gap = *at == '\n' || gap == '\n' ? '\n' : ' ';
            continue;
        }
        if (gap && size > 0) {
            tidy[size++] = gap;
        }
        gap = '\0';
        tidy[size++] = *at;
    }
    tidy[size] = size > 0 ? '\n' : '\0';
    return tidy;
}

size_t shrink_count_commands(const char *tidy) {
    size_t count = 0;
    for (; *tidy; tidy = text_next_line(tidy)) {
        count++;
    }
    return count;
}

/* False, with nothing written, if the line is no such `repeat`. */
static bool write_copies(FILE *out, const char *line, int32_t fewest, int32_t most) {
    lines in;
    size_t length = text_line_length(line);
    lines_open_memory(&in, "line", line, length);
    reader *source = reader_create(&in);
    const call *repeat = reader_next(source);
    bool is_wanted = repeat && repeat->number >= fewest && repeat->number <= most &&
                     (size_t)ftell(out) + length * (size_t)repeat->number < UNROLLED_BYTES_MAX;
    call *copy = is_wanted ? repeat_room(repeat) : NULL;
    for (uint32_t turn = 0; copy && turn < (uint32_t)repeat->number; turn++) {
        repeat_copy(copy, repeat, turn);
        command_write(copy, out);
    }
    free(copy);
    reader_destroy(source);
    lines_close(&in);
    return is_wanted;
}

char *shrink_unrolled(const char *tidy, int32_t fewest, int32_t most) {
    text_builder unrolled;
    FILE *out = text_begin(&unrolled);
    for (const char *line = tidy; *line; line = text_next_line(line)) {
        if (!is_word(line, "repeat") || !write_copies(out, line, fewest, most)) {
            fwrite(line, 1, (size_t)(text_next_line(line) - line), out);
        }
    }
    return text_end(&unrolled);
}

/* The offset of the first line that the reader refuses, or of the end. */
static size_t readable_size(const char *tidy) {
    lines in;
    lines_open_memory(&in, "candidate", tidy, strlen(tidy));
    reader *source = reader_create(&in);
    while (reader_next(source)) {
    }
    size_t size = in.error ? skip(tidy, 0, in.number - 1, '\n') : strlen(tidy);
    reader_destroy(source);
    lines_close(&in);
    return size;
}

/* Takes `changed` over. A run ends at a bad line, which a crash or a leak before it survives. */
static bool adopt(shrinker *self, char *changed) {
    char *candidate = shrink_tidy(changed);
    free(changed);
    bool fails =
        !candidate[readable_size(candidate)] && self->ask.still_fails(self->ask.context, candidate);
    free(fails ? self->best : candidate);
    self->best = fails ? candidate : self->best;
    return fails;
}

static bool try_splice(shrinker *self, size_t from, size_t to, const char *part) {
    return has_time(self) && adopt(self, spliced(self->best, from, to, part));
}

static bool drop_lines(shrinker *self) {
    bool shrunk = false;
    for (size_t run = shrink_count_commands(self->best); run > 0;
         run = run > 1 ? (run + 1) / 2 : 0) {
        for (size_t at = 0; self->best[at] && has_time(self);) {
            size_t end = skip(self->best, at, run, '\n');
            if (try_splice(self, at, end, "")) {
                shrunk = true;
            } else {
                at = end;
            }
        }
    }
    return shrunk;
}

/* Some lines only undo each other, as an add and its remove do. */
static bool drop_line_pair(shrinker *self) {
    const char *best = self->best;
    if (shrink_count_commands(best) > PAIR_LINES_MAX) {
        return false;
    }
    for (const char *first = best; *first; first = text_next_line(first)) {
        const char *between = text_next_line(first);
        for (const char *second = between; *second && has_time(self);
             second = text_next_line(second)) {
            if (adopt(self,
                      memory_format("%.*s%.*s%s", (int)(first - best), best,
                                    (int)(second - between), between, text_next_line(second)))) {
                return true;
            }
        }
    }
    return false;
}

/* Without its name, a command would take the next word for one. */
static bool precedes_name(const char *at) {
    for (const op_info *info = op_table; info < op_table + OP_COUNT; info++) {
        if (is_word(at, info->word)) {
            return info->args[0].type == ARG_NAME || info->args[0].type == ARG_NODE;
        }
    }
    return false;
}

/* A run of words is an option, a contact, or the prefix that makes a command a hook. */
static bool drop_words(shrinker *self) {
    bool shrunk = false;
    for (size_t at = 0; self->best[at] && has_time(self);) {
        bool dropped = false;
        for (size_t run = 1, end = at; run <= WORD_RUN_MAX && !dropped; run++) {
            size_t further = skip(self->best, end, 1, ' ');
            dropped = further > end && try_splice(self, at, further, "");
            end = further;
        }
        shrunk |= dropped;
        if (dropped) {
            at = strnlen(self->best, at);
        } else {
            at = next_word(self->best,
                           precedes_name(self->best + at) ? next_word(self->best, at) : at);
        }
    }
    return shrunk;
}

/* A name or an id must change wherever it stands. */
static bool try_rename(shrinker *self, const char *from, const char *to) {
    text_builder renamed;
    FILE *out = text_begin(&renamed);
    for (const char *at = self->best; *at; at += next_word(at, 0)) {
        size_t kept = is_word(at, from) ? strlen(from) : 0;
        fprintf(out, "%s%.*s", kept ? to : "", (int)(next_word(at, 0) - kept), at + kept);
    }
    return adopt(self, text_end(&renamed));
}

/* Every step leads to a smaller whole number, so that shrinking ends. */
static bool simplify_word(shrinker *self, size_t at) {
    char word[64];
    size_t length = word_length(self->best + at);
    snprintf(word, sizeof word, "%.*s", (int)length, self->best + at);
    /* Of a name such as t3. A longer one means something to the user, and so it stays. */
    size_t stem = isalpha((unsigned char)word[0]) && isdigit((unsigned char)word[1]);
    char *end = NULL;
    double value = strtod(word + stem, &end);
    if (length == 0 || length >= sizeof word || *end) {
        return false;
    }
    bool is_count = strspn(word + stem, "0123456789") == length - stem;
    long long whole = value > -1e9 && value < 1e9 ? (long long)value : 0;
    const long long simpler[] = {0, 1, whole / 2, whole < 100 ? whole - 1 : whole - whole / 8};
    for (size_t i = 0; i < (is_count ? 4U : 2U); i++) {
        char text[sizeof word + 24];
        snprintf(text, sizeof text, "%.*s%lld", (int)stem, word, simpler[i]);
        if ((!is_count || (simpler[i] >= 0 && (double)simpler[i] < value)) &&
            (try_rename(self, word, text) || try_splice(self, at, at + length, text))) {
            return true;
        }
    }
    return false;
}

static bool simplify_words(shrinker *self) {
    bool shrunk = false;
    for (size_t at = 0; self->best[at] && has_time(self); at = next_word(self->best, at)) {
        while (has_time(self) && simplify_word(self, at)) {
            shrunk = true;
            at = word_start(self->best, strnlen(self->best, at)); /* a rename may have moved it */
        }
    }
    return shrunk;
}

/* Two lines are plainer than `repeat 2`, and each can then lose what only the other needs. */
static bool unroll_pairs(shrinker *self) {
    char *unrolled = shrink_unrolled(self->best, 2, 2);
    if (strcmp(unrolled, self->best) == 0 || !has_time(self)) {
        free(unrolled);
        return false;
    }
    return adopt(self, unrolled);
}

char *shrink(const char *script, shrink_tests ask) {
    shrinker self = {shrink_tidy(script), ask};
    self.best[readable_size(self.best)] = '\0';
    do {
        drop_lines(&self);
    } while (drop_words(&self) || simplify_words(&self) || drop_line_pair(&self) ||
             drop_lines(&self) || unroll_pairs(&self));
    return self.best;
}
