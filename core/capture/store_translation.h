#pragma once

namespace cyclesight {

/// From now on the store's messages go through the application's translators, in the context "cyclesight::StoreText".
void translateStoreText();

} // namespace cyclesight
