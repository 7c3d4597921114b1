#pragma once

#include <optional>
#include <string>
#include <vector>

namespace stockade {

struct EnvironmentVariable {
    std::string name;
    std::string value;
};

[[nodiscard]] std::vector<EnvironmentVariable> environmentVariables();

/// The login name of the user who runs this program, if the system has one for them.
[[nodiscard]] std::optional<std::string> userName();

} // namespace stockade
