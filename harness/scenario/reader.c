#include "scenario/reader.h"

#include "scenario/names.h"
#include "scenario/numbers.h"
#include "scenario/scenario.h"
#include "support/plain_locale.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    lines *in;
    char *rest;       /* of the line */
    const char *word; /* the next to be used, or NULL at the line's end */
    bool meets_hash;  /* no space parts it from a '#' */
    ARRAY(call) command;
    ARRAY(tch_contact) contacts;
    tch_detail details[TCH_MAX_CONTACTS];
    names kinds;
    uint32_t max_touches;
    bool touched;

    bool is_capture, dropped_line;
    bool is_during;       /* the line just read */
    scenario held, given; /* the command that waits for its `during` lines, and the one before */
};

reader *reader_create(lines *in) {
    locale_keep_plain(); /* a fuzzer has its engine linked in */
    reader *r = memory_zeroed(1, sizeof *r);
    r->in = in;
    return r;
}

void reader_continue(reader *r, lines *in) {
    r->in = in;
    r->touched = true;
}

void reader_destroy(reader *r) {
    if (!r) {
        return;
    }
    scenario_free(&r->held);
    scenario_free(&r->given);
    names_free(&r->kinds);
    free(r->command.items);
    free(r->contacts.items);
    free(r);
}

uint32_t reader_max_touches(const reader *r) {
    return r->max_touches;
}

bool reader_touched(const reader *r) {
    return r->touched;
}

bool reader_is_capture(const reader *r) {
    return r->is_capture;
}

void reader_warn_of_cut(const reader *r, FILE *out) {
    if (r->dropped_line) {
        fprintf(out,
                "touchstone: %s:%" PRIu64 ": warning: the capture is cut off in this line, which "
                "was left out\n",
                r->in->name, r->in->number);
    }
}

/* ---- Words ---- */

/* Text pasted from a web page has no-break spaces. */
static size_t space_length(const char *text) {
    if (*text == ' ' || (*text >= '\t' && *text <= '\r')) {
        return 1;
    }
    return text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

static bool ends_line(char c) {
    return c == '\0' || c == '#';
}

static void advance(reader *r) {
    char *at = r->rest;
    for (size_t gap; (gap = space_length(at)) != 0;) {
        at += gap;
    }
    r->word = ends_line(*at) ? NULL : at;
    while ((signed char)*at > '#' || !(ends_line(*at) || space_length(at))) {
        at++;
    }
    r->meets_hash = *at == '#';
    r->rest = at + space_length(at);
    *at = '\0';
}

/* In any case. A keyword has no capitals. */
static bool is_word(const char *word, const char *keyword) {
    if (!word) {
        return false;
    }
    for (; *keyword; word++, keyword++) {
        if (*word != *keyword && !(*keyword >= 'a' && *word == *keyword - ('a' - 'A'))) {
            return false;
        }
    }
    return !*word;
}

static bool is_control(char c) {
    return (unsigned char)c < ' ' || c == '\x7f';
}

/* ---- Errors ---- */

static void write_usage(const op_info *info, FILE *out) {
    fprintf(out, "; usage: %s", info->word);
    for (const op_arg *arg = info->args; arg->type != ARG_END; arg++) {
        fprintf(out, " %s%s%s%s%s", arg->flag ? "[" : "", arg->keyword ? arg->keyword : "",
                arg->keyword && arg->label ? " " : "", arg->label ? arg->label : "",
                arg->flag ? "]" : "");
    }
    fputs(info->prefix ? " COMMAND" : "", out);
}

/* Says what should stand where the next word does. `o` is the call being read, if it is known. */
static bool expected(reader *r, const call *o, const char *wanted) {
    char rest[400] = "";
    FILE *out = fmemopen(rest, sizeof rest - 1, "w");
    if (out) {
        fputs(r->word ? "'" : "the end of the line", out);
        for (size_t i = 0; r->word && r->word[i] && i < 40; i++) {
            fputc(is_control(r->word[i]) ? '?' : r->word[i], out);
        }
        fputs(r->word ? "'" : "", out);
        if (o) {
            write_usage(&op_table[o->code], out);
        }
        fclose(out);
    }
    return lines_fail(r->in, "expected %s, but found %s", wanted, rest);
}

/* ---- Arguments ---- */

static bool read_name(reader *r, call *o, const op_arg *arg) {
    size_t length = 0;
    while (r->word && !is_control(r->word[length])) {
        length++;
    }
    if (!r->word || r->word[length] || length > OP_MAX_NAME) {
        return expected(r, o, length > OP_MAX_NAME ? "a name of at most 255 bytes" : "a name");
    }
    if (r->meets_hash) {
        return lines_fail(r->in,
                          "'#' follows the name '%s': a name cannot contain '#', and a comment "
                          "after one needs a space before it",
                          r->word);
    }
    CALL_NAME_FIELD(o, arg->type) = r->word;
    advance(r);
    return true;
}

static bool read_integer(reader *r, call *o, const op_arg *arg) {
    int64_t value = 0;
    if (!r->word || !parse_integer(r->word, &value) || value < arg->low || value > arg->high) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a whole number from %d to %d", arg->low, arg->high);
        return expected(r, o, wanted);
    }
    o->number = (int32_t)value;
    advance(r);
    return true;
}

