#include "command/triage/shrink.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static bool always(void *unused) {
    (void)unused;
    return true;
}

static bool never(void *unused) {
    return !always(unused);
}

static void assert_shrinks(const char *from, bool (*test)(void *, const char *), void *context,
                           const char *to) {
    char *shrunk = shrink(from, (shrink_tests){test, always, context});
    assert_string_equal(shrunk, to);
    free(shrunk);
}

static size_t count_of(const char *candidate, const char *part) {
    size_t count = 0;
    for (; (candidate = strstr(candidate, part)); candidate++) {
        count++;
    }
    return count;
}

static bool has_text(void *wanted, const char *candidate) {
    return strstr(candidate, wanted);
}

static void tidying_keeps_only_commands(void **state) {
    (void)state;
    char *tidy = shrink_tidy("# why\r\n\n  tap\t0  1 2 # here\r\n \nremove-all");
    assert_int_equal(shrink_count_commands(tidy), 2);
    assert_string_equal(tidy, "tap 0 1 2\nremove-all\n");
    free(tidy);
}

static void lines_and_words_go(void **state) {
    (void)state;
    assert_shrinks("targeted t0\non t0 began remove t1 handle targeted\ntap 0 1 1\n", has_text,
                   "remove t1", "remove t1\n");
}

static bool is_balanced(void *unused, const char *candidate) {
    (void)unused;
    return count_of(candidate, "cancel-all") &&
           count_of(candidate, "targeted") == count_of(candidate, "remove");
}

static void lines_that_cancel_go_together(void **state) {
    (void)state;
    assert_shrinks("targeted a\ncancel-all\nremove a\n", is_balanced, NULL, "cancel-all\n");
}

static bool repeats_enough(void *unused, const char *candidate) {
    (void)unused;
    int count = 0;
    char first[8];
    char second[8];
    float x = 0;
    return sscanf(candidate, "repeat %d on %7s began rect %7s %f", &count, first, second, &x) ==
               4 &&
           count >= 37 && strcmp(first, second) == 0;
}

static void numbers_and_names_get_small(void **state) {
    (void)state;
    assert_shrinks("repeat 4097 on t3 began rect t3 -inf 5 5 5\n", repeats_enough, NULL,
                   "repeat 37 on t0 began rect t0 0 0 0 0\n");
}

static void a_name_of_the_users_stays(void **state) {
    (void)state;
    assert_shrinks("targeted button65\n", has_text, "button", "targeted button65\n");
}

static void repeats_are_written_out(void **state) {
    (void)state;
    char *unrolled = shrink_unrolled("repeat 3 step 5 7 tap 0 1 1\nrepeat 4 node n\n", 3, 3);
    assert_string_equal(unrolled, "tap 0 1 1\ntap 0 6 1\ntap 0 1 8\nrepeat 4 node n\n");
    free(unrolled);
}

static void only_scenarios_come_out(void **state) {
    (void)state;
    assert_shrinks("node n0 z 3\n", has_text, "n0", "node n0\n");
    assert_shrinks("node n0\nn0\nnode n1\n", has_text, "n0", "node n0\n");
}

static void nothing_is_tried_after_the_deadline(void **state) {
    (void)state;
    char *kept = shrink("node a\nnode b\n", (shrink_tests){has_text, never, "b"});
    assert_string_equal(kept, "node a\nnode b\n");
    free(kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tidying_keeps_only_commands),
        cmocka_unit_test(lines_and_words_go),
        cmocka_unit_test(lines_that_cancel_go_together),
        cmocka_unit_test(numbers_and_names_get_small),
        cmocka_unit_test(a_name_of_the_users_stays),
        cmocka_unit_test(repeats_are_written_out),
        cmocka_unit_test(only_scenarios_come_out),
        cmocka_unit_test(nothing_is_tried_after_the_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
