#include "server/cli/settings_file.hpp"

#include "server/cli/setting_table.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

namespace stockade {
namespace {

constexpr int settingsVersion = 1;
/// This also bounds how deeply dotted keys can nest, which toml++ does not.
constexpr std::size_t maxSettingsBytes = 32 * 1024;

/// One key's value, as the text that its flag would take.
class FileValue {
public:
    FileValue(const Setting& setting, std::filesystem::path folder, std::string origin)
        : setting_(setting), folder_(std::move(folder)), origin_(std::move(origin)) {}

    [[nodiscard]] SettingValue of(const toml::node& node) const {
        if (setting_.type == Setting::Type::Number)
            return {std::to_string(exactly<std::int64_t>(node, "a whole number"))};
        if (setting_.type == Setting::Type::Switch) return {exactly<bool>(node, "true or false") ? "true" : "false"};
        SettingValue items;
        if (setting_.isList() && node.is_array()) {
            for (const toml::node& item : *node.as_array()) items.push_back(textOf(item));
        } else if (namesFiles()) {
            items = {textOf(node)};
        } else {
            items = setting_.valueIn(textOf(node));
        }
        for (std::string& item : items) item = resolved(item);
        return items;
    }

private:
    template <class Value>
    [[nodiscard]] Value exactly(const toml::node& node, std::string_view what) const {
        if (auto value = node.value_exact<Value>()) return *value;
        throw BadInput(fmt::format("{}: expected {}", origin_, what));
    }

    [[nodiscard]] std::string textOf(const toml::node& node) const {
        return exactly<std::string>(node, "text in quotes");
    }

    [[nodiscard]] bool namesFiles() const { return setting_.name == "rules" || setting_.name == "mod"; }

    [[nodiscard]] std::string resolved(const std::string& text) const {
        std::error_code ignored;
        const bool isName = !std::filesystem::path(text).has_parent_path() && !exists(folder_ / text, ignored);
        if (setting_.name == "mod" && isName) return text;
        const bool map = setting_.type == Setting::Type::Map || setting_.type == Setting::Type::MapList;
        const bool path = setting_.type == Setting::Type::Path || namesFiles() ||
                          (map && std::filesystem::path(text).has_extension());
        return path && !text.empty() ? pathText(folder_ / expandHome(text)) : text;
    }

    const Setting& setting_;
    std::filesystem::path folder_;
    std::string origin_;
};

toml::table parseSettingsFile(const std::filesystem::path& file) {
    try {
        return toml::parse(readTextFile(file, maxSettingsBytes));
    } catch (const toml::parse_error& error) {
        throw BadInput(fmt::format("{}:{}: {}", pathText(file), error.source().begin.line, error.description()));
    }
}

/// The library sorts them by name, but rules, mods and mutators add up in the order written.
std::vector<toml::key> keysAsWritten(const toml::table& table) {
    std::vector<toml::key> keys;
    for (const auto& [key, node] : table) keys.push_back(key);
    std::ranges::sort(keys, {}, [](const toml::key& key) { return key.source().begin.line; });
    return keys;
}

} // namespace

void applySettingsFile(Settings& settings, const std::filesystem::path& file) {
    toml::table table = parseSettingsFile(file);
    if (const toml::node* version = table.get("version")) {
        if (version->value_exact<std::int64_t>() != settingsVersion) {
            throw BadInput(fmt::format("{}:{}: version: expected {}, the only version that this server reads",
                                       pathText(file), version->source().begin.line, settingsVersion));
        }
        table.erase("version");
    }
    std::vector<const Setting*> seen;
    for (const toml::key& key : keysAsWritten(table)) {
        const toml::node& node = *table.get(key);
        const std::string quoted = fmt::format("{:?}", key.str());
        const std::string origin =
            fmt::format("{}:{}: {}", pathText(file), key.source().begin.line, quoted.substr(1, quoted.size() - 2));
        const auto setting = std::ranges::find(settingTable(), canonicalName(key.str()), &Setting::key);
        if (setting == settingTable().end()) throw BadInput(origin + ": unknown setting; --help lists them");
        if (std::ranges::count(seen, &*setting) > 0) throw BadInput(origin + ": set twice");
        seen.push_back(&*setting);
        applySetting(settings, *setting, FileValue(*setting, file.parent_path(), origin).of(node), origin);
    }
}

} // namespace stockade
