#pragma once

#include <QString>

#include <optional>
#include <vector>

namespace cyclesight {

/// A serial port that the system lists. Pseudo-terminals are never listed.
struct Port {
    QString path; ///< "/dev/ttyACM0" or "COM3".
    QString description;
    QString manufacturer;
    QString serialNumber;     ///< Empty if the device has none.
    std::uint16_t vendor = 0; ///< 0 unless it is a USB device.
    std::uint16_t product = 0;
    int sibling = 0; ///< Its rank among the ports of one device, which share a serial number.

    bool operator==(const Port &) const = default;
};
using Ports = std::vector<Port>;

/// USB ports first, then by name. It can take tens of milliseconds.
Ports listPorts();

/// Puts ports in the order of `listPorts`, and ranks the siblings.
Ports arrangePorts(Ports ports);

/// The listed port behind a typed name.
std::optional<Port> findPort(const Ports &ports, const QString &name);

/// Where a board with a serial number is now, under whatever name it came back.
std::optional<Port> findBoard(const Ports &ports, const Port &board);

} // namespace cyclesight
