#include "fuzz/reading.h"

#include "core/decoders/impossible_figure.h"
#include "model/input_error.h"
#include "store/write/session_builder.h"

namespace cyclesight::fuzz {

std::vector<Input> inputsOf(const QByteArrayList &texts)
{
    std::vector<Input> inputs;
    for (const QByteArray &text : texts) {
        inputs.emplace_back(text.begin(), text.end());
    }
    return inputs;
}

QByteArrayList piecesOf(std::span<const std::uint8_t> input)
{
    const QByteArray whole(reinterpret_cast<const char *>(input.data()), std::ssize(input));
    const qsizetype length = whole.size() / (1 + whole.size() % 5) + 1;
    QByteArrayList pieces;
    for (qsizetype start = 0; start < whole.size(); start += length) {
        pieces << whole.mid(start, length);
    }
    return pieces;
}

void examine(const Session &session)
{
    const std::string figure = test::impossibleFigure(session);
    require(figure.empty(), ("no figure is impossible, but there is " + figure).c_str());
}

void examineFile(const InputFormat &format, std::span<const std::uint8_t> input)
{
    const QByteArrayList pieces = piecesOf(input);
    if (pieces.isEmpty() || format.recognise({viewOf(pieces.front()), true}, {}) != FormatMatch::Yes) {
        return;
    }
    SessionBuilder builder({}, "fuzzer");
    try {
        const auto decoder = format.makeDecoder({}, [&builder](Records &records) { builder.add(records); });
        for (const QByteArray &piece : pieces) {
            decoder->feed(viewOf(piece), std::nullopt);
        }
        decoder->finish();
    } catch (const InputError &) {
        return;
    }
    examine(builder.finish());
}

} // namespace cyclesight::fuzz
