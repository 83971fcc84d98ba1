/* Where a result came from. Nothing here names the host or the user. */
#include "cli/result.h"

#include "cli/json_put.h"
#include "support/memory.h"
#include "support/text.h"
#include "support/threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#define FORMAT_PREFIX "touchstone-"

/* The processor's name. Kernels for ARM give none. */
static void add_processor(json_object *machine, const char *fallback) {
    char name[128] = "";
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (file) {
        char line[256];
        while (!name[0] && fgets(line, sizeof line, file)) {
            sscanf(line, "model name : %127[^\n]", name);
        }
        fclose(file);
    }
    put_text(machine, "cpu", name[0] ? name : fallback);
}

static json_object *describe_machine(void) {
    struct utsname system = {0};
    uname(&system);
    cpu_set_t cores = cores_allowed();
    /* What follows the kernel's version number can name the host that built it. */
    char *os = memory_format("%s %.*s", system.sysname, (int)strspn(system.release, "0123456789."),
                             system.release);

    json_object *machine = json_object_new_object();
    add_processor(machine, system.machine);
    put_number(machine, "cores", CPU_COUNT(&cores));
    put_text(machine, "arch", system.machine);
    put_text(machine, "os", os);
    free(os);
    return machine;
}

static void append_shell_word(FILE *line, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,/:@%";
    if (word[0] && !word[strspn(word, plain)]) {
        fprintf(line, " %s", word);
        return;
    }
    fputs(" '", line);
    for (; *word; word++) {
        fprintf(line, *word == '\'' ? "'\\%c'" : "%c", *word);
    }
    fputc('\'', line);
}

char *result_command_line(int argc, const char **argv) {
    text_builder text;
    FILE *line = text_begin(&text);
    fputs(argv[0], line);
    for (int i = 1; i < argc; i++) {
        append_shell_word(line, argv[i]);
    }
    return text_end(&text);
}

static void add_date(json_object *object) {
    time_t now = time(NULL);
    struct tm utc;
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    put_text(object, "date", date);
}

/* Google Benchmark's format leaves room for our keys only in its context. */
json_object *result_header(json_object *root) {
    json_object *context = json_object_object_get(root, "context");
    return context ? context : root;
}

const char *result_kind_of(json_object *root) {
    const char *format =
        json_object_get_string(json_object_object_get(result_header(root), "format"));
    bool is_ours = format && text_starts(format, FORMAT_PREFIX);
    return is_ours ? format + strlen(FORMAT_PREFIX) : NULL;
}

void result_describe(json_object *object, const char *kind, int argc, const char **argv) {
    char *format = memory_format(FORMAT_PREFIX "%s", kind);
    put_text(object, "format", format);
    free(format);
    put_number(object, "format_version", RESULT_FORMAT_VERSION);
    put_text(object, "version", build_version);
    put_text(object, "commit", build_commit);
    put_text(object, "compiler", build_compiler);
    put_child(object, "machine", describe_machine());
    add_date(object);
    char *command = result_command_line(argc, argv);
    put_text(object, "command", command);
    free(command);
}
