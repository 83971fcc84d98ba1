#include "scenario/names.h"
#include "scenario/numbers.h"
#include "scenario/scenario.h"

#include <inttypes.h>

/* One thread writes a scenario, and words are short. */
static void write_text(const char *text, FILE *out) {
    for (; *text; text++) {
        putc_unlocked(*text, out);
    }
}

static void write_word(const char *word, FILE *out) {
    putc_unlocked(' ', out);
    write_text(word, out);
}

static void write_integer(int64_t value, FILE *out) {
    char text[NUMBER_ROOM];
    if (value >= 0 && value <= UINT32_MAX) {
        *print_unsigned(text, (uint32_t)value) = '\0';
    } else {
        snprintf(text, sizeof text, "%" PRId64, value);
    }
    write_word(text, out);
}

static void write_real(float value, FILE *out) {
    char text[NUMBER_ROOM];
    *print_exact_real(text, value) = '\0';
    write_word(text, out);
}

static void write_detail(tch_detail detail, FILE *out) {
    if (detail.kind <= TCH_MOUSE) {
        write_word(pointer_words[detail.kind], out);
    } else {
        fprintf(out, " kind %u", detail.kind);
    }
    if (detail.pressure != 0) {
        write_word("pressure", out);
        write_real(detail.pressure, out);
    }
    if (detail.buttons) {
        fprintf(out, " buttons %u", detail.buttons);
    }
}

static void write_value(const call *o, const op_arg *arg, FILE *out) {
    if (arg_is_name(arg)) {
        write_word(CALL_NAME_FIELD(o, arg->type), out);
    }
    switch (arg->type) {
    case ARG_INTEGER:
        write_integer(o->number, out);
        break;
    case ARG_REALS:
        for (uint32_t i = 0; i < arg->count; i++) {
            write_real(o->reals[arg->first + i], out);
        }
        break;
    case ARG_TIME:
        fprintf(out, " %" PRIu64, o->time);
        break;
    case ARG_CHOICE:
        write_word(arg->words[o->choice], out);
        break;
    case ARG_SET:
        for (uint32_t i = 0; i < arg->count; i++) {
            if (o->choice >> i & 1) {
                write_word(arg->words[i], out);
            }
        }
        break;
    case ARG_CONTACTS:
        for (uint32_t i = 0; i < o->contact_count; i++) {
            write_text(i ? " " : "", out);
            write_integer((int64_t)o->contacts[i].id, out);
            write_real(o->contacts[i].x, out);
            write_real(o->contacts[i].y, out);
            if (o->details) {
                write_detail(o->details[i], out);
            }
        }
        break;
    case ARG_IDS:
        for (uint32_t i = 0; i < o->contact_count; i++) {
            write_integer((int64_t)o->contacts[i].id, out);
        }
        break;
    case ARG_DEVICE:
        write_integer((int64_t)o->device, out);
        break;
    default:
        break;
    }
}

/* Ends with a space after a prefix, and otherwise ends the line. */
static void write_op(const call *o, FILE *out) {
    const op_info *info = &op_table[o->code];
    uint32_t given = call_options(o);
    write_text(info->word, out);
    for (const op_arg *arg = info->args; arg->type != ARG_END; arg++) {
        if (arg->flag && !(given & arg->flag)) {
            continue;
        }
        if (arg->keyword) {
            write_word(arg->keyword, out);
        }
        write_value(o, arg, out);
    }
    putc_unlocked(info->prefix ? ' ' : '\n', out);
}

size_t command_write(const call *command, FILE *out) {
    size_t length = command_length(command);
    for (size_t i = 0; i < length; i++) {
        write_op(&command[i], out);
    }
    return length;
}

void scenario_write(const scenario *s, FILE *out) {
    if (s->max_touches) {
        write_op(&(call){.code = OP_MAX_TOUCHES, .number = (int32_t)s->max_touches}, out);
    }
    names kinds = {0};
    for (size_t i = 0; i < s->calls.count; i++) {
        call o = s->calls.items[i];
        o.given = (o.given & ~(uint32_t)WITH_BOTH) | (names_note_kind(&kinds, &o) ? WITH_BOTH : 0);
        write_op(&o, out);
    }
    names_free(&kinds);
}
