/* PERF_LOG(format, ...): a log line whose text stays out of flash. The format goes into a section of the ELF file that
 * is never loaded, and the board sends a hash of it with up to 8 arguments of 32 bits each. It needs GCC or Clang and
 * an ELF target, and does nothing elsewhere. Included by perf_probe.h. */
#ifndef PERF_LOG_H
#define PERF_LOG_H

#include "perf_sites.h"

#define PERF_LOG_MAX_ARGUMENTS 8

#ifdef __cplusplus
extern "C" {
#endif

/* `words` holds the format's hash and then the arguments. */
void perf_log_line(const uint32_t *words, unsigned count);

#ifdef __cplusplus
}
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression) */
/* The hash covers the length and the first 128 bytes. The host calculates the same. */
#define PERF_HASH_FACTOR(at) ((((at) + 1u) * 0x9E3779B1u ^ ((at) + 1u) * 0x9E3779B1u >> 15) * 0x85EBCA6Bu | 1u)
#define PERF_HASH_1(text, at)                                                                                          \
    (uint32_t)(uint8_t)(text)[(at) < sizeof(text) ? (at) : sizeof(text) - 1] * PERF_HASH_FACTOR(at)
#define PERF_HASH_4(text, at)                                                                                          \
    PERF_HASH_1(text, at) + PERF_HASH_1(text, (at) + 1u) + PERF_HASH_1(text, (at) + 2u) + PERF_HASH_1(text, (at) + 3u)
#define PERF_HASH_16(text, at)                                                                                         \
    PERF_HASH_4(text, at) + PERF_HASH_4(text, (at) + 4u) + PERF_HASH_4(text, (at) + 8u) + PERF_HASH_4(text, (at) + 12u)
#define PERF_HASH_64(text, at)                                                                                         \
    PERF_HASH_16(text, at) + PERF_HASH_16(text, (at) + 16u) + PERF_HASH_16(text, (at) + 32u) +                         \
        PERF_HASH_16(text, (at) + 48u)
#define PERF_HASH(text) ((uint32_t)(sizeof(text) - 1) + PERF_HASH_64(text, 0u) + PERF_HASH_64(text, 64u))

/* NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression) */

#if PERF_GNU && defined(__ELF__)

PERF_INLINE uint32_t perf_float_word(float number)
{
    uint32_t word;
    __builtin_memcpy(&word, &number, sizeof word);
    return word;
}

#ifdef __cplusplus
extern "C++" {
template <typename Type>
inline uint32_t perf_log_word(Type value)
{
    return static_cast<uint32_t>(value);
}

template <typename Type>
inline uint32_t perf_log_word(Type *pointer)
{
    return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer));
}

template <>
inline uint32_t perf_log_word(float value)
{
    return perf_float_word(value);
}

template <>
inline uint32_t perf_log_word(double value)
{
    return perf_float_word(static_cast<float>(value));
}
}
#define PERF_WORD(value) perf_log_word(value)
#define PERF_CONSTANT constexpr
#else
#define PERF_IS(type, value) __builtin_types_compatible_p(__typeof__(1 ? (value) : 0), type)
#define PERF_IS_REAL(value) (PERF_IS(float, value) + PERF_IS(double, value))
#define PERF_WORD(value)                                                                                               \
    __builtin_choose_expr(PERF_IS_REAL(value),                                                                         \
                          perf_float_word((float)__builtin_choose_expr(PERF_IS_REAL(value), (value), 0)),              \
                          (uint32_t)(uintptr_t)(value))
#define PERF_CONSTANT static const
#endif

#define PERF_WORDS_0(end)
#define PERF_WORDS_1(value, end) PERF_WORD(value)
#define PERF_WORDS_2(value, ...) PERF_WORD(value), PERF_WORDS_1(__VA_ARGS__)
#define PERF_WORDS_3(value, ...) PERF_WORD(value), PERF_WORDS_2(__VA_ARGS__)
#define PERF_WORDS_4(value, ...) PERF_WORD(value), PERF_WORDS_3(__VA_ARGS__)
#define PERF_WORDS_5(value, ...) PERF_WORD(value), PERF_WORDS_4(__VA_ARGS__)
#define PERF_WORDS_6(value, ...) PERF_WORD(value), PERF_WORDS_5(__VA_ARGS__)
#define PERF_WORDS_7(value, ...) PERF_WORD(value), PERF_WORDS_6(__VA_ARGS__)
#define PERF_WORDS_8(value, ...) PERF_WORD(value), PERF_WORDS_7(__VA_ARGS__)
#define PERF_TENTH(a, b, c, d, e, f, g, h, i, tenth, ...) tenth

/* The assembler places the text, because GCC ignores a section attribute in templates. It does not know all of C's
 * escape sequences, so for a literal that has any it gets the source text, after a byte 255. The host evaluates that.
 */
#define PERF_LOG_STORE(text) __asm__(".pushsection perf_log_formats,\"\",%progbits\n" text ".popsection")
#define PERF_LOG_PLAIN(format) ".asciz " PERF_QUOTE(format) "\n"
#define PERF_LOG_SOURCE(format) ".byte 255\n.asciz " PERF_QUOTE(PERF_QUOTE(format)) "\n"
#define PERF_LOG_COUNTED(count, format, ...)                                                                           \
    do {                                                                                                               \
        PERF_CONSTANT uint32_t perf_format = PERF_HASH("" format);                                                     \
        const uint32_t perf_words[] = {perf_format, PERF_JOIN(PERF_WORDS_, count)(__VA_ARGS__)};                       \
        if (sizeof(PERF_QUOTE(format)) == sizeof(format) + 2) {                                                        \
            PERF_LOG_STORE(PERF_LOG_PLAIN(format));                                                                    \
        } else {                                                                                                       \
            PERF_LOG_STORE(PERF_LOG_SOURCE(format));                                                                   \
        }                                                                                                              \
        perf_log_line(perf_words, (count) + 1);                                                                        \
    } while (0)

/* The last 0 gives the variadic part an argument, as C99 demands. */
#define PERF_LOG(...) PERF_LOG_COUNTED(PERF_TENTH(__VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0), __VA_ARGS__, 0)

#else
#define PERF_LOG(...) ((void)0)
#endif

#endif
