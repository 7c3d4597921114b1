#include "server/cli/trace_file.hpp"

#include "server/host/output/fields.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

namespace stockade {
namespace {

double toThousandths(float value) { return std::round(static_cast<double>(value) * 1000) / 1000; }

} // namespace

TraceFile::TraceFile(const std::filesystem::path& path) : path_(path), stream_(path) {
    if (!stream_) throw BadInput(fmt::format("cannot write {}: {}", pathText(path), std::strerror(errno)));
}

void TraceFile::write(const Match& match) {
    Rows units;
    for (const TracedUnit& unit : match.trace()) {
        units.push_back({{"id", rowOf(unit.serial)},
                         {"kind", match.rules()[unit.kind].name},
                         {"x", toThousandths(unit.position.x)},
                         {"y", toThousandths(unit.position.y)},
                         {"facing", toThousandths(unit.facing)},
                         {"health", toThousandths(unit.health)},
                         {"state", unit.stateName.empty() ? nameOf(unit.state) : unit.stateName}});
        if (!unit.stateName.empty()) units.back().emplace_back("reason", unit.reason);
    }
    stream_ << asJson({{"tick", countOf(match.now())}, {"units", std::move(units)}}) << '\n';
    check();
}

void TraceFile::finish() {
    stream_.close();
    check();
}

void TraceFile::check() const {
    if (!stream_) throw std::system_error(errno, std::generic_category(), "cannot write " + pathText(path_));
}

} // namespace stockade
