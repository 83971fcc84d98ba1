#include "support/printable.h"

#include "support/plain_locale.h"

#include <string.h>
#include <wchar.h>
#include <wctype.h>

char *make_printable(char *text) {
    locale_keep_plain();
    for (char *at = text, *end = strchr(text, '\0'); at < end;) {
        wchar_t character = 0;
        size_t length = mbrtowc(&character, at, (size_t)(end - at) + 1, &(mbstate_t){0});
        if (length != (size_t)-1 && (iswprint((wint_t)character) || *at == '\t' || *at == '\n')) {
            at += length;
        } else {
            *at++ = '?';
        }
    }
    return text;
}
