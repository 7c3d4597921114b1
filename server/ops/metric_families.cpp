#include "server/ops/metric_families.hpp"

#include "shared/os/process/resources.hpp"

namespace stockade {

using prometheus::MetricType;

MetricFamily gauge(std::string name, std::string help, double value,
                   std::vector<prometheus::ClientMetric::Label> labels) {
    return {std::move(name), std::move(help), MetricType::Gauge, {{.label = std::move(labels), .gauge = {value}}}};
}

MetricFamily counter(std::string name, std::string help, double value) {
    return {std::move(name), std::move(help), MetricType::Counter, {{.counter = {value}}}};
}

MetricFamily bothWays(std::string name, std::string help, std::uint64_t in, std::uint64_t out) {
    return {std::move(name),
            std::move(help),
            MetricType::Counter,
            {{.label = {{"direction", "in"}}, .counter = {static_cast<double>(in)}},
             {.label = {{"direction", "out"}}, .counter = {static_cast<double>(out)}}}};
}

std::vector<MetricFamily> processFamilies(double startedAt) {
    const ResourceUsage usage = resourceUsage();
    return {
        counter("process_cpu_seconds_total", "Processor time used.", usage.processorSeconds),
        gauge("process_resident_memory_bytes", "Memory in use.", static_cast<double>(usage.residentBytes)),
        gauge("process_open_fds", "Open files and sockets.", static_cast<double>(usage.openFiles)),
        gauge("process_start_time_seconds", "When the process started, in Unix time.", startedAt),
    };
}

} // namespace stockade
