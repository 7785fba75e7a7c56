// A user's pattern file, and after a form feed the console text that it reads, into a session and its figures.
#include "decoders/console/console_decoder.h"
#include "decoders/console/pattern_preview.h"
#include "decoders/patterns/pattern_file.h"
#include "fuzz/reading.h"
#include "model/input_error.h"
#include "store/write/session_builder.h"

namespace cyclesight::fuzz {

std::vector<Input> seeds()
{
    return inputsOf(
        {"[[pattern]]\nline = '{name} needed {duration} {unit}'\n\ffft needed 1.5 ms\nfft needed 90 us\n",
         "[[pattern]]\nregex = 'T .*'\neach = '(?P<name>\\w+)={duration}'\nunit = 'cycles'\n\fT a=1 b=22\n",
         "[[pattern]]\nheading = 'stats'\nline = '{name} {calls} {total} {min} {max} {share}'\nunit = 'us'\n"
         "\fstats\na 2 10 4 6 5.5\nb 1 3 3 3 <1\nstats\na 4 22 4 7 6\n",
         "[[pattern]]\nline = '{name};{ticks};{share};{priority}'\nper_interval = true\n"
         "[[pattern]]\nline = '+{stack}'\nunit = 'words'\n\fIDLE;90;90;0\n+64\na;10;10;-1\nIDLE;5;50;0\n"});
}

void tryInput(std::span<const std::uint8_t> input)
{
    const QByteArray bytes(reinterpret_cast<const char *>(input.data()), std::ssize(input));
    const QByteArray toml = bytes.left(bytes.indexOf('\f') < 0 ? bytes.size() : bytes.indexOf('\f'));
    const QByteArray text = bytes.mid(toml.size() + 1);
    std::shared_ptr<const LinePatterns> patterns;
    try {
        patterns = patternsFromToml(QString::fromUtf8(toml), "file");
    } catch (const InputError &error) {
        require(std::string_view(error.what()).starts_with("file"), "a refusal names the file");
        return;
    }
    previewPatterns(patterns.get(), QString::fromUtf8(text));
    SessionBuilder builder({}, "fuzzer");
    ConsoleDecoder decoder({.patterns = patterns}, [&](Records &records) { builder.add(records, std::nullopt); });
    decoder.feed(viewOf(text), std::nullopt);
    decoder.finish();
    examine(builder.finish());
}

} // namespace cyclesight::fuzz
