#include "gui/run_window.h"

#include "gui/window/main_window.h"
#include "platform/process.h"

#include <QApplication>

namespace cyclesight {

int runWindow(int &argc, char **argv, const WindowOptions &options)
{
    useOneHeapForAllThreads();
    const QApplication application(argc, argv);
    MainWindow window;
    window.show();
    window.start(options);
    return QApplication::exec();
}

} // namespace cyclesight
