#pragma once

#include <QCoreApplication>

#include <array>
#include <memory>

namespace cyclesight::cli {

enum class Needs : std::uint8_t { Nothing, Painting };

/// The command line that Qt gets. It would take words such as a counter named "-style" for options of its own, so it
/// gets none of the user's. The first word must be the real one, because Qt 6.11 finds the program's folder by it.
struct QtArguments {
    int count = 1;
    std::array<char *, 2> words{};
};
QtArguments &qtArguments();

/// The Qt application of a command. Painting happens off screen, and only it pays for loading fonts and plug-ins.
std::unique_ptr<QCoreApplication> startApplication(Needs needs = Needs::Nothing);

} // namespace cyclesight::cli
