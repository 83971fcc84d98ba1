#ifndef SUPPORT_PRINTABLE_H
#define SUPPORT_PRINTABLE_H

/* Puts '?' for each byte that is not UTF-8, or is a control character other than a tab or a
 * newline, so that a file's text cannot drive a terminal. Returns `text`. */
char *make_printable(char *text);

#endif
