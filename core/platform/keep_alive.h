#pragma once

class QTcpSocket;

namespace cyclesight {

/// Makes a connected socket fail within about ten seconds of its peer vanishing. A board that resets or leaves the
/// Wi-Fi closes nothing, and the system's own default is to wait two hours.
void keepAlive(QTcpSocket &socket);

} // namespace cyclesight
