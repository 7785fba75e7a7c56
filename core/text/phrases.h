#pragma once

#include <QCoreApplication>

namespace cyclesight {

/// The translation context of core/text. Fill a sentence with one call of `arg`: with several calls, a `%1` in a
/// user's name would be taken for a placeholder. All texts of this folder are plain, never markup.
class Phrases {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::Phrases)
};

} // namespace cyclesight
