#pragma once

#include <QCoreApplication>

#include <memory>

namespace cyclesight::cli {

enum class Needs : std::uint8_t { Nothing, Painting };

/// The Qt application of a command. Painting happens off screen, and only it pays for loading fonts and plug-ins.
std::unique_ptr<QCoreApplication> startApplication(Needs needs = Needs::Nothing);

} // namespace cyclesight::cli
