#include "client/profile/profile.hpp"

#include "client/profile/profile_files.hpp"
#include "shared/os/files.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace stockade {
namespace {

std::filesystem::path profileFolder(const std::filesystem::path& root, const std::string& name) {
    if (name.empty() || name.size() > Profile::mostNameBytes || name.starts_with('.') ||
        name.find('/') != std::string::npos) {
        throw BadInput(fmt::format("--profile: \"{}\" must be 1 to {} bytes, with no slash and no dot at the start",
                                   name, Profile::mostNameBytes));
    }
    return root / "profiles" / name;
}

void setAside(const std::filesystem::path& path) {
    std::string kept = path.string() + ".damaged";
    for (int copy = 2; std::filesystem::exists(kept); ++copy) kept = fmt::format("{}.damaged{}", path.string(), copy);
    if (std::filesystem::exists(path)) std::filesystem::rename(path, kept);
}

} // namespace

template <class Take>
void Profile::load(StoredFile& file, Take take) {
    try {
        std::error_code unreadable;
        if (std::filesystem::exists(file.path, unreadable)) take(readFile(file.path, mostFileBytes));
    } catch (const BadInput& fault) {
        file.damaged = true;
        complaints_.push_back(fmt::format("{}. The file is kept, and the defaults are used.", fault.what()));
    }
}

Profile::Profile(const std::string& name, const std::filesystem::path& configRoot,
                 const std::filesystem::path& dataRoot, const Bindings& keyboardDefaults)
    : defaultKeys(keyboardDefaults), preferences{.bindings = keyboardDefaults}, folder_(profileFolder(dataRoot, name)),
      ownFolder_(folder_), settingsFile_{profileFolder(configRoot, name) / "settings.toml"},
      progressFile_{folder_ / "progress.toml"} {
    for (int number = 1; !claim(ownFolder_); ++number) ownFolder_ = folder_ / fmt::format("guest-{}", number);
    load(settingsFile_, [this](const std::string& text) {
        SettingsRead read = parsePreferences(text, settingsFile_.path.string(), defaultKeys);
        preferences = std::move(read.preferences);
        complaints_ = std::move(read.warnings);
    });
    load(progressFile_,
         [this](const std::string& text) { progress = parseProgress(text, progressFile_.path.string()); });
    settingsFile_.text = toToml(preferences);
    progressFile_.text = toToml(progress);
    if (guest()) progress.unfinished.reset();
}

/// The system drops the lock when the process ends, however it ends.
bool Profile::claim(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    lock_.reset(std::fopen((folder / "lock").c_str(), "ae"));
    if (lock_ && flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) == 0) return true;
    if (errno == EWOULDBLOCK) return false;
    throw std::system_error(errno, std::generic_category(), "cannot use " + folder.string());
}

void Profile::save() {
    if (guest()) return;
    store(settingsFile_, toToml(preferences));
    store(progressFile_, toToml(progress));
}

void Profile::store(StoredFile& file, std::string text) {
    if (text == file.text) return;
    file.text = std::move(text);
    try {
        if (file.damaged) setAside(file.path);
        file.damaged = false;
        writeFile(file.path, file.text);
    } catch (const std::system_error& failure) {
        complaints_.emplace_back(failure.what());
    }
}

std::vector<std::string> Profile::takeComplaints() { return std::exchange(complaints_, {}); }

} // namespace stockade
