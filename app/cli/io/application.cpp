#include "cli/io/application.h"

#include "platform/process.h"

#include <QApplication>
#include <QLoggingCategory>

namespace cyclesight::cli {

QtArguments &qtArguments()
{
    static std::string name = "cyclesight";
    static QtArguments arguments{.words = {name.data(), nullptr}};
    return arguments;
}

std::unique_ptr<QCoreApplication> startApplication(Needs needs)
{
    auto &[count, words] = qtArguments();
    if (needs == Needs::Nothing) {
        return std::make_unique<QCoreApplication>(count, words.data());
    }
    qputenv("QT_QPA_PLATFORM", qtPlatformWithoutWindows());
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
