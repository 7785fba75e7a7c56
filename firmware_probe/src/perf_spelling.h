/* Names from what the compiler spells out. Pure functions of text. */
#ifndef PERF_SPELLING_H
#define PERF_SPELLING_H

typedef struct {
    const char *start;
    unsigned length;
} perf_slice;

/* The name in a macro argument, given as spelt before and after expansion: a bare word itself, or the inside of a
 * string literal. `start` is null if `expanded` has escapes or several literals, and so needs perf_unescape. */
perf_slice perf_word_name(const char *word, const char *expanded);

/* Writes the value of one or more string literals, without a final zero, unless `name` is null. Returns its length. */
unsigned perf_unescape(const char *literals, char *name, unsigned capacity);

/* The qualified name in a signature such as "int ns::Queue<T>::push(T) const [with T = int]". */
perf_slice perf_function_name(const char *signature);

#endif
