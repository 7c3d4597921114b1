#include "server/content/mods/mod.hpp"

#include "server/content/mods/manifest.hpp"
#include "server/content/rules/rule_tree.hpp"
#include "server/content/spelling.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/protocol/media/media_check.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/format.h>

#include <array>
#include <cctype>
#include <utility>

namespace stockade {
namespace {

namespace fs = std::filesystem;

/// A folder of a mod, and the files that are read from it.
struct Shelf {
    std::string_view name;
    std::array<std::string_view, 2> extensions;
    bool holdsMedia = false;
};

constexpr std::array shelves{Shelf{"scripts", {".lua", ".lua"}}, Shelf{"sprites", {".png", ".png"}, true},
                             Shelf{"sounds", {".ogg", ".wav"}, true}, Shelf{"maps", {".tmx", ".tmx"}}};

std::string lowerCase(const fs::path& name) {
    std::string text = pathText(name);
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

/// In order of name, less hidden files and the backups of editors.
std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = pathText(entry->path().filename());
        if (!name.starts_with('.') && !name.starts_with('#') && !name.ends_with('~')) entries.push_back(entry->path());
    }
    if (error) throw BadInput(fmt::format("{}: {}", pathText(folder), error.message()));
    std::ranges::sort(entries);
    return entries;
}

[[noreturn]] void refuseFile(const fs::path& file, std::string_view problem) {
    throw BadInput(fmt::format("{}: {}", pathText(file), problem));
}

/// A link could make a server send its players any picture or sound on its disk.
void require(const fs::path& entry, fs::file_type type) {
    std::error_code ignored;
    const fs::file_type found = symlink_status(entry, ignored).type();
    if (found == fs::file_type::symlink) refuseFile(entry, "is a link, and a mod holds only files of its own");
    if (found != type) refuseFile(entry, type == fs::file_type::regular ? "is not a file" : "is not a folder");
}

class ModReader {
public:
    explicit ModReader(ModFindings& findings) : findings_(findings) {}

    Mod read(const fs::path& folder) {
        mod_.folder = pathText(folder);
        attempt([&] {
            for (const fs::path& entry : entriesOf(folder)) attempt([&] { readEntry(entry); });
        });
        std::ranges::sort(mod_.files, {}, &ModFile::path);
        if (mod_.file("mod.toml") != nullptr) {
            readManifest(mod_, findings_);
        } else if (findings_.errors.empty()) {
            findings_.errors.push_back(mod_.folder + "/mod.toml: is missing; it needs `name = \"...\"` and `api = 1`");
        }
        return std::move(mod_);
    }

private:
    void attempt(const auto& read) {
        try {
            if (!isFull()) read();
        } catch (const BadInput& fault) {
            findings_.errors.push_back(withoutControls(fault.what()));
        }
    }

    [[nodiscard]] bool isFull() const { return mod_.files.size() > maxModFiles || bytes_ > maxModBytes; }

    void readEntry(const fs::path& entry) {
        const std::string name = lowerCase(entry.filename());
        if (name == "mod.toml" || name == "rules.toml") {
            require(entry, fs::file_type::regular);
            return add(entry, name, readTextFile(entry, maxRulesBytes));
        }
        const auto shelf = std::ranges::find(shelves, name, &Shelf::name);
        if (shelf == shelves.end()) return warnIfMisplaced(entry, name);
        require(entry, fs::file_type::directory);
        for (const fs::path& file : entriesOf(entry)) attempt([&] { readShelved(*shelf, file); });
    }

    void warnIfMisplaced(const fs::path& entry, const std::string& name) {
        if (name.ends_with(".lua")) warn(entry, "is not read; a script belongs in the folder scripts");
        if (name != "rules.toml" && misspells(name, "rules.toml"))
            warn(entry, "is not read; is it meant as rules.toml?");
        for (const Shelf& shelf : shelves) {
            if (misspells(name, shelf.name)) warn(entry, fmt::format("is not read; is it meant as {}?", shelf.name));
        }
    }

