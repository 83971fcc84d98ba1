/* The linker sends the twin's own calls of these three here, past the interceptors with which
 * AddressSanitizer would check the harness's memory, for an eighth of each run. Code that is built
 * with the sanitizer calls other functions, and a plug-in is linked apart, so both stay checked. */
#include <stddef.h>

/* The C library's entries for _FORTIFY_SOURCE. The compiler would turn a direct call of one back
 * into the plain function, and so into a call of its own caller. */
void *__memcpy_chk(void *to, const void *from, size_t size, size_t room);
void *__memmove_chk(void *to, const void *from, size_t size, size_t room);
void *__memset_chk(void *to, int byte, size_t size, size_t room);
static __typeof__(__memcpy_chk) *const volatile libc_memcpy = __memcpy_chk;
static __typeof__(__memmove_chk) *const volatile libc_memmove = __memmove_chk;
static __typeof__(__memset_chk) *const volatile libc_memset = __memset_chk;

void *__wrap_memcpy(void *to, const void *from, size_t size);
void *__wrap_memmove(void *to, const void *from, size_t size);
void *__wrap_memset(void *to, int byte, size_t size);

void *__wrap_memcpy(void *to, const void *from, size_t size) {
    return libc_memcpy(to, from, size, size);
}

void *__wrap_memmove(void *to, const void *from, size_t size) {
    return libc_memmove(to, from, size, size);
}

void *__wrap_memset(void *to, int byte, size_t size) {
    return libc_memset(to, byte, size, size);
}
