#include "cli/result.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static int enter_new_directory(void **state) {
    *state = strdup("/tmp/touchstone-test-XXXXXX");
    return mkdtemp(*state) ? chdir(*state) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

/* Fails if a draft was left behind. */
static int remove_directory(void **state) {
    glob_t drafts;
    bool clean = glob(".touchstone-*", 0, NULL, &drafts) == GLOB_NOMATCH;
    globfree(&drafts);
    int status = nftw(*state, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return clean ? status : -1;
}

static bool save(const char *path, const char *text) {
    return result_save_text(path, text, strlen(text));
}

static void assert_reads(int descriptor, const char *expected) {
    char text[64] = "";
    assert_true(read(descriptor, text, sizeof text - 1) >= 0);
    close(descriptor);
    assert_string_equal(text, expected);
}

static void assert_holds(const char *path, const char *expected) {
    assert_reads(open(path, O_RDONLY), expected);
}

static void replaces_a_file_and_keeps_its_permissions(void **state) {
    (void)state;
    assert_true(result_can_save("result"));
    assert_int_equal(access("result", F_OK), -1);
    assert_true(save("result", "the first"));
    assert_int_equal(chmod("result", 0640), 0);
    assert_true(save("result", "second"));
    assert_holds("result", "second");
    struct stat status;
    assert_int_equal(stat("result", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_true(save("result", ""));
    assert_holds("result", "");
}

static void a_failed_write_keeps_the_earlier_result(void **state) {
    (void)state;
    assert_true(save("result", "old"));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool saved = save("result", "more than fits");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_holds("result", "old");
}

static void writes_through_links_even_dangling_ones(void **state) {
    (void)state;
    assert_int_equal(mkdir("runs", 0700), 0);
    assert_int_equal(symlink("today", "runs/latest"), 0);
    assert_int_equal(symlink("runs/latest", "link"), 0);
    assert_true(save("link", "first"));
    assert_true(save("link", "second"));
    assert_holds("runs/today", "second");
}

static void writes_into_pipes_and_open_descriptors(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_true(result_can_save("pipe"));
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(save("pipe", "piped"));
    assert_reads(reader, "piped");

    assert_true(save("log", "kept, "));
    int log = open("log", O_RDONLY);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", log);
    assert_true(save(path, "added"));
    assert_reads(log, "kept, added");
}

static void standard_output_keeps_its_order_by_any_name(void **state) {
    (void)state;
    fflush(stdout);
    int usual = dup(STDOUT_FILENO);
    int file = open("output", O_WRONLY | O_CREAT, 0600);
    dup2(file, STDOUT_FILENO);
    fputs("1", stdout);
    bool saved = save("/dev/stdout", "2") && save("-", "3");
    dup2(usual, STDOUT_FILENO);
    close(usual);
    close(file);
    assert_true(saved);
    assert_holds("output", "123");
}

static void refuses_early_what_it_cannot_write(void **state) {
    (void)state;
    assert_int_equal(symlink("loop", "loop"), 0);
    const char *paths[] = {"", ".", "missing/result", "loop"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        assert_false(result_can_save(paths[i]));
        assert_false(save(paths[i], "text"));
    }
}

static const char *text_at(json_object *object, const char *pointer) {
    json_object *value = NULL;
    assert_int_equal(json_pointer_get(object, pointer, &value), 0);
    return json_object_get_string(value);
}

static void describes_its_origin_with_a_command_that_can_be_pasted(void **state) {
    const char *argv[] = {"touchstone run", "--engine=./a.so", "it's $HOME", ""};
    json_object *object = json_object_new_object();
    result_describe(object, "test", 4, argv);
    assert_true(result_save("result", object));
    json_object_put(object);

    object = json_object_from_file("result");
    assert_string_equal(text_at(object, "/format"), "touchstone-test");
    assert_string_equal(text_at(object, "/format_version"), "1");
    assert_string_equal(text_at(object, "/commit"), build_commit);
    assert_string_not_equal(text_at(object, "/machine/cores"), "0");
    assert_string_equal(text_at(object, "/command"),
                        "touchstone run --engine=./a.so 'it'\\''s $HOME' ''");
    assert_null(strstr(text_at(object, ""), strrchr(*state, '/') + 1));
    json_object_put(object);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_new_directory, remove_directory)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(replaces_a_file_and_keeps_its_permissions),
        TEST(a_failed_write_keeps_the_earlier_result),
        TEST(writes_through_links_even_dangling_ones),
        TEST(writes_into_pipes_and_open_descriptors),
        TEST(standard_output_keeps_its_order_by_any_name),
        TEST(refuses_early_what_it_cannot_write),
        TEST(describes_its_origin_with_a_command_that_can_be_pasted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
