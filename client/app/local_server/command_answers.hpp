#pragma once

#include "client/ui/hud/host_records.hpp"

#include <nlohmann/json_fwd.hpp>

namespace stockade {

/// Enters an `answer` event of the server in the records. Throws nlohmann::json::exception if it lacks a field.
void recordAnswer(const nlohmann::json& event, ui::HostRecords& records);

} // namespace stockade
