#include "tests/support/test_files.hpp"

#include "shared/os/files.hpp"

#include <random>

namespace stockade {

std::filesystem::path fixture(std::string_view name) { return std::filesystem::path(STOCKADE_FIXTURES) / name; }

ScratchFolder::ScratchFolder() {
    std::random_device chance;
    do {
        path_ = std::filesystem::temp_directory_path() / ("stockade-" + std::to_string(chance()));
    } while (!create_directory(path_));
    permissions(path_, std::filesystem::perms::owner_all);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
    writeFile(path_ / name, bytes);
    return path_ / name;
}

} // namespace stockade
