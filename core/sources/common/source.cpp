#include "sources/common/source.h"

#include <QThread>

namespace cyclesight {
namespace {

class DeviceThread : public Source {
public:
    explicit DeviceThread(const std::function<std::unique_ptr<Device>()> &make)
    {
        m_thread.setObjectName("source");
        m_context.moveToThread(&m_thread);
        m_thread.start();
        post([this, make] { m_device = make(); });
    }

    ~DeviceThread() override
    {
        post([this] {
            m_device.reset();
            m_thread.quit();
        });
        m_thread.wait();
    }

    void send(const QByteArray &bytes) override
    {
        post([this, bytes] { m_device->send(bytes); });
    }

    void configure(const SerialSettings &settings) override
    {
        post([this, settings] { m_device->configure(settings); });
    }

private:
    template <typename Work>
    void post(Work work)
    {
        QMetaObject::invokeMethod(&m_context, std::move(work), Qt::QueuedConnection);
    }

    QThread m_thread;
    QObject m_context;
    std::unique_ptr<Device> m_device;
};

} // namespace

void Device::deliver(QByteArray bytes)
{
    if (!bytes.isEmpty()) {
        // A device's read buffer is far larger than a few bytes from a slow port, and the inbox counts only those.
        bytes.squeeze();
        m_inbox.put(Chunk{std::move(bytes), std::chrono::system_clock::now()});
    }
}

void Device::report(const Link &link)
{
    if (link != m_reported) {
        m_reported = link;
        m_inbox.put(link);
    }
}

std::unique_ptr<Source> startDevice(const std::function<std::unique_ptr<Device>()> &make)
{
    return std::make_unique<DeviceThread>(make);
}

} // namespace cyclesight