static bool read_real(reader *r, const call *o, float *value) {
    if (!r->word || !parse_real(r->word, value)) {
        return expected(r, o, "a number such as 12 or -0.5");
    }
    advance(r);
    return true;
}

static bool read_reals(reader *r, call *o, const op_arg *arg) {
    for (uint32_t i = 0; i < arg->count; i++) {
        if (!read_real(r, o, &o->reals[arg->first + i])) {
            return false;
        }
    }
    return true;
}

static bool take_choice(reader *r, const op_arg *arg, uint32_t *choice) {
    for (*choice = 0; *choice < arg->count; ++*choice) {
        if (is_word(r->word, arg->words[*choice])) {
            advance(r);
            return true;
        }
    }
    return false;
}

static bool read_choice(reader *r, call *o, const op_arg *arg) {
    if (take_choice(r, arg, &o->choice)) {
        return true;
    }
    char wanted[128] = "one of";
    for (uint32_t i = 0; i < arg->count; i++) {
        size_t used = strlen(wanted);
        snprintf(wanted + used, sizeof wanted - used, "%s %s", i ? "," : "", arg->words[i]);
    }
    return expected(r, o, wanted);
}

static const char an_id[] = "an id, which is a whole number of at most 64 bits";

static bool read_id(reader *r, const call *o, uint64_t *id, const char *wanted) {
    if (!r->word || !parse_id(r->word, id)) {
        return expected(r, o, wanted);
    }
    advance(r);
    return true;
}

static bool take_word(reader *r, const char *keyword) {
    bool found = is_word(r->word, keyword);
    if (found) {
        advance(r);
    }
    return found;
}

static bool read_short(reader *r, const call *o, uint16_t *value) {
    call read = *o;
    bool found = read_integer(r, &read, &(op_arg){.high = UINT16_MAX});
    *value = (uint16_t)read.number;
    return found;
}

/* Any that follow a contact, in any order. */
static bool read_details(reader *r, call *o, tch_detail *detail) {
    static const op_arg kinds = {.count = TCH_MOUSE + 1, .words = pointer_words};
    for (bool well = true; well; o->details = r->details) {
        uint32_t kind = 0;
        if (take_choice(r, &kinds, &kind)) {
            detail->kind = (uint16_t)kind;
        } else if (take_word(r, "kind")) {
            well = read_short(r, o, &detail->kind);
        } else if (take_word(r, "pressure")) {
            well = read_real(r, o, &detail->pressure);
        } else if (take_word(r, "buttons")) {
            well = read_short(r, o, &detail->buttons);
        } else {
            return true;
        }
    }
    return false;
}

