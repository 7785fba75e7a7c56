#include "sources/local/standard_input_source.h"

#include "model/input_error.h"
#include "platform/input_stream.h"

#include <thread>

namespace cyclesight {
namespace {

void pumpStandardInput(const std::stop_token &stop, Inbox &inbox)
{
    try {
        InputStream input("-");
        inbox.put(Link{Link::State::Open, "-"});
        while (true) {
            // Bytes that lay waiting, as those of a file do, say nothing of the board's pace.
            const bool live = !input.ready();
            Chunk chunk{input.read(stop)};
            if (chunk.bytes.isEmpty()) {
                break;
            }
            if (live) {
                chunk.arrival = std::chrono::system_clock::now();
            }
            inbox.put(std::move(chunk));
        }
        inbox.put(Link{Link::State::Ended, "-"});
    } catch (const InputError &error) {
        inbox.put(Link{Link::State::Failed, "-", QString::fromUtf8(error.what())});
    }
}

class StandardInputSource : public Source {
public:
    explicit StandardInputSource(Inbox &inbox) : m_thread(pumpStandardInput, std::ref(inbox)) {}

    void send(const QByteArray & /*bytes*/) override {}
    void configure(const SerialSettings & /*settings*/) override {}

private:
    std::jthread m_thread;
};

} // namespace

std::unique_ptr<Source> startStandardInputSource(Inbox &inbox)
{
    return std::make_unique<StandardInputSource>(inbox);
}

} // namespace cyclesight
