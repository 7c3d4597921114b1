#pragma once

#include <prometheus/metric_family.h>

namespace stockade {

using prometheus::MetricFamily;

[[nodiscard]] MetricFamily gauge(std::string name, std::string help, double value,
                                 std::vector<prometheus::ClientMetric::Label> labels = {});
[[nodiscard]] MetricFamily counter(std::string name, std::string help, double value);
/// A counter with the label `direction`.
[[nodiscard]] MetricFamily bothWays(std::string name, std::string help, std::uint64_t in, std::uint64_t out);
/// Under the names that Prometheus's own clients use, so that stock dashboards and alerts work.
[[nodiscard]] std::vector<MetricFamily> processFamilies(double startedAt);

} // namespace stockade
