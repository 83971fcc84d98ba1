/* Adds members to a JSON object. */
#ifndef CLI_JSON_PUT_H
#define CLI_JSON_PUT_H

#include <json-c/json.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

/* Takes `member` over, and returns it. */
static inline json_object *put_child(json_object *to, const char *key, json_object *member) {
    json_object_object_add(to, key, member);
    return member;
}

static inline void put_text(json_object *to, const char *key, const char *value) {
    put_child(to, key, json_object_new_string(value));
}

static inline void put_flag(json_object *to, const char *key, bool value) {
    put_child(to, key, json_object_new_boolean(value));
}

static inline void put_count(json_object *to, const char *key, uint64_t value) {
    put_child(to, key, json_object_new_uint64(value));
}

static inline void put_number(json_object *to, const char *key, int64_t value) {
    put_child(to, key, json_object_new_int64(value));
}

/* JSON has no NaN, so a figure that was not measured is left out. */
static inline void put_real(json_object *to, const char *key, double value) {
    if (isfinite(value)) {
        char text[32];
        snprintf(text, sizeof text, "%.9g", value);
        put_child(to, key, json_object_new_double_s(value, text));
    }
}

/* A new object at the end of `array`. */
static inline json_object *push_row(json_object *array) {
    json_object *row = json_object_new_object();
    json_object_array_add(array, row);
    return row;
}

#endif
