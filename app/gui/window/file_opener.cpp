#include "gui/window/file_opener.h"

#include "capture/open_file.h"
#include "gui/state/view_state.h"
#include "platform/paths.h"

namespace cyclesight {

namespace {

struct OpenOutcome {
    Session session;
    QString error;
};

} // namespace

FileOpener::FileOpener(ViewState &state) : m_state(state), m_query(state)
{
    connect(&state, &ViewState::sessionReplaced, this, &FileOpener::cancel);
}

FileOpener::~FileOpener()
{
    m_stop.request_stop();
}

void FileOpener::open(const QString &file, const QString &logDictionary)
{
    cancel();
    m_file = file;
    m_stop = {};
    m_progress = std::make_shared<std::atomic<double>>(-1);
    OpenOptions options;
    options.stop = m_stop.get_token();
    options.dictionary = toPath(logDictionary);
    options.progress = [progress = m_progress](std::uint64_t read, std::optional<std::uint64_t> total) {
        if (total.value_or(0) > 0) {
            *progress = static_cast<double>(read) / static_cast<double>(*total);
        }
    };
    m_query.run(
        [path = toPath(file), options]() -> OpenOutcome {
            try {
                return {.session = openFile(path, options)};
            } catch (const std::exception &error) {
                return {.error = QString::fromUtf8(error.what())};
            }
        },
        [this](const OpenOutcome &outcome) {
            const QString name = std::exchange(m_file, {});
            if (outcome.error.isEmpty()) {
                emit opened(name, outcome.session);
            } else {
                emit m_state.failed(outcome.error);
            }
        });
}

void FileOpener::cancel()
{
    m_query.cancel();
    m_stop.request_stop();
    m_file.clear();
}

std::optional<double> FileOpener::progress() const
{
    const double part = *m_progress;
    return part >= 0 ? std::optional(part) : std::nullopt;
}

} // namespace cyclesight
