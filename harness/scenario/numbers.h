/* Numbers as text. Common forms take a short cut to the result that libc would give. */
#ifndef SCENARIO_NUMBERS_H
#define SCENARIO_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

enum { NUMBER_ROOM = 24 };

/* These take the whole word or fail. A real is read as a double, then rounded to a float. */
bool parse_real(const char *word, float *value);
bool parse_integer(const char *word, int64_t *value);
bool parse_id(const char *word, uint64_t *value); /* signed, unsigned or 0x hexadecimal */

/* These need NUMBER_ROOM bytes, return the end of their text and may not terminate it. */
char *print_unsigned(char *to, uint32_t value);
char *print_real(char *to, float value);       /* as %g */
char *print_exact_real(char *to, float value); /* with more digits if parse_real needs them */

#endif