    void readShelved(const Shelf& shelf, const fs::path& file) {
        const std::string extension = lowerCase(file.extension());
        if (std::ranges::count(shelf.extensions, extension) == 0) {
            // A map has its tilesets beside it, and a sprite may have its drawing.
            if (shelf.name == "maps" || extension == ".svg") return;
            return warn(file, fmt::format("is not read, since it is not a {} file", shelf.extensions[0]));
        }
        require(file, fs::file_type::regular);
        if (shelf.holdsMedia) return readMedia(file, fmt::format("{}/{}", shelf.name, lowerCase(file.filename())));

        const std::string name = canonicalName(pathText(file.stem()));
        if (name.empty() || name.size() > 32 || name.find_first_not_of(nameLetters) != std::string::npos) {
            refuseFile(file, "a name is 1 to 32 of a-z, 0-9 and _");
        }
        add(file, fmt::format("{}/{}{}", shelf.name, name, extension),
            shelf.name == "scripts" ? readTextFile(file, maxScriptBytes) : readFile(file, maxModBytes));
    }

    /// A file that is at fault is kept all the same, so that the rules which name it are not blamed too.
    void readMedia(const fs::path& file, const std::string& path) {
        std::error_code ignored;
        std::optional<std::string> fault = faultInMediaEntry(path, file_size(file, ignored));
        const std::string bytes = fault ? "" : readFile(file, maxMediaFileBytes);
        add(file, path, bytes);
        if (!fault) fault = faultInMedia(path, Bytes(bytes.begin(), bytes.end()));
        if (fault) refuseFile(file, *fault);
    }

    void add(const fs::path& file, std::string path, std::string bytes) {
        if (mod_.file(path) != nullptr) refuseFile(file, "another file has the same name, in other letters");
        bytes_ += bytes.size();
        mod_.files.push_back({std::move(path), std::move(bytes)});
        if (!isFull()) return;
        refuseFile(file, fmt::format("past a mod's limit of {} files or {} bytes", maxModFiles, maxModBytes));
    }

    void warn(const fs::path& file, std::string_view doubt) {
        findings_.warnings.push_back(withoutControls(fmt::format("{}: {}", pathText(file), doubt)));
    }

    static constexpr std::string_view nameLetters = "abcdefghijklmnopqrstuvwxyz0123456789_";

    ModFindings& findings_;
    Mod mod_;
    std::size_t bytes_ = 0;
};

} // namespace

fs::path findMod(const std::string& folderOrName) {
    std::error_code ignored;
    fs::path typed = folderOrName;
    const bool isName = !typed.has_parent_path();
    if (is_directory(typed, ignored) && (!isName || exists(typed / "mod.toml", ignored))) {
        return typed.has_filename() ? typed : typed.parent_path();
    }
    if (!isName) refuseFile(typed, "there is no such folder");
    std::vector<std::string> known;
    for (const fs::path& home : {userDataFolder() / "mods", assetFolder() / "mods"}) {
        for (const fs::path& folder : is_directory(home, ignored) ? entriesOf(home) : std::vector<fs::path>()) {
            if (!is_directory(folder, ignored)) continue;
            known.push_back(canonicalName(pathText(folder.filename())));
            if (known.back() == canonicalName(folderOrName)) return folder;
        }
    }
    if (is_directory(typed, ignored)) return typed;
    throw BadInput(fmt::format("there is no folder or mod called {}; the mods are: {}", excerpt(folderOrName),
                               fmt::join(known, ", ")));
}

Mod loadMod(const fs::path& folder) {
    ModFindings findings;
    Mod mod = loadMod(folder, findings);
    if (!findings.errors.empty()) throw BadInput(findings.errors.front());
    return mod;
}

Mod loadMod(const fs::path& folder, ModFindings& findings) { return ModReader(findings).read(folder); }

std::string stampOfMod(const fs::path& folder) {
    std::string stamp;
    std::error_code ignored;
    for (const fs::path& shelf : entriesOf(folder)) {
        const std::string name = lowerCase(shelf.filename());
        if (name == "maps" || std::ranges::count(shelves, name, &Shelf::name) == 0) continue;
        for (const fs::path& file : entriesOf(shelf)) {
            const auto time = last_write_time(file, ignored).time_since_epoch().count();
            stamp += fmt::format("{} {} {}\n", pathText(file), file_size(file, ignored), time);
        }
    }
    return stamp;
}

} // namespace stockade
