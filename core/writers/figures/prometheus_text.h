#pragma once

#include "analysis/stats/table.h"

namespace cyclesight {

/// What only a live capture knows.
struct LinkMetrics {
    bool up = false; ///< Nothing is wrong with the link, so the figures are current.
    std::uint64_t bytesReceived = 0;
};

inline constexpr const char *prometheusMediaType = "text/plain; version=0.0.4; charset=utf-8";

/// The figures in Prometheus's text format. An unknown figure has no series. The names are public and never change.
std::string metricsAsText(const Session &session, const Table &table, const std::optional<LinkMetrics> &link);

} // namespace cyclesight
