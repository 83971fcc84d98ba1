#include "page/text.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static void figures_have_three_digits_and_a_unit(void **state) {
    (void)state;
    assert_string_equal(TIME(3.456), "3.46 ns");
    assert_string_equal(TIME(60), "60 ns");
    assert_string_equal(TIME(999.7), "1.00 µs");
    assert_string_equal(TIME(91234), "91.2 µs");
    assert_string_equal(TIME(4.2e12), "4,200 s");
    assert_string_equal(TIME(NAN), "–");
    assert_string_equal(COUNT(1234567), "1,234,567");
    assert_string_equal(COUNT(-123456), "-123,456");
    assert_string_equal(COUNT(1e300), "1e+300");
    assert_string_equal(SHOW(-2500, UNIT_BYTES), "-2.50 kB");
    assert_string_equal(SHOW(2.04e7, UNIT_RATE), "20.4 M/s");
    assert_string_equal(SHOW(0.001, UNIT_SHARE), "0.10%");
    assert_string_equal(SHOW(0.0004, UNIT_NUMBER), "0.0004");
    assert_string_equal(quantity_beside(3.004, 3).text, "3.004");
}

static void assert_written(void (*write)(FILE *, const char *), const char *text,
                           const char *expected) {
    text_buffer buffer;
    text_buffer_open(&buffer);
    write(buffer.out, text);
    fflush(buffer.out);
    assert_string_equal(buffer.text, expected);
    text_buffer_free(&buffer);
}

static void text_stays_text(void **state) {
    (void)state;
    assert_written(write_html, "<b a=\"'\">&é", "&#60;b a=&#34;&#39;&#34;&#62;&#38;é");
    assert_written(write_markdown, "a|b\n*c* <i> [d](e) `f` \\",
                   "a\\|b \\*c\\* \\<i\\> \\[d\\](e) \\`f\\` \\\\");
    assert_written(write_markdown, "http://a www.b :x: Note: 1.5",
                   "http\\://a www\\.b \\:x: Note: 1.5");
    assert_written(write_markdown, "_a_ x86_64 13:28", "\\_a\\_ x86_64 13:28");
    assert_written(write_terminal, "a\x1b[2Jb\r\n", "a [2Jb  ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_have_three_digits_and_a_unit),
        cmocka_unit_test(text_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
