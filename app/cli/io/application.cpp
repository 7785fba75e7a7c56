#include "cli/io/application.h"

#include <QApplication>
#include <QLoggingCategory>

namespace cyclesight::cli {

std::unique_ptr<QCoreApplication> startApplication(Needs needs)
{
    // Qt would take words such as a counter named "-style" for options of its own, so it gets none of the user's.
    static std::string name = "cyclesight";
    static std::array<char *, 2> words = {name.data(), nullptr};
    static int count = 1;
    if (needs == Needs::Nothing) {
        return std::make_unique<QCoreApplication>(count, words.data());
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme plug-in would look for a display.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QApplication::setDesktopSettingsAware(false);
    // Qt looks for a Wayland socket all the same, and complains where there is no runtime folder, as in CI.
    QLoggingCategory::setFilterRules("default.warning=false");
    auto application = std::make_unique<QApplication>(count, words.data());
    QLoggingCategory::setFilterRules({});
    return application;
}

} // namespace cyclesight::cli
