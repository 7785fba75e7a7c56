#include "gui/window/file_writes.h"

#include "gui/state/view_state.h"
#include "model/cancellation.h"
#include "model/input_error.h"

#include <QFileInfo>

namespace cyclesight {

FileWrites::FileWrites(ViewState &state) : m_state(state) {}

FileWrites::~FileWrites()
{
    cancelAll();
}

void FileWrites::start(const QString &file, std::function<Finish()> work)
{
    m_writes.remove_if([](const Write &write) { return !write.query->isBusy(); });
    const Write &write = m_writes.emplace_back(
        Write{QFileInfo(file).fileName(), std::make_unique<Query>(m_state, Query::Lasts::BeyondSession)});
    // It has a token of its own, because a stop that comes too late must still be reported as a written file.
    write.query->run(
        [work = std::move(work), token = write.stop.get_token(), name = write.name]() -> Finish {
            try {
                const CancellationScope scope(token);
                throwIfCancelled();
                return work();
            } catch (const Cancelled &) {
                return [name] { return tr("Cancelled: %1 was not written").arg(name); };
            }
        },
        [this](const Finish &finish) {
            try {
                emit m_state.announced(finish());
            } catch (const InputError &error) {
                emit m_state.failed(QString::fromUtf8(error.what()));
            }
        });
}

void FileWrites::cancelAll()
{
    for (Write &write : m_writes) {
        write.stop.request_stop();
    }
}

QStringList FileWrites::names() const
{
    QStringList names;
    for (const Write &write : m_writes) {
        if (write.query->isBusy()) {
            names.append(write.name);
        }
    }
    return names;
}

} // namespace cyclesight
