#include "sources/source_factory.h"

#include "platform/devices.h"
#include "sources/debugger/debugger_source.h"
#include "sources/local/demo_source.h"
#include "sources/local/standard_input_source.h"
#include "sources/network/listen_source.h"
#include "sources/network/tcp_source.h"
#include "sources/serial/remembered_settings.h"
#include "sources/serial/serial_source.h"

#include <QRegularExpression>

namespace cyclesight {
namespace {

/// A mistyped scheme counts too, so that the answer is about addresses and not about a missing file.
bool looksLikeUrl(const QString &text)
{
    static const QRegularExpression scheme("^[A-Za-z]{2,}://");
    return scheme.match(text).hasMatch();
}

} // namespace

bool namesSource(const QString &text)
{
    return text == "demo" || text == "-" || looksLikeUrl(text) || namesPort(text);
}

SourceSpec parseSource(const QString &text)
{
    if (text == "demo") {
        return {.kind = SourceSpec::Kind::Demo, .name = text};
    }
    if (text == "-") {
        return {.kind = SourceSpec::Kind::StandardInput, .name = text};
    }
    if (looksLikeUrl(text)) {
        using enum SourceSpec::Kind;
        const QString scheme = text.section(':', 0, 0).toLower();
        return {.kind = scheme == "listen"    ? Listen
                        : scheme == "openocd" ? OpenOcd
                        : scheme == "gdb"     ? Gdb
                                              : Tcp,
                .name = text};
    }
    return {.kind = SourceSpec::Kind::Serial, .name = text, .serial = rememberedSettings(text)};
}

std::unique_ptr<Source> startSource(const SourceSpec &spec, Inbox &inbox)
{
    switch (spec.kind) {
    case SourceSpec::Kind::Demo:
        return startDemoSource(inbox);
    case SourceSpec::Kind::StandardInput:
        return startStandardInputSource(inbox);
    case SourceSpec::Kind::Tcp:
        return startTcpSource(spec, inbox);
    case SourceSpec::Kind::Listen:
        return startListenSource(spec, inbox);
    case SourceSpec::Kind::OpenOcd:
    case SourceSpec::Kind::Gdb:
        return startDebuggerSource(spec, inbox);
    case SourceSpec::Kind::Serial:
        break;
    }
    return startSerialSource(spec, inbox);
}

} // namespace cyclesight
