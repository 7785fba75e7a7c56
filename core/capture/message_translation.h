#pragma once

namespace cyclesight {

/// From now on the messages of the folders without Qt go through the application's translators, in the context
/// "cyclesight::Messages".
void translateMessages();

} // namespace cyclesight
