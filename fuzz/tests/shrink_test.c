#include "command/shrink.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static sample sample_of(const char *text) {
    sample made = {.size = strlen(text)};
    memcpy(made.text, text, made.size);
    return made;
}

static void assert_text(sample *found, const char *expected) {
    found->text[found->size] = '\0';
    assert_string_equal(found->text, expected);
}

static size_t count_of(const sample *candidate, const char *part) {
    size_t count = 0;
    for (size_t at = 0; at + strlen(part) <= candidate->size; at++) {
        count += memcmp(candidate->text + at, part, strlen(part)) == 0;
    }
    return count;
}

static bool has_text(void *wanted, const sample *candidate) {
    return count_of(candidate, wanted) > 0;
}

static void tidying_keeps_only_commands(void **state) {
    (void)state;
    sample messy = sample_of("# why\r\n\n  tap\t0  1 2 # here\r\n \nremove-all");
    shrink_tidy(&messy);
    assert_int_equal(shrink_count_commands(&messy), 2);
    assert_text(&messy, "tap 0 1 2\nremove-all\n");
}

static void lines_and_words_go(void **state) {
    (void)state;
    sample found = sample_of("targeted t0\non t0 began remove t1 handle targeted\ntap 0 1 1\n");
    shrink(&found, has_text, "remove t1");
    assert_text(&found, "remove t1\n");
}

static bool is_balanced(void *unused, const sample *candidate) {
    (void)unused;
    return count_of(candidate, "fault") &&
           count_of(candidate, "add") == count_of(candidate, "undo");
}

static void lines_that_cancel_go_together(void **state) {
    (void)state;
    sample found = sample_of("add\nfault\nundo\n");
    shrink(&found, is_balanced, NULL);
    assert_text(&found, "fault\n");
}

static bool repeats_enough(void *unused, const sample *candidate) {
    (void)unused;
    sample text = *candidate;
    text.text[text.size] = '\0';
    int count = 0;
    char first[8];
    char second[8];
    float x = 0;
    return sscanf(text.text, "repeat %d %7s %7s %f", &count, first, second, &x) == 4 &&
           count >= 37 && strcmp(first, second) == 0;
}

static void numbers_and_names_get_small(void **state) {
    (void)state;
    sample found = sample_of("repeat 4097 t3 t3 -inf\n");
    shrink(&found, repeats_enough, NULL);
    assert_text(&found, "repeat 37 t0 t0 0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tidying_keeps_only_commands),
        cmocka_unit_test(lines_and_words_go),
        cmocka_unit_test(lines_that_cancel_go_together),
        cmocka_unit_test(numbers_and_names_get_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
