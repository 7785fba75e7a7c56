#include "decoders/probe/command.h"

#include "decoders/probe/framing.h"

#include <perf_wire.h>

namespace cyclesight::command {
namespace {

std::vector<std::uint8_t> encode(std::uint8_t core, std::uint8_t command, record::Key key, std::uint32_t value)
{
    std::vector<std::uint8_t> body = {PERF_COMMAND_VERSION, core, command};
    for (const int shift : {0, 8}) {
        body.push_back(static_cast<std::uint8_t>(static_cast<std::uint32_t>(key) >> shift));
    }
    for (const int shift : {0, 8, 16, 24}) {
        body.push_back(static_cast<std::uint8_t>(value >> shift));
    }
    return wire::wrap(body);
}

} // namespace

std::vector<std::uint8_t> reset(std::uint8_t core, std::optional<record::Key> key)
{
    return encode(core, PERF_COMMAND_RESET, key.value_or(record::Key{PERF_COMMAND_EVERY_KEY}), 0);
}

std::vector<std::uint8_t> setEnabled(std::uint8_t core, record::Key key, bool enabled)
{
    return encode(core, PERF_COMMAND_ENABLE, key, enabled ? 1 : 0);
}

std::vector<std::uint8_t> setBudget(std::uint8_t core, record::Key key, std::uint32_t ticks)
{
    return encode(core, PERF_COMMAND_BUDGET, key, ticks);
}

} // namespace cyclesight::command
