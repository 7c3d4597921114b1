#include "tests/support/test_files.hpp"

#include "shared/os/files.hpp"

#include <cerrno>
#include <cstdlib>

namespace stockade {

std::filesystem::path fixture(std::string_view name) { return std::filesystem::path(STOCKADE_FIXTURES) / name; }

ScratchFolder::ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "stockade-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
    path_ = name;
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
