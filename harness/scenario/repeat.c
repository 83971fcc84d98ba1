#include "scenario/repeat.h"

#include "scenario/numbers.h"
#include "support/memory.h"

#include <math.h>
#include <string.h>

static size_t name_room(const char *name) {
    return name ? strlen(name) + NUMBER_ROOM : 0;
}

static const char *number_name(const char *name, uint32_t turn, char **room) {
    if (!name || turn == 0) {
        return name;
    }
    const char *numbered = *room;
    *room = print_unsigned(stpcpy(stpcpy(*room, name), "."), turn);
    *(*room)++ = '\0';
    return numbered;
}

static void shift(call *o, tch_point by, tch_contact *room) {
    /* A transform takes the clip along. */
    reals_kind moved = call_transform(o) ? REALS_TRANSFORM : REALS_PLACE;
    for (const op_arg *arg = op_table[o->code].args; arg->type != ARG_END; arg++) {
        if (arg->kind == moved && arg_is_given(arg, o)) {
            float *point = moved == REALS_PLACE ? &o->reals[arg->first] : &o->reals[CALL_REALS - 2];
            point[0] += by.x;
            point[1] += by.y;
        }
    }
    if (call_is_input(o)) {
        for (uint32_t i = 0; i < o->contact_count; i++) {
            tch_contact original = o->contacts[i];
            room[i] = (tch_contact){original.id, original.x + by.x, original.y + by.y};
        }
        o->contacts = room;
    }
}

static size_t contact_room(const call *last) {
    return call_is_input(last) ? last->contact_count : 0;
}

static tch_point offset_of(const call *repeat, uint32_t turn) {
    uint32_t columns = (uint32_t)ceil(sqrt(repeat->number));
    uint32_t row = turn / columns;
    return (tch_point){(float)(turn % columns) * repeat->reals[0], (float)row * repeat->reals[1]};
}

/* After the calls come the contacts, and then the names. */
void repeat_copy(call *copy, const call *repeat, uint32_t turn) {
    size_t length = command_length(repeat + 1);
    tch_point by = repeat->given & WITH_STEP ? offset_of(repeat, turn) : (tch_point){0, 0};
    tch_contact *contacts = (tch_contact *)(copy + length);
    char *text = (char *)(contacts + contact_room(&repeat[length]));
    for (size_t i = 0; i < length; i++) {
        copy[i] = repeat[1 + i];
        copy[i].name = number_name(copy[i].name, turn, &text);
        copy[i].node = number_name(copy[i].node, turn, &text);
        copy[i].owned = number_name(copy[i].owned, turn, &text);
        if (repeat->given & WITH_STEP) {
            shift(&copy[i], by, contacts);
        }
    }
}

call *repeat_room(const call *repeat) {
    size_t length = command_length(repeat + 1);
    size_t size = length * sizeof(call) + contact_room(&repeat[length]) * sizeof(tch_contact);
    for (size_t i = 1; i <= length; i++) {
        size += name_room(repeat[i].name) + name_room(repeat[i].node) + name_room(repeat[i].owned);
    }
    return memory_zeroed(size, 1);
}
