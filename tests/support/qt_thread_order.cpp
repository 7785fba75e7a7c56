// Qt's locks are invisible to ThreadSanitizer. This tells it of the two orders that our code takes from Qt: a posted
// call comes after its posting, and QThread::wait after the thread's work. The linker sends our calls through here.
#include <QThread>

#include <linux/sched.h>
#include <sanitizer/tsan_interface.h>

#include <utility>

namespace {

/// Stands in for a posted call. Qt would leave the call to whichever thread lets go last; this ends it where it ran.
class OrderedCall : public QtPrivate::QSlotObjectBase {
public:
    explicit OrderedCall(QSlotObjectBase *posted) : QSlotObjectBase(handle), m_posted(posted) { __tsan_release(this); }

private:
    static void handle(int operation, QSlotObjectBase *base, QObject *receiver, void **arguments, bool *)
    {
        auto *const self = static_cast<OrderedCall *>(base);
        __tsan_acquire(self);
        if (QSlotObjectBase *const posted = std::exchange(self->m_posted, nullptr)) {
            if (operation == Call) {
                posted->call(receiver, arguments);
            }
            posted->destroyIfLastRef();
        }
        if (operation == Destroy) {
            delete self;
        }
    }

    QSlotObjectBase *m_posted;
};

} // namespace

using PostCall = bool(QObject *, QtPrivate::QSlotObjectBase *, Qt::ConnectionType, void *);
PostCall qtPost __asm__("__real_" QT_POST_SYMBOL);
PostCall orderedPost __asm__("__wrap_" QT_POST_SYMBOL);
void qtStart(QThread *, QThread::Priority) __asm__("__real_" QT_START_SYMBOL);
void orderedStart(QThread *, QThread::Priority) __asm__("__wrap_" QT_START_SYMBOL);
bool qtWait(QThread *, QDeadlineTimer) __asm__("__real_" QT_WAIT_SYMBOL);
bool orderedWait(QThread *, QDeadlineTimer) __asm__("__wrap_" QT_WAIT_SYMBOL);

bool orderedPost(QObject *receiver, QtPrivate::QSlotObjectBase *call, Qt::ConnectionType type, void *result)
{
    return qtPost(receiver, new OrderedCall(call), type, result);
}

void orderedStart(QThread *thread, QThread::Priority priority)
{
    QObject::connect(thread, &QThread::finished, [thread] { __tsan_release(thread); });
    qtStart(thread, priority);
}

bool orderedWait(QThread *thread, QDeadlineTimer deadline)
{
    const bool finished = qtWait(thread, deadline);
    if (finished) {
        __tsan_acquire(thread);
    }
    return finished;
}

using Clone = int(int (*)(void *), void *, int, void *, int *, void *, int *);
Clone sanitizersClone __asm__("__interceptor_clone");
Clone cloneAsFork __asm__("clone");

/// QProcess lets its child share the memory until exec, which corrupts the state of Clang 14's sanitizer.
int cloneAsFork(int (*run)(void *), void *stack, int flags, void *argument, int *parent, void *storage, int *child)
{
    return sanitizersClone(run, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, parent, storage, child);
}

/// Only calls that Qt makes to the C library, which it guards with those locks: Qt Core, the threads with which Qt GUI
/// fills large areas, and the watchdog of Qt Test. Every access in our own code is still checked, in a slot too.
extern "C" const char *__tsan_default_suppressions()
{
    return "called_from_lib:libQt6Core.so\ncalled_from_lib:libQt6Gui.so\ncalled_from_lib:libQt6Test.so\n";
}
