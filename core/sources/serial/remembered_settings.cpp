#include "sources/serial/remembered_settings.h"

#include "sources/serial/ports.h"

#include <QSettings>
#include <QUrl>

namespace cyclesight {
namespace {

QString settingsGroupOf(const QString &name)
{
    QString board = name;
    const std::optional<Port> port = findPort(listPorts(), name);
    if (port && !port->serialNumber.isEmpty()) {
        board = QString("%1-%2-%3-").arg(port->vendor, 0, 16).arg(port->product, 0, 16).arg(port->sibling) +
                port->serialNumber;
    }
    // QSettings would take the slashes of a path for groups.
    return "boards/" + QString::fromLatin1(QUrl::toPercentEncoding(board));
}

} // namespace

SerialSettings rememberedSettings(const QString &port)
{
    QSettings stored;
    stored.beginGroup(settingsGroupOf(port));
    SerialSettings settings;
    if (const int baud = stored.value("baud").toInt(); baud > 0) {
        settings.baud = baud;
    }
    settings.dtr = stored.value("dtr", settings.dtr).toBool();
    settings.rts = stored.value("rts", settings.rts).toBool();
    settings.flow = stored.value("hardwareFlow").toBool() ? FlowControl::Hardware : FlowControl::None;
    return settings;
}

void rememberSettings(const QString &port, const SerialSettings &settings)
{
    QSettings stored;
    stored.beginGroup(settingsGroupOf(port));
    stored.setValue("baud", settings.baud);
    stored.setValue("dtr", settings.dtr);
    stored.setValue("rts", settings.rts);
    stored.setValue("hardwareFlow", settings.flow == FlowControl::Hardware);
}

} // namespace cyclesight
