#pragma once

#include "support/scratch_folder.h"

namespace cyclesight::test {

/// Builds a Cortex-M3 program that does all that wastes flash, and returns its file. With -DFRUGAL it does none of it.
QString buildGreedyFirmware(const ScratchFolder &folder, const QString &name, const QStringList &flags);

/// Runs one of the arm-none-eabi tools, and returns its standard output. A failure fails the test.
QByteArray runArmTool(const QString &tool, const QStringList &arguments);

} // namespace cyclesight::test
