#include "results/result_file.h"

#include "support/memory.h"
#include "support/status.h"

#include <math.h>
#include <stdlib.h>

/* The way from `from` down to `target` as jq writes it, or NULL. Searched for only after a fault,
 * so that reading carries no paths along. The parser limits the depth. */
static char *path_to(json_object *from, const json_object *target) {
    if (from == target) {
        return memory_format("%s", "");
    }
    char *rest = NULL;
    char *path = NULL;
    if (json_object_is_type(from, json_type_array)) {
        for (size_t i = 0; !path && i < json_object_array_length(from); i++) {
            rest = path_to(json_object_array_get_idx(from, i), target);
            path = rest ? memory_format("[%zu]%s", i, rest) : NULL;
        }
    } else if (json_object_is_type(from, json_type_object)) {
        json_object_iter field;
        json_object_object_foreachC(from, field) {
            rest = path_to(field.val, target);
            if (rest) {
                path = memory_format(".%s%s", field.key, rest);
                break;
            }
        }
    }
    free(rest);
    return path;
}

void node_reject(node parent, const char *key, const char *cause) {
    if (!parent.file->faulty) {
        char *path = path_to(parent.file->root.json, parent.json);
        fail("%s: %s.%s %s", parent.file->path, path ? path : "", key, cause);
        free(path);
    }
    parent.file->faulty = true;
}

static node checked(node parent, const char *key, json_object *value, json_type type) {
    static const char *const causes[] = {
        [json_type_boolean] = "must be true or false", [json_type_double] = "must be a number",
        [json_type_object] = "must be an object",      [json_type_array] = "must be a list",
        [json_type_string] = "must be a string",
    };
    json_type found = json_object_get_type(value);
    if ((found == json_type_int ? json_type_double : found) != type) {
        node_reject(parent, key, value ? causes[type] : "is missing");
        value = NULL;
    }
    return (node){parent.file, value};
}

static node field(node parent, const char *key, json_type type) {
    return checked(parent, key, json_object_object_get(parent.json, key), type);
}

static node element(node list, size_t index, json_type type) {
    json_object *value = json_object_array_get_idx(list.json, index);
    if (json_object_is_type(value, type)) {
        return (node){list.file, value};
    }
    char *key = memory_format("[%zu]", index);
    node nothing = checked(list, key, value, type);
    free(key);
    return nothing;
}

static const char *text_of(node string) {
    return string.json ? json_object_get_string(string.json) : "";
}

double node_number(node parent, const char *key) {
    double value = json_object_get_double(field(parent, key, json_type_double).json);
    if (!isfinite(value)) {
        node_reject(parent, key, "must be finite");
        return 0;
    }
    return value;
}

double node_amount(node parent, const char *key) {
    double value = node_number(parent, key);
    if (value < 0) {
        node_reject(parent, key, "must not be negative");
        return 0;
    }
    return value;
}

const char *node_text(node parent, const char *key) {
    return text_of(field(parent, key, json_type_string));
}

node node_object(node parent, const char *key) {
    return field(parent, key, json_type_object);
}

node node_list(node parent, const char *key) {
    return field(parent, key, json_type_array);
}

bool node_has(node parent, const char *key) {
    return json_object_object_get(parent.json, key) != NULL;
}

bool node_flag(node parent, const char *key) {
    return node_has(parent, key) &&
           json_object_get_boolean(field(parent, key, json_type_boolean).json);
}

double node_amount_or_nan(node parent, const char *key) {
    return node_has(parent, key) ? node_amount(parent, key) : NAN;
}

const char *node_text_or_empty(node parent, const char *key) {
    return node_has(parent, key) ? node_text(parent, key) : "";
}

node node_object_or_empty(node parent, const char *key) {
    return node_has(parent, key) ? node_object(parent, key) : (node){parent.file, NULL};
}

node node_list_or_empty(node parent, const char *key) {
    return node_has(parent, key) ? node_list(parent, key) : (node){parent.file, NULL};
}

size_t node_length(node list) {
    return list.json ? json_object_array_length(list.json) : 0;
}

node node_at(node list, size_t index) {
    return element(list, index, json_type_object);
}

const char *node_text_at(node list, size_t index) {
    return text_of(element(list, index, json_type_string));
}

static node derived(result_file *file, json_object *made) {
    json_object_array_add(file->derived, made);
    return (node){file, made};
}

static const char *spelling(node parent, const char *key) {
    return json_object_to_json_string(json_object_object_get(parent.json, key));
}

node node_group(node list, const char *key, const char *second_key) {
    node groups = derived(list.file, json_object_new_array());
    json_object *by_text = json_object_new_object();
    for (size_t i = 0; i < node_length(list); i++) {
        node item = node_at(list, i);
        char *text = memory_format("%s,%s", spelling(item, key),
                                   second_key ? spelling(item, second_key) : "");
        json_object *group = json_object_object_get(by_text, text);
        if (!group) {
            group = json_object_new_array();
            json_object_object_add(by_text, text, group);
            json_object_array_add(groups.json, json_object_get(group));
        }
        json_object_array_add(group, json_object_get(item.json));
        free(text);
    }
    json_object_put(by_text);
    return groups;
}

node node_group_at(node groups, size_t index) {
    return element(groups, index, json_type_array);
}

node node_index(node list, const char *key) {
    node index = derived(list.file, json_object_new_object());
    node groups = node_group(list, key, NULL);
    for (size_t i = 0; i < node_length(groups); i++) {
        node group = node_group_at(groups, i);
        json_object_object_add(index.json, node_text(node_at(group, 0), key),
                               json_object_get(group.json));
    }
    return index;
}

node node_matches(node index, const char *text) {
    return node_list_or_empty(index, text);
}

node node_first_match(node index, const char *text) {
    return node_has(index, text) ? node_at(node_matches(index, text), 0) : (node){index.file, NULL};
}

node node_filter(node list, bool (*keep)(node item)) {
    node kept = derived(list.file, json_object_new_array());
    for (size_t i = 0; i < node_length(list); i++) {
        node item = node_at(list, i);
        if (keep(item)) {
            json_object_array_add(kept.json, json_object_get(item.json));
        }
    }
    return kept;
}

bool node_was_measured(node row) {
    return !node_has(row, "skipped") && !node_has(row, "error");
}

bool node_was_cold(node row) {
    return node_has(row, "warm") && !node_flag(row, "warm");
}

bool node_ever_failed(node row) {
    node codes = node_list_or_empty(row, "exit_codes");
    for (size_t i = 0; i < node_length(codes); i++) {
        json_object *code = json_object_array_get_idx(codes.json, i);
        if (!code || json_object_get_int(code) != 0) { /* null: ended by a signal */
            return true;
        }
    }
    return false;
}

double node_quantile(node run, const char *measure, const char *which) {
    return node_amount_or_nan(node_object_or_empty(run, measure), which);
}
