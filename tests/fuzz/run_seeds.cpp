// Stands in for libFuzzer in ordinary builds: runs a fuzz target once on each file of a folder.
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"

#include <cstdint>
#include <cstdio>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int count, char** arguments) {
    if (count != 2) return 2;
    int seeds = 0;
    for (const auto& entry : std::filesystem::directory_iterator(arguments[1])) {
        std::puts(stockade::pathText(entry.path()).c_str());
        std::fflush(stdout);
        const std::string bytes = stockade::readFile(entry.path(), std::size_t{1} << 24U);
        LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
        ++seeds;
    }
    return seeds > 0 ? 0 : 1;
}
