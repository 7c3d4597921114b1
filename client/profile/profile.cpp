#include "client/profile/profile.hpp"

#include "client/profile/files/profile_files.hpp"
#include "shared/os/file_lock.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace stockade {
namespace {

std::filesystem::path profileFolder(const std::filesystem::path& root, const std::string& name) {
    if (name.empty() || name.size() > Profile::maxNameBytes || name.starts_with('.') ||
        name.find('/') != std::string::npos) {
        throw BadInput(fmt::format("--profile: \"{}\" must be 1 to {} bytes, with no slash and no dot at the start",
                                   name, Profile::maxNameBytes));
    }
    return root / "profiles" / name;
}

/// A symbolic link stays, and its target is renamed.
void setAside(const std::filesystem::path& path) {
    if (!exists(path)) return;
    const std::filesystem::path target = canonical(path);
    std::filesystem::rename(target, unusedName(target, ".damaged"));
}

} // namespace

std::filesystem::path unusedName(const std::filesystem::path& path, std::string_view ending) {
    std::string name = fmt::format("{}{}", pathText(path), ending);
    for (int copy = 2; std::filesystem::exists(name); ++copy)
        name = fmt::format("{}{}{}", pathText(path), ending, copy);
    return name;
}

template <class Content, class Parse>
void Profile::load(StoredFile<Content>& file, Content& content, Parse parse) {
    try {
        std::error_code unreadable;
        if (exists(file.path, unreadable) || unreadable) {
            file.text = readTextFile(file.path, maxFileBytes);
            Parsed<Content> parsed = parse(file.text, pathText(file.path));
            content = std::move(parsed.content);
            file.damaged = !parsed.faults.empty();
            file.handMade = std::ranges::count(file.text, '#') > std::ranges::count(toToml(content), '#');
            if (file.damaged) {
                complaints_.push_back(
                    fmt::format("{}.\nThe file is kept, and the rest of it is used.", fmt::join(parsed.faults, ".\n")));
            }
        }
    } catch (const BadInput& fault) {
        file.damaged = true;
        complaints_.push_back(fmt::format("{}. The file is kept, and the defaults are used.", fault.what()));
    }
    file.stored = content;
}

Profile::Profile(const std::string& name, const std::filesystem::path& configRoot,
                 const std::filesystem::path& dataRoot, const KeyboardLayout& layout)
    : folder_(profileFolder(dataRoot, name)), ownFolder_(folder_),
      settingsFile_{profileFolder(configRoot, name) / "settings.toml"}, progressFile_{folder_ / "progress.toml"} {
    for (int number = 1; !claim(ownFolder_); ++number) ownFolder_ = folder_ / fmt::format("guest-{}", number);
    load(settingsFile_, preferences, [&layout](std::string_view text, const std::string& fileName) {
        return parsePreferences(text, fileName, layout);
    });
    load(progressFile_, progress, parseProgress);
    if (guest()) progress.unfinished.reset();
}

/// The system drops the lock when the process ends, however it ends.
bool Profile::claim(const std::filesystem::path& folder) {
    makePrivateFolder(folder);
    try {
        lock_ = tryLockFile(folder / "lock");
    } catch (const std::system_error& failure) {
        throw std::system_error(failure.code(), "cannot use " + pathText(folder));
    }
    return static_cast<bool>(lock_);
}

template <class Content>
bool Profile::store(StoredFile<Content>& file, const Content& content) {
    if (content == file.stored && !file.failing) return true;
    try {
        if (file.damaged) {
            setAside(file.path);
        } else if (file.handMade) {
            writeFile(unusedName(file.path, ".old"), file.text, Readers::Owner);
        }
        file.damaged = file.handMade = false;
        writeFile(file.path, toToml(content), Readers::Owner);
        file.stored = content;
        file.failing = false;
    } catch (const std::system_error& failure) {
        if (!std::exchange(file.failing, true)) complaints_.emplace_back(failure.what());
    }
    return !file.failing;
}

bool Profile::save() {
    if (guest()) return true;
    const bool settingsSaved = store(settingsFile_, preferences);
    return store(progressFile_, progress) && settingsSaved;
}

std::vector<std::string> Profile::takeComplaints() { return std::exchange(complaints_, {}); }

} // namespace stockade
