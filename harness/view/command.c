/* touchstone view: a scenario's run, as a page. */
#include "cli/commands.h"
#include "cli/engine_option.h"
#include "cli/options.h"
#include "cli/outputs.h"
#include "cli/result.h"
#include "cli/rules_option.h"
#include "cli/sanitized.h"
#include "cli/supervisor.h"
#include "guard/guard.h"
#include "support/text.h"
#include "view/account.h"

#include <errno.h>
#include <inttypes.h>

#define TITLE "<title>Touchstone view: "

extern const unsigned char asset_view_html[], asset_view_css[], asset_view_account_js[],
    asset_view_scene_js[], asset_view_reasons_js[], asset_view_page_js[];

typedef struct telling {
    const char *engine, *file;
    const scenario *script;
    FILE *out;
} telling;

static int tell(void *context) {
    const telling *asked = context;
    const tch_engine *engine = engine_option_open(asked->engine);
    if (!engine) {
        return EXIT_BAD_INPUT;
    }
    if (asked->engine) { /* it may crash at any line */
        setvbuf(asked->out, NULL, _IOLBF, 0);
    }
    run_result result =
        account_write(engine, asked->script, asked->file, !asked->engine, asked->out);
    return result.outcome == RUN_WELL || result.outcome == RUN_BROKEN_RULE
               ? EXIT_WELL
               : fail("%s:%" PRIu32 ": %s", asked->file, result.line, result.message);
}

static void write_escaped(int character, FILE *page) {
    if (character == '<' || character == '&') {
        fputs(character == '<' ? "&lt;" : "&amp;", page);
    } else {
        putc_unlocked(character, page);
    }
}

static bool copy_account(const char *id, FILE *account, FILE *page) {
    if (fseek(account, 0, SEEK_SET) != 0) {
        return !fail("cannot write a temporary file: %s", strerror(errno));
    }
    fprintf(page, "<pre hidden id=\"%s\">", id);
    for (int character; (character = getc_unlocked(account)) != EOF;) {
        write_escaped(character, page);
    }
    fputs("</pre>\n", page);
    return !ferror(account) || !fail("cannot read a temporary file: %s", strerror(errno));
}

/* A NULL engine is the library, whose account gives the scene and the reasons. */
static bool add_account(const char *id, telling asked, FILE *page) {
    asked.out = tmpfile();
    if (!asked.out) {
        return !fail("cannot make a temporary file: %s", strerror(errno));
    }
    guard_outcome outcome = guard_run(tell, &asked, supervisor_hang_seconds(10));
    if (outcome.cause) {
        fprintf(asked.out, "\n#fault 0 %s\n", outcome.message);
    }
    bool whole =
        (outcome.cause || outcome.status == EXIT_WELL) && copy_account(id, asked.out, page);
    fclose(asked.out);
    return whole;
}

static bool write_page(telling asked, FILE *page) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n" TITLE, page);
    for (const char *at = asked.file; *at; at++) {
        write_escaped(*at, page);
    }
    fprintf(page, "</title>\n<style>\n%s</style>\n%s", asset_view_css, asset_view_html);
    bool whole = add_account("guide", (telling){NULL, asked.file, asked.script, NULL}, page) &&
                 (!asked.engine || add_account("actual", asked, page));
    fprintf(page, "<script>\n\"use strict\";\n%s%s%s%s</script>\n</html>\n", asset_view_account_js,
            asset_view_scene_js, asset_view_reasons_js, asset_view_page_js);
    return whole;
}

static int view(const char *path, const char *engine, const char *out) {
    outputs_spare(path);
    outputs_spare_engine(engine);
    if (!output_claim_text(out, TITLE, "a view") || !sanitized_admit(engine)) {
        return EXIT_BAD_INPUT;
    }
    lines in;
    scenario script = {0};
    FILE *page = tmpfile();
    bool saved = false;
    if (!lines_open(&in, path) || !scenario_load(&script, &in) || !page) {
        fail("%s", in.error ? in.error : "cannot make a temporary file");
    } else {
        saved = write_page((telling){engine, in.name, &script, NULL}, page) &&
                result_save_file(out, page);
    }
    if (saved && strcmp(out, "-") != 0) {
        fprintf(results(), "Page: %s\n", out);
    }
    if (page) {
        fclose(page);
    }
    scenario_free(&script);
    lines_close(&in);
    return saved ? EXIT_WELL : EXIT_BAD_INPUT;
}

int view_command(int argc, const char **argv) {
    char *engine = NULL, *rules = NULL, *out = NULL;
    const struct poptOption table[] = {
        ENGINE_OPTION(&engine),
        RULES_OPTION(&rules),
        {"out", 'o', POPT_ARG_STRING, &out, 0, "the page (default: view.html)", "FILE"},
        POPT_AUTOHELP POPT_TABLEEND};
    options parsed;
    int status = EXIT_BAD_INPUT;
    if (options_parse(&parsed, argc, argv, table, "FILE.scn [OPTION...]", 1, 1) &&
        rules_option_read(rules)) {
        status = view(parsed.operands[0], engine, out ? out : "view.html");
    }
    options_free(&parsed);
    free(engine);
    free(rules);
    free(out);
    return status;
}