static bool read_contacts(reader *r, call *o, const op_arg *arg) {
    bool has_points = arg->type == ARG_CONTACTS;
    size_t fewest = has_points ? 1 : (size_t)arg->low;
    for (r->contacts.count = 0;
         r->contacts.count < fewest || (r->word && !is_word(r->word, "device"));) {
        if (r->contacts.count == TCH_MAX_CONTACTS) {
            return lines_fail(r->in, "an event has at most %d entries", TCH_MAX_CONTACTS);
        }
        tch_detail *detail = &r->details[r->contacts.count];
        tch_contact *contact = ARRAY_PUSH(r->contacts);
        *detail = (tch_detail){0};
        *contact = (tch_contact){0};
        if (!read_id(r, o, &contact->id, an_id) ||
            (has_points && (!read_real(r, o, &contact->x) || !read_real(r, o, &contact->y) ||
                            (r->word && *r->word > '9' && !read_details(r, o, detail))))) {
            return false;
        }
    }
    o->contacts = r->contacts.items;
    o->contact_count = (uint32_t)r->contacts.count;
    return true;
}

static bool read_arg(reader *r, call *o, const op_arg *arg) {
    o->given |= arg->flag;
    if (arg_is_name(arg)) {
        return read_name(r, o, arg);
    }
    switch (arg->type) {
    case ARG_INTEGER:
        return read_integer(r, o, arg);
    case ARG_REALS:
        return read_reals(r, o, arg);
    case ARG_TIME:
        if (!r->word || *r->word == '-' || !parse_id(r->word, &o->time)) {
            return expected(r, o, "a whole number from 0, of at most 64 bits");
        }
        advance(r);
        return true;
    case ARG_CHOICE:
        return read_choice(r, o, arg);
    case ARG_CONTACTS:
    case ARG_IDS:
        return read_contacts(r, o, arg);
    case ARG_DEVICE:
        return read_id(r, o, &o->device,
                       arg->keyword ? "a device, which is a whole number of at most 64 bits"
                                    : an_id);
    case ARG_SET:
        for (uint32_t member = 0; take_choice(r, arg, &member);) {
            o->choice |= 1U << member;
        }
        return true;
    default:
        return true;
    }
}

static const op_arg *find_option(const op_arg *options, const char *word) {
    for (; options->type != ARG_END; options++) {
        if (is_word(word, options->keyword)) {
            return options;
        }
    }
    return NULL;
}

static bool read_args(reader *r, call *o) {
    const op_arg *arg = op_table[o->code].args;
    for (; arg->type != ARG_END && !arg->keyword; arg++) {
        if ((r->word || !arg->flag) && !read_arg(r, o, arg)) {
            return false;
        }
    }
    for (const op_arg *option; (option = find_option(arg, r->word)) != NULL;) {
        if (o->given & option->flag) {
            return lines_fail(r->in, "'%s' is given twice", option->keyword);
        }
        advance(r);
        if (!read_arg(r, o, option)) {
            return false;
        }
    }
    return !r->word || op_table[o->code].prefix ||
           expected(r, o, arg->type == ARG_END ? "the end of the line" : "an option");
}

/* ---- Commands ---- */

/* The operations' words, chained by their first letters. The table's rows are so large that a
 * search through them would miss the cache at each. */
static struct {
    uint8_t first[32], next[OP_COUNT];
    const char *words[OP_COUNT];
} ops;

__attribute__((constructor)) static void chain_ops(void) {
    memset(ops.first, OP_COUNT, sizeof ops.first);
    for (uint8_t code = OP_COUNT; code-- > 0;) {
        ops.words[code] = op_table[code].word;
        uint8_t *first = &ops.first[(unsigned char)*ops.words[code] % sizeof ops.first];
        ops.next[code] = *first;
        *first = code;
    }
}

