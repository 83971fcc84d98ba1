/* The two text formats, their time, and what is refused. */
#include "replay/tests/transcript.h"

static const char held[] = "began 1@26,-10; cancelled 1@26,-10;";

static void every_spelling_gives_the_same_touch(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "E: 0.000001 0003 0035 0026\t# X\nE: 0.000001 0003 0036 -010\nE: 0.000002 0000 0000 0001\n",
        "\xef\xbb\xbf  e:\t1700000000.5 3 35 26\r\n\r\nE: 1700000001 3 36 -10#\r\nE:2.0 0 0 0",
        "0003 0035 0000001a\n0003 0036 fffffff6\n0000 0000 ffffffff\n",
        "0003 0035 0000001A \r\r\n0003 0036 FFFFFFF6 \r\r\n0000 0000 00000000 rate 60\r\r\n",
        "[   1.000001] 0003 0035 0000001a\n[ 1.000001] 0003 0036 fffffff6\n[1.1] 0000 0000 "
        "00000000",
        "1-7: /dev/input/event1: 0003 0035 0000001a\n1-8: /dev/input/event1: 0003 0036 fffffff6\n"
        "1-9: /dev/input/event1: 0000 0000 00000000\n",
        "EV_ABS ABS_MT_TOOL_TYPE MT_TOOL_FINGER\nEV_ABS ABS_MT_POSITION_X 0000001a\n"
        "EV_ABS ABS_MT_VENDOR 00000001\nEV_SYN 0004 00000009\nev_abs abs_mt_position_y fffffff6\n"
        "EV_SYN SYN_TIME_SEC 00000001\nEV_SYN SYN_REPORT 00000000\n",
        "EV_ABS ABS_X 0000001a\nEV_ABS ABS_Y fffffff6\nEV_KEY BTN_MOUSE DOWN\n"
        "EV_SYN SYN_REPORT 00000000\n",
        "[2024-01-02 03:04:05.678]/dev/input/event1: 0003 0035 0000001a  x, in a note\n"
        "[03:04:05] [ 9.5] /dev/input/event1: 0003 0036 fffffff6\n"
        "/dev/input/event1: 0000 0000 00000000\n",
        "0003 0035 0000001a0003 0036 fffffff60000 0000 00000000",
        "[ 1.0] 0003 0035 0000001a[ 1.0] 0003 0036 fffffff6[ 1.0] 0000 0000 00000000 rate 9",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_int_equal(expect_transcript(spellings[i], NULL, held).skipped_count, 0);
    }
}

static void damaged_lines_are_skipped_and_kept(void **state) {
    (void)state;
    recording found = expect_transcript("$ getevent\n0003 0035 0000001a\n0003 0036 fffffff6\n"
                                        "0003 0035 0001\n0003 0035 000000001\nE: 1.0 3 35 7\n"
                                        "EV_KEY BTN_TOUCH DOW\n0000 0000 00000000\n0000 00",
                                        NULL, held);
    assert_int_equal(found.skipped_count, 6);
    assert_int_equal(found.skipped[1].line, 4);
    assert_string_equal(found.skipped[1].text, "0003 0035 0001");
    found = expect_transcript("E: 0.1 3 35 26\nE: 0.1 3 36 -10\nE: 0.1 3 35 2147483648\n"
                              "E: 0.1 3 35 1a\nE: 0.1 3 35 1 200\nE: 0.1 0 0 0\nE: 0.1 0 0",
                              NULL, held);
    assert_int_equal(found.skipped_count, 4);
}

static uint64_t duration(const char *first, const char *second, const char *third) {
    const char *report = "0000 0000 00000000\n";
    char *text = memory_format("0003 0035 0000001a\n0003 0036 fffffff6\n%s%s%s%s%s%s", first,
                               report, second, report, third, report);
    uint64_t microseconds = expect_transcript(text, NULL, held).duration_us;
    free(text);
    return microseconds;
}

static void time_never_runs_backwards(void **state) {
    (void)state;
    assert_int_equal(duration("[7.999999] ", "[8.000004] ", "[8.5] "), 500001);
    assert_int_equal(duration("7-999999: ", "8-4: ", "8-50: "), 51);
    assert_int_equal(duration("[7.001] ", "[7.000] ", "[7.002] "), 1000);
    assert_int_equal(duration("[900.0] ", "[1.0] ", "[1.25] "), 250000);
    assert_int_equal(duration("[1.0] ", "[1700000000.0] ", "[1700000001.0] "), 3601000000);
    assert_int_equal(duration("", "", ""), 2 * 8333);
}

static void devices_are_described_chosen_and_removed(void **state) {
    (void)state;
    const char *text = "add device 1: /dev/input/event1\n  name: \"left\"\n"
                       "  ABS (0003): 0035  : value 0, min 0, max 719, fuzz 0\n"
                       "              0000  : value 0, min 0, max 99, fuzz 0\n"
                       "/dev/input/event1: 0003 0035 0000001a\n"
                       "/dev/input/event1: 0003 0036 fffffff6\n"
                       "/dev/input/event1: 0000 0000 00000000\n"
                       "remove device 1: /dev/input/event1\n"
                       "/dev/input/event12: 0003 0035 00000001\n"
                       "/dev/input/event12: 0003 0036 00000002\n"
                       "/dev/input/event12: 0000 0000 00000000\n";
    recording found = expect_transcript(text, "left", held);
    assert_int_equal(found.down_at_end, 0);
    assert_int_equal(found.devices[0].x.high, 719);
    assert_int_equal(found.devices[0].y.low, -10);
    expect_transcript(text, "event1", held);
    expect_transcript(text, "/dev/input/event12", "began 1@1,2; cancelled 1@1,2;");
    expect_transcript(text, "right",
                      "test: no touch from a device 'right'; its devices are "
                      "/dev/input/event1 \"left\", /dev/input/event12");
}

static void files_without_touches_say_why(void **state) {
    (void)state;
    const char *unknown =
        "test: in no known format: no line is an event as evemu-record or getevent prints it";
    expect_transcript("", NULL, "test: the file is empty");
    expect_transcript("version: 1\nname: panel\n", NULL, unknown);
    expect_transcript("N: Panel\nA: 35 0 99 0 0\n", NULL,
                      "test: no events, only a description of devices; its devices are \"Panel\"");
    expect_transcript("0003 0000 00000005\n0003 0001 00000005\n0000 0000 00000000\n", NULL,
                      "test: no touch device: there are events, but no finger with a position");
}

static void expect_limit(const char *before, const char *after, int count, const char *error) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    for (int i = 0; i < count; i++) {
        fprintf(out, "%s%d%s", before, i, after);
    }
    fclose(out);
    expect_transcript(text, NULL, error);
    free(text);
}

static void limits_are_refused_with_their_line(void **state) {
    (void)state;
    expect_limit("E: 0 3 2f ", "\n", 300, "test:256: ABS_MT_SLOT must be from 0 to 254, not 255");
    expect_limit("E: 0 3 35 ", "\nE: 0 3 36 0\nE: 0 0 2 0\n", 70,
                 "test:195: a protocol A frame has more than 64 fingers");
    expect_limit("N: ", "\n", 200, "test:129: the recording has more than 128 devices");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_touch),
        cmocka_unit_test(damaged_lines_are_skipped_and_kept),
        cmocka_unit_test(time_never_runs_backwards),
        cmocka_unit_test(devices_are_described_chosen_and_removed),
        cmocka_unit_test(files_without_touches_say_why),
        cmocka_unit_test(limits_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
