#pragma once

#include "server/sim/rulebook.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace stockade {

/// The default rules, with the keys of a file laid over them. Throws BadInput, naming the file, line and key.
[[nodiscard]] std::shared_ptr<const Rulebook> loadRules(const std::optional<std::filesystem::path>& file = {});

/// The same for text, such as a save's Rulebook::text. Errors call it `source`.
[[nodiscard]] std::shared_ptr<const Rulebook> parseRules(std::string_view text, const std::string& source);

} // namespace stockade
