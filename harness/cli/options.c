#include "cli/options.h"

#include "support/status.h"

#include <math.h>
#include <stdlib.h>

bool options_parse(options *parsed, int argc, const char **argv, const struct poptOption *table,
                   const char *usage, size_t min_operands, size_t max_operands) {
    *parsed = (options){.context = poptGetContext(NULL, argc, argv, table, 0)};
    poptSetOtherOptionHelp(parsed->context, usage);
    int outcome = poptGetNextOpt(parsed->context);
    if (outcome < -1) {
        fail("%s: %s (see '%s --help')", poptBadOption(parsed->context, POPT_BADOPTION_NOALIAS),
             poptStrerror(outcome), argv[0]);
        return false;
    }
    parsed->operands = poptGetArgs(parsed->context);
    while (parsed->operands && parsed->operands[parsed->operand_count]) {
        parsed->operand_count++;
    }
    if (parsed->operand_count < min_operands || parsed->operand_count > max_operands) {
        fail("too %s arguments; usage: %s %s",
             parsed->operand_count < min_operands ? "few" : "many", argv[0], usage);
        return false;
    }
    return true;
}

void options_free(options *parsed) {
    poptFreeContext(parsed->context);
}

bool options_in_range(const char *name, double value, double low, double high) {
    if (value >= low && value <= high) {
        return true;
    }
    fail("%s must be from %.15g to %.15g, not %.15g", name, low, high, value);
    return false;
}

void options_free_list(char **list) {
    for (char **item = list; item && *item; item++) {
        free(*item);
    }
    free(list);
}

static bool read_number(const char *name, const char *text, bool whole, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    if (end == text || *end || (whole && *value != floor(*value))) {
        fail("%s must be a %snumber, not '%s'", name, whole ? "whole " : "", text);
        return false;
    }
    return true;
}

bool options_number(const char *name, const char *text, double low, double high, double *value) {
    return !text ||
           (read_number(name, text, false, value) && options_in_range(name, *value, low, high));
}

bool options_whole(const char *name, const char *text, double low, double high, double *value) {
    return !text ||
           (read_number(name, text, true, value) && options_in_range(name, *value, low, high));
}
