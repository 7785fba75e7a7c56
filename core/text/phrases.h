#pragma once

#include <QCoreApplication>

namespace cyclesight {

/// The translation context of the analysis's sentences. Fill them with one call of `arg`, or a `%1` in a user's name
/// is taken for a placeholder.
class Phrases {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::Phrases)
};

} // namespace cyclesight