/* OP_COUNT if there is none. */
static op_code op_named(const char *word) {
    op_code code = word ? ops.first[(unsigned char)*word % sizeof ops.first] : OP_COUNT;
    while (code < OP_COUNT && !is_word(word, ops.words[code])) {
        code = ops.next[code];
    }
    return code;
}

static bool read_op(reader *r, call *o) {
    *o = (call){.line = r->in->number < UINT32_MAX ? (uint32_t)r->in->number : UINT32_MAX};
    if (r->is_during && r->command.count == 1) {
        o->code = OP_ON;
        advance(r);
        bool well = r->is_capture ? read_args(r, o)
                                  : lines_fail(r->in, "'during' needs a 'capture' line before it");
        o->given |= WITH_BRIEFLY;
        return well;
    }
    o->code = op_named(r->word);
    if (o->code == OP_COUNT) {
        return expected(r, NULL, "a command, such as targeted, standard, began or on");
    }
    advance(r);
    return read_args(r, o);
}

static bool check_command(reader *r, const call *last) {
    bool prefixed = r->command.count > 1;
    bool runs_now = true;
    for (const call *prefix = r->command.items; prefix != last; prefix++) {
        runs_now &= prefix->code != OP_ON;
    }
    r->touched |= runs_now && call_is_input(last);
    if (last->code == OP_MAX_TOUCHES && (prefixed || r->touched)) {
        return lines_fail(r->in, "max-touches needs a line of its own, before the first touch");
    }
    if (last->code == OP_LAYER && !call_adds_targeted(last) && (last->given & TARGETED_OPTIONS)) {
        return lines_fail(r->in,
                          "swallow, decline, rect, circle, intercept and hold need 'targeted'");
    }
    if (last->code == OP_WAIT &&
        !(last->reals[0] >= 0 && last->reals[0] <= (float)OP_MAX_WAIT_MS)) {
        return lines_fail(r->in, "a wait takes from 0 to %d milliseconds", OP_MAX_WAIT_MS);
    }
    if (names_note_kind(&r->kinds, last) && !(last->given & WITH_BOTH)) {
        return lines_fail(r->in,
                          "'%s' is a %s handler earlier in the file; use another name, or add "
                          "'both' to give one delegate both kinds",
                          last->name, call_adds_targeted(last) ? "standard" : "targeted");
    }
    return true;
}

static bool read_command(reader *r) {
    r->command.count = 0;
    r->is_during = is_word(r->word, "during");
    call *o = NULL;
    do {
        if (r->command.count > OP_MAX_PREFIXES) {
            return lines_fail(r->in, "a line may have at most %d of 'on' and 'repeat'",
                              OP_MAX_PREFIXES);
        }
        o = ARRAY_PUSH(r->command);
        if (!read_op(r, o)) {
            return false;
        }
    } while (op_table[o->code].prefix);
    return check_command(r, o);
}

/* False for a line that holds no command. */
static bool starts_command(reader *r) {
    advance(r);
    if (r->word && r->is_capture && r->in->lacks_ending) { /* what is left of it may read well */
        r->dropped_line = true;
        return false;
    }
    if (!is_word(r->word, "capture")) {
        return r->word;
    }
    r->is_capture = true;
    advance(r);
    return r->word && expected(r, NULL, "the end of the line");
}

static const call *next_in_file(reader *r) {
    while ((r->rest = lines_next(r->in)) != NULL) {
        if (!starts_command(r) || !read_command(r)) {
            continue;
        }
        if (r->command.items->code != OP_MAX_TOUCHES) {
            return r->command.items;
        }
        r->max_touches = (uint32_t)r->command.items->number;
    }
    return NULL;
}

const call *reader_next(reader *r) {
    for (;;) {
        const call *next = next_in_file(r);
        if (!r->is_capture || (next && r->is_during)) {
            return next;
        }
        scenario_free(&r->given);
        r->given = r->held;
        r->held = (scenario){0};
        scenario_append(&r->held, next, next ? r->command.count : 0);
        if (r->given.calls.count || !next) {
            return r->given.calls.items;
        }
    }
}
