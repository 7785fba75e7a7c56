#pragma once

#include "decoders/decoder.h"

#include <span>

namespace cyclesight {

class ConsoleDecoder;

/// Every format that is recognised by the first bytes of an input, in the order in which they are asked.
std::span<const InputFormat> inputFormats();

/// Decodes any input, live or from a file, with the decoder of the first format that recognises it. The last format
/// takes what the others decline.
///
/// Printed reports can be part of the text of any format, so the console decoder is not in the list. It reads the
/// record::Text that the chosen decoder sends, until that decoder sends a frame of its own.
class InputDecoder final : public Decoder {
public:
    InputDecoder(InputInfo input, RecordSink sink, std::span<const InputFormat> formats = inputFormats());
    ~InputDecoder() override;
    InputDecoder(const InputDecoder &) = delete;
    InputDecoder &operator=(const InputDecoder &) = delete;

    void feed(std::string_view bytes, ArrivalTime arrival) override;
    void tick(std::chrono::system_clock::time_point now) override;
    void finish() override;
    bool foundData() const override;
    std::string whyNoData() const override;

    /// Replaces InputInfo::patterns for the text that comes from now on.
    void setPatterns(std::shared_ptr<const LinePatterns> patterns);
    /// Null until a format has recognised the input.
    const InputFormat *format() const { return m_format; }

private:
    void chooseFormat(bool headComplete);
    void route(Records &records);

    InputInfo m_input;
    RecordSink m_sink;
    std::span<const InputFormat> m_formats;
    std::string m_head; ///< Held until the format is known.
    ArrivalTime m_arrival;
    const InputFormat *m_format = nullptr;
    std::unique_ptr<Decoder> m_decoder;
    std::unique_ptr<ConsoleDecoder> m_console; ///< Until the first frame.
};

} // namespace cyclesight
