#include "sources/serial/ports.h"

#include "platform/devices.h"

#include <QSerialPortInfo>

#include <algorithm>

namespace cyclesight {
namespace {

bool sameDevice(const Port &first, const Port &second)
{
    return !first.serialNumber.isEmpty() && first.serialNumber == second.serialNumber &&
           first.vendor == second.vendor && first.product == second.product;
}

} // namespace

Ports listPorts()
{
    Ports ports;
    for (const QSerialPortInfo &info : QSerialPortInfo::availablePorts()) {
        const bool hasDeviceFile = info.systemLocation().startsWith('/');
        ports.push_back({.path = hasDeviceFile ? info.systemLocation() : info.portName(),
                         .description = info.description(),
                         .manufacturer = info.manufacturer(),
                         .serialNumber = info.serialNumber(),
                         .vendor = info.vendorIdentifier(),
                         .product = info.productIdentifier()});
    }
    return arrangePorts(std::move(ports));
}

Ports arrangePorts(Ports ports)
{
    // Shorter names first puts ttyUSB2 before ttyUSB10.
    const auto rank = [](const Port &port) { return std::tuple(port.vendor == 0, port.path.size(), port.path); };
    std::sort(ports.begin(), ports.end(),
              [&](const Port &first, const Port &second) { return rank(first) < rank(second); });
    for (auto port = ports.begin(); port != ports.end(); ++port) {
        port->sibling = static_cast<int>(
            std::count_if(ports.begin(), port, [&](const Port &earlier) { return sameDevice(earlier, *port); }));
    }
    return ports;
}

std::optional<Port> findPort(const Ports &ports, const QString &name)
{
    const QString device = resolvePort(name);
    const auto found = std::find_if(ports.begin(), ports.end(), [&](const Port &port) { return port.path == device; });
    return found == ports.end() ? std::nullopt : std::optional(*found);
}

std::optional<Port> findBoard(const Ports &ports, const Port &board)
{
    const auto found = std::find_if(ports.begin(), ports.end(), [&](const Port &port) {
        return sameDevice(port, board) && port.sibling == board.sibling;
    });
    return found == ports.end() ? std::nullopt : std::optional(*found);
}

} // namespace cyclesight
