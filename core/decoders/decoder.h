#pragma once

#include "model/records.h"
#include "model/swo_settings.h"

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The interface between an input format and the rest of the program. Each format has a folder here, which defines one
/// InputFormat, and a line in the list in registry/input_decoder.cpp.
namespace cyclesight {

class LinePatterns;

/// When bytes were read from a live source. The bytes of a file have no such time.
using ArrivalTime = std::optional<std::chrono::system_clock::time_point>;

/// Receives records in batches, on the thread that calls the decoder. It may change them. The decoder clears the batch.
using RecordSink = std::function<void(Records &)>;

/// What is known of an input before it is read.
struct InputInfo {
    std::string name;                               ///< For messages.
    bool live = false;                              ///< The user watches it as it arrives, and it may never end.
    std::optional<std::uint64_t> size;              ///< In bytes. Only a regular file has one.
    std::optional<SwoSettings> swo{};               ///< Set if the user says that the bytes are SWO.
    std::shared_ptr<const LinePatterns> patterns{}; ///< The user's own for console text; may be null.
    bool systemView = false; ///< The source has asked for SystemView's events, so all bytes before them are skipped.
};

/// Turns the bytes of one input into records. For one thread.
///
/// A decoder declares what its input can tell in the Capabilities of the record::DeviceInfo that it sends. It sends a
/// record::Note for a warning about the input, and throws InputError only if the input cannot be used at all.
class Decoder {
public:
    virtual ~Decoder() = default;

    /// The bytes may end anywhere. The first call has at least those by which the format was recognised.
    virtual void feed(std::string_view bytes, ArrivalTime arrival) = 0;
    /// Called many times per second for a live input, so that records which wait for a pause can be sent.
    virtual void tick(std::chrono::system_clock::time_point /*now*/) {}
    /// The input has ended: sends all that is still held. A live input may be fed again after a reconnection.
    virtual void finish() = 0;

    /// Whether the input has had any data of this format so far. A file without any is refused.
    virtual bool foundData() const = 0;
    /// If it has had none: why, as a message that names the input. Empty if the decoder cannot tell.
    virtual std::string whyNoData() const { return {}; }
};

/// A raw capture may start with a long boot log, but a large file of another kind must not be read to its end.
inline constexpr std::uint64_t maxBytesBeforeData = std::uint64_t{16} << 20;

/// The first bytes of an input.
struct InputHead {
    static constexpr std::size_t enoughBytes = 16384;

    std::string_view bytes;
    bool complete = false; ///< It has `enoughBytes` or more, or is the whole input.
};

enum class FormatMatch : std::uint8_t {
    No,
    Yes,
    NeedsMoreBytes, ///< A live input shows nothing while it waits. For a complete head this means No.
};

/// A request to the running board.
struct DeviceCommand {
    enum class Kind : std::uint8_t { Reset, SetEnabled, SetBudget };
    Kind kind = Kind::Reset;
    std::uint8_t core = 0;
    std::optional<record::Key> key; ///< Unset only to reset all the counters of the core.
    std::uint32_t value = 0;        ///< 0 or 1 for SetEnabled. Ticks for SetBudget, where 0 removes the budget.
};

struct InputFormat {
    FormatMatch (*recognise)(const InputHead &head, const InputInfo &input) = nullptr;
    std::unique_ptr<Decoder> (*makeDecoder)(const InputInfo &input, RecordSink sink) = nullptr;
    /// The bytes to send to the board. Null if the format has no commands.
    std::vector<std::uint8_t> (*encodeCommand)(const DeviceCommand &command) = nullptr;
};

} // namespace cyclesight
