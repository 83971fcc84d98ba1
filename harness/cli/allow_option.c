#include "cli/allow_option.h"

#include "cli/json_put.h"
#include "support/status.h"

bool allow_option_read(char *const *names, rule_set *allowed) {
    *allowed = 0;
    for (; names && *names; names++) {
        rule named = rule_named(*names);
        if (named == RULE_COUNT) {
            fail("--allow: no rule is called '%s'; the rules are:", *names);
            for (rule each = 0; each < RULE_COUNT; each++) {
                fprintf(stderr, "  %s\n", rule_name(each));
            }
            return false;
        }
        *allowed |= rule_bit(named);
    }
    return true;
}

void allow_put_json(json_object *result, rule_set allowed) {
    json_object *names = put_child(result, "allowed", json_object_new_array());
    for (rule each = 0; each < RULE_COUNT; each++) {
        if (allowed & rule_bit(each)) {
            json_object_array_add(names, json_object_new_string(rule_name(each)));
        }
    }
}
