#pragma once

#include "server/sim/rules/rulebook.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace stockade {

/// The default rules, with the keys of a file laid over them. Throws BadInput, naming the file, line and key.
[[nodiscard]] std::shared_ptr<const Rulebook> loadRules(const std::optional<std::filesystem::path>& file = {});

/// The same for several files, each laid over those before it.
[[nodiscard]] std::shared_ptr<const Rulebook> loadRules(std::span<const std::filesystem::path> files);

/// The text of a rules file, and what errors call it.
struct RulesText {
    std::string text;
    std::string source;
    std::shared_ptr<const Mod> mod; ///< Whose rules these are. Its files are in force from this layer on.
};

/// The same for texts.
[[nodiscard]] std::shared_ptr<const Rulebook> parseRules(std::span<const RulesText> layers);

/// The same for one text. Errors call it `source`.
[[nodiscard]] std::shared_ptr<const Rulebook> parseRules(std::string_view text, const std::string& source);

/// Rules that have been read already, with the keys of a text laid over them.
[[nodiscard]] std::shared_ptr<const Rulebook> changedRules(const Rulebook& book, std::string_view text,
                                                           const std::string& source);

/// The rules that a save kept as its Rulebook::text. That text is complete, so no file is read, and the installed
/// defaults add nothing to it. A key that a later release brings therefore needs a fallback in its reader.
[[nodiscard]] std::shared_ptr<const Rulebook> parseSavedRules(std::string_view text,
                                                              const std::vector<std::shared_ptr<const Mod>>& mods = {});

} // namespace stockade
