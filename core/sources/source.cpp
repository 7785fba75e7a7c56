#include "sources/source.h"

#include "sources/demo_source.h"
#include "sources/network/listen_source.h"
#include "sources/network/tcp_source.h"
#include "sources/serial/serial_source.h"
#include "sources/standard_input_source.h"

namespace cyclesight {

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
    case SourceSpec::Kind::Serial:
        break;
    }
    return startSerialSource(spec, inbox);
}

} // namespace cyclesight
