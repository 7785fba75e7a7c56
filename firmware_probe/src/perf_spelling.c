#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_port.h"
#include "perf_spelling.h"

static perf_slice perf_slice_of(const char *start, const char *end)
{
    const perf_slice slice = {start, (unsigned)(end - start)};
    return slice;
}

/* The first of `wanted` or `other` in the text, or its end. */
static const char *perf_seek(const char *text, char wanted, char other)
{
    while (*text != '\0' && *text != wanted && *text != other) {
        text++;
    }
    return text;
}

perf_slice perf_word_name(const char *word, const char *expanded)
{
    if (*expanded != '"') {
        return perf_slice_of(word, perf_seek(word, '\0', '\0'));
    }
    const char *const end = perf_seek(expanded + 1, '"', '\\');
    const perf_slice escaped = {NULL, 0};
    return end[0] == '"' && end[1] == '\0' ? perf_slice_of(expanded + 1, end) : escaped;
}

/* Reads up to `most` digits, and moves `*text` past them. */
static uint32_t perf_read_digits(const char **text, unsigned base, unsigned most)
{
    uint32_t value = 0;
    for (; most != 0; most--) {
        const unsigned decimal = (uint8_t)(**text - '0');
        const unsigned digit = decimal < 10 ? decimal : (uint8_t)((**text | 0x20) - 'a') + 10u;
        if (digit >= base) {
            break;
        }
        value = value * base + digit;
        ++*text;
    }
    return value;
}

/* Reads the escape that follows a backslash. Returns its bytes, the first one lowest. */
static uint32_t perf_read_escape(const char **text)
{
    static const char letters[] = "abtnvfr";
    const char letter = **text;
    if (letter >= '0' && letter <= '7') {
        return perf_read_digits(text, 8, 3);
    }
    ++*text;
    if (letter == 'x') {
        return perf_read_digits(text, 16, 2);
    }
    if (letter == 'u' || letter == 'U') {
        uint32_t code = perf_read_digits(text, 16, letter == 'u' ? 4 : 8);
        uint32_t bytes = 0;
        uint32_t lead = 0;
        /* UTF-8: each continuation byte takes six bits, and leaves the lead byte one bit less. */
        for (uint32_t room = 0x7F; code > room; code >>= 6) {
            bytes = bytes << 8 | 0x80 | (code & 0x3F);
            lead = lead == 0 ? 0xC0 : lead >> 1 | 0x80;
            room = (~lead & 0xFF) >> 1;
        }
        return bytes << 8 | lead | code;
    }
    if (letter == 'e' || letter == 'E') {
        return 0x1B;
    }
    const char *const control = perf_seek(letters, letter, letter);
    return *control != '\0' ? (uint32_t)('\a' + (control - letters)) : (uint8_t)letter;
}

unsigned perf_unescape(const char *literals, char *name, unsigned capacity)
{
    unsigned length = 0;
    bool inside = false;
    while (*literals != '\0') {
        uint32_t bytes = (uint8_t)*literals++;
        if (bytes == '"') {
            inside = !inside;
        } else if (inside) {
            bytes = bytes == '\\' ? perf_read_escape(&literals) : bytes;
            for (; bytes != 0 && length < capacity; bytes >>= 8) {
                if (name != NULL) {
                    name[length] = (char)bytes;
                }
                length++;
            }
        }
    }
    return length;
}

static bool perf_is_word_letter(char letter)
{
    return letter == '_' || (letter >= '0' && letter <= '9') || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

static bool perf_starts_with(const char *text, const char *start)
{
    while (*start != '\0' && *text == *start) {
        text++;
        start++;
    }
    return *start == '\0';
}

/* Past the bracket that closes the one at `text`. */
static const char *perf_skip_brackets(const char *text, char closing)
{
    const char opening = *text;
    unsigned depth = 0;
    do {
        depth += (unsigned)(*text == opening) - (unsigned)(*text == closing);
        text++;
    } while (depth != 0 && *text != '\0');
    return text;
}

perf_slice perf_function_name(const char *signature)
{
    const char *start = signature;
    const char *at = signature;
    while (*at != '\0' && !perf_starts_with(at, " [")) {
        if (perf_starts_with(at, "operator") && !perf_is_word_letter(at[8]) &&
            (at == signature || !perf_is_word_letter(at[-1]))) {
            at = perf_seek(at + (at[8] == '(' ? 10 : 8), '(', '(');
        } else if (*at == '<') {
            at = perf_skip_brackets(at, '>');
        } else if (*at == ' ' || *at == '*' || *at == '&' || (*at == '(' && (at[1] == '*' || at[1] == '&'))) {
            /* All before is the return type, which may be a pointer to a function or an array. */
            start = ++at;
        } else if (*at == '(') {
            /* What "::" follows is a scope: an unnamed namespace, or the function around a lambda. */
            const char *after = perf_skip_brackets(at, ')');
            after += perf_starts_with(after, " const::") ? 6 : 0;
            if (*after != ':' && at != start) {
                break;
            }
            at = after;
        } else {
            at++;
        }
    }
    return perf_slice_of(start, at);
}

#endif
