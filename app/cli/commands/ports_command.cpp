#include "cli/commands/commands.h"
#include "cli/io/application.h"
#include "cli/io/terminal.h"
#include "cli/io/text_table.h"
#include "sources/serial/ports.h"

namespace cyclesight::cli {
namespace {

ExitStatus runPorts()
{
    const auto application = startApplication();
    std::vector<QStringList> rows;
    for (const Port &port : listPorts()) {
        const QString usb = port.vendor == 0 ? QString() : QString::asprintf("%04x:%04x", port.vendor, port.product);
        rows.push_back({port.path, usb, port.serialNumber, (port.manufacturer + ' ' + port.description).trimmed()});
    }
    if (rows.empty()) {
        printNote(QObject::tr("No serial ports found. A pseudo-terminal is never listed, but opens by its path."));
    }
    printResult(alignColumns(std::move(rows), 4));
    return ExitStatus::Fine;
}

} // namespace

Command portsCommand()
{
    return {.name = "ports", .summary = QObject::tr("List the serial ports"), .usages = {""}, .run = runPorts};
}

} // namespace cyclesight::cli
