#include "text/call_text.h"

#include "text/figure_text.h"
#include "text/phrases.h"

#include <QStringList>

namespace cyclesight {

QString callName(const CallNode &node)
{
    switch (node.kind) {
    case CallNode::Kind::Root:
        return Phrases::tr("all measured");
    case CallNode::Kind::Core:
        return Phrases::tr("core %1").arg(node.core);
    case CallNode::Kind::MainLoop:
        return Phrases::tr("main loop");
    case CallNode::Kind::Interrupts:
        return Phrases::tr("interrupts");
    case CallNode::Kind::Unplaced:
        return Phrases::tr("callers unknown");
    case CallNode::Kind::Unmarked:
        return Phrases::tr("unmarked");
    case CallNode::Kind::Task:
    case CallNode::Kind::Counter:
        break;
    }
    return QString::fromStdString(node.name);
}

QString callTreeNote(const CallTree &tree)
{
    QStringList sentences;
    if (tree.spans == 0 && tree.calls != 0) {
        sentences.append(
            Phrases::tr("No spans arrived here: self times are the board's own, but who called whom is not known."));
    } else if (tree.spans != tree.calls) {
        sentences.append(Phrases::tr("Only %1 of the spans arrived: each counter's self time is the board's own, and "
                                     "its division among callers is estimated.")
                             .arg(shareText({tree.shareWithSpans()})));
    }
    if (tree.tooDeep) {
        sentences.append(Phrases::tr("Some calls are nested more than %1 deep. They are shown at depth %1 with their "
                                     "own self time, so their innermost callers are missing.")
                             .arg(maxCallDepth));
    }
    return sentences.join(u' ');
}

CallSearch searchCalls(const CallTree &tree, const QString &text)
{
    if (text.isEmpty()) {
        return findCalls(tree, {});
    }
    return findCalls(tree, [&](const CallNode &node) { return callName(node).contains(text, Qt::CaseInsensitive); });
}

} // namespace cyclesight
