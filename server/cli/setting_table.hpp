#pragma once

#include "server/host/settings.hpp"

#include <map>
#include <span>
#include <utility>

// Every setting is one row here, from which its flag, its variable and its key in the file all follow.
namespace stockade {

/// A setting's value as it was typed. A list has any number of items, and all else has one.
using SettingValue = std::vector<std::string>;

struct Setting {
    enum class Type : std::uint8_t { Text, Number, Switch, Path, Map, List, MapList, Layers };
    /// What it bears on, so that a subcommand offers only the flags that it reads.
    enum class Topic : std::uint8_t { Match, Server, Folder };

    std::string_view name; ///< As a flag, without the dashes.
    Type type;
    Topic topic;
    std::string_view valueName;
    std::string_view help;
    /// Throws BadInput, saying what it expects.
    void (*apply)(Settings& settings, const SettingValue& value);

    [[nodiscard]] bool isList() const { return type == Type::List || type == Type::MapList || type == Type::Layers; }
    /// What a flag or a variable holds: for a list, its items with commas between.
    [[nodiscard]] SettingValue valueIn(const std::string& text) const;
    /// "max_players".
    [[nodiscard]] std::string key() const;
    /// "STOCKADE_MAX_PLAYERS".
    [[nodiscard]] std::string variable() const;
};

[[nodiscard]] std::span<const Setting> settingTable();

/// The flags that were given, by Setting::name.
using FlagValues = std::map<std::string_view, std::string>;

/// Each --rules, --mod and --mutator, in the order of the command line.
using LayerFlags = std::vector<std::pair<const Setting*, std::string>>;

/// The defaults, overlaid by the file, then by the variables, then by the flags. With no file given,
/// $STOCKADE_CONFIG may name one. Throws BadInput, naming the flag, the variable, or the file, line and key.
[[nodiscard]] Settings gatherSettings(std::optional<std::filesystem::path> file, const FlagValues& flags,
                                      const LayerFlags& layers = {});

/// The flags and $STOCKADE_PASSWORD alone, so that a window's game takes on nothing that is meant for a dedicated
/// server.
[[nodiscard]] Settings settingsOfAttached(const FlagValues& flags, const LayerFlags& layers = {});

/// The names of the STOCKADE_ variables that are set and mean nothing, such as a misspelt one.
[[nodiscard]] std::vector<std::string> unknownVariables();

/// Applies a value, naming its `origin` in any BadInput.
void applySetting(Settings& settings, const Setting& setting, SettingValue value, std::string_view origin);

/// In decimal. Throws BadInput, saying what it expects.
[[nodiscard]] int numberBetween(int least, int most, std::string_view text);

} // namespace stockade
