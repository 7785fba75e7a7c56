#include "gui/run_window.h"

#include "gui/window/main_window.h"

#include <QApplication>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cyclesight {

int runWindow(int &argc, char **argv, const WindowOptions &options)
{
#ifdef __GLIBC__
    // By default each worker thread gets a heap of its own, which stays as large as its largest query. With thousands
    // of counters that adds half to the window's memory. This must come before any thread is started.
    mallopt(M_ARENA_MAX, 1);
#endif
    const QApplication application(argc, argv);
    MainWindow window;
    window.show();
    window.start(options);
    return QApplication::exec();
}

} // namespace cyclesight
