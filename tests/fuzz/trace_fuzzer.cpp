// Chrome traces, as a file may hold them, into a session and its figures.
#include "decoders/trace/trace_decoder.h"
#include "fuzz/reading.h"

namespace cyclesight::fuzz {

std::vector<Input> seeds()
{
    return inputsOf({
        R"([{"ph":"X","name":"frame","pid":1,"tid":1,"ts":10,"dur":90000},{"ph":"X","name":"draw","ts":20.5,"dur":3}])",
        R"({"traceEvents":[{"ph":"B","name":"a","ts":1},{"ph":"B","name":"a","ts":"2"},{"ph":"E","ts":3e0},
            {"ph":"E","name":"a","ts":9},{"ph":"M","name":"process_name","args":{"name":"app"}}]})",
        R"([{"ph":"b","cat":"net","id":1,"name":"load","ts":0},{"ph":"e","cat":"net","id2":{"global":1},"ts":50},
            {"ph":"C","name":"queue","ts":5,"args":{"in":3,"out":-1.5}},{"ph":"i","name":"tick","ts":7},)",
        R"([{"ph":"M","name":"cyclesight","args":{"from_us":0,"to_us":99000}},
            {"ph":"M","name":"thread_name","pid":2,"tid":1,"args":{"name":"uart","context":"interrupt"}},
            {"ph":"X","name":"uart","cat":"interrupt","pid":2,"tid":1,"ts":5,"dur":9,"args":{"net_us":8,"self_us":2}},
            {"ph":"b","name":"late","cat":"code","ts":7,"args":{"elapsed_us":60000}},
            {"ph":"X","name":"job/first","cat":"stage","ts":1,"dur":2},
            {"ph":"X","name":"job","cat":"sequence","ts":1,"dur":4}])",
        "\xEF\xBB\xBFPuTTY log\n[12:00:01.5] [{\"ph\":\"X\",\r\n[12:00:01.6] \"name\":\"a\",\"ts\":1,\"dur\":2}]",
    });
}

void tryInput(std::span<const std::uint8_t> input)
{
    examineFile(traceFormat(), input);
}

} // namespace cyclesight::fuzz
