#include "shared/os/folders.hpp"

#include "shared/os/paths.hpp"
#include "shared/os/per_system.hpp"
#include "shared/os/system_error.hpp"

#include <uv.h>

#include <array>

namespace stockade {

std::filesystem::path programFolder() {
    std::array<char, 4096> program{};
    std::size_t length = program.size();
    if (const std::error_code error = libuvError(uv_exepath(program.data(), &length))) {
        throw std::system_error(error, "cannot find the program's own folder");
    }
    return std::filesystem::path(program.data()).parent_path();
}

void makePrivateFolder(const std::filesystem::path& folder) {
    std::filesystem::path above;
    for (const std::filesystem::path& part : folder) {
        above /= part;
        if (!above.has_relative_path() || is_directory(above)) continue;
        const std::error_code error = makeOwnersFolder(above);
        // Another process may have made it meanwhile.
        if (error && !is_directory(above)) throw std::system_error(error, "cannot make the folder " + pathText(above));
    }
}

std::filesystem::path expandHome(const std::filesystem::path& typed) {
    if (typed.empty() || *typed.begin() != "~") return typed;
    return homeFolder().concat(typed.native().substr(1));
}

} // namespace stockade
