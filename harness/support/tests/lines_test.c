#include "support/lines.h"
#include "support/memory.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Each line as "NUMBER=TEXT;", then any error. */
static void expect_lines(const char *data, size_t size, const char *wanted) {
    char got[200] = "";
    lines in;
    lines_open_memory(&in, "f", data, size);
    for (char *line; (line = lines_next(&in)) != NULL;) {
        assert_int_equal(in.length, strlen(line));
        snprintf(got + strlen(got), sizeof got - strlen(got), "%d=%s;", (int)in.number, line);
    }
    snprintf(got + strlen(got), sizeof got - strlen(got), "%s", in.error ? in.error : "");
    assert_string_equal(got, wanted);
    assert_null(lines_next(&in));
    lines_close(&in);
}

#define EXPECT_LINES(literal, wanted) expect_lines(literal, sizeof(literal) - 1, wanted)

static void every_ending_gives_the_same_lines(void **state) {
    (void)state;
    EXPECT_LINES("", "");
    EXPECT_LINES("a\n\nb\n", "1=a;2=;3=b;");
    EXPECT_LINES("a\r\n\r\nb", "1=a;2=;3=b;");
    EXPECT_LINES("a\r\r\n\r\r\nb\r\r\n", "1=a;2=;3=b;");
    EXPECT_LINES("a\r\rb\r", "1=a;3=b;");
    EXPECT_LINES("\xef\xbb\xbfx\n", "1=x;");
}

static void what_is_not_text_is_named(void **state) {
    (void)state;
    EXPECT_LINES("\xff\xfex\0\n\0", "f:1: the file is UTF-16 or UTF-32 text; save it as UTF-8");
    EXPECT_LINES("a\nb\0c\n",
                 "1=a;f:2: a zero byte: the file is binary or UTF-16, and must be UTF-8 text");
}

static void an_ending_may_straddle_a_refill(void **state) {
    (void)state;
    enum { SIZE = 1 << 17 };
    char *data = memory_zeroed(SIZE, 1);
    for (size_t length = (1 << 16) - 6; length < (1 << 16) + 2; length++) {
        memset(data, 'x', SIZE);
        data[length] = data[length + 1] = '\r';
        data[length + 2] = '\n';
        lines in;
        lines_open_memory(&in, "f", data, SIZE);
        assert_int_equal(strlen(lines_next(&in)), length);
        assert_int_equal(strlen(lines_next(&in)), SIZE - length - 3);
        assert_int_equal(in.number, 2);
        lines_close(&in);
    }
    free(data);
}

static void the_limit_is_exact(void **state) {
    (void)state;
    char *data = memset(memory_zeroed(LINES_MAX_LENGTH + 1, 1), 'x', LINES_MAX_LENGTH + 1);
    lines in;
    lines_open_memory(&in, "f", data, LINES_MAX_LENGTH);
    assert_non_null(lines_next(&in));
    lines_close(&in);
    expect_lines(data, LINES_MAX_LENGTH + 1, "f:1: the line is longer than 1048576 bytes");
    free(data);
}

static void a_file_that_cannot_be_read_says_why(void **state) {
    (void)state;
    lines in;
    assert_false(lines_open(&in, "no such file"));
    assert_string_equal(in.error, "no such file: No such file or directory");
    lines_close(&in);
    assert_true(lines_open(&in, "."));
    assert_null(lines_next(&in));
    assert_string_equal(in.error, ".: Is a directory");
    lines_close(&in);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ending_gives_the_same_lines),
        cmocka_unit_test(what_is_not_text_is_named),
        cmocka_unit_test(an_ending_may_straddle_a_refill),
        cmocka_unit_test(the_limit_is_exact),
        cmocka_unit_test(a_file_that_cannot_be_read_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
