// The input is a map, and after each zero byte another file. Those are named "1", "2" and so on,
// and "2" is also tried as the Tiled project.
#include "server/content/rules_file.hpp"
#include "server/content/tiled/tiled_map.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <sstream>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    std::map<std::string, std::string> files;
    for (std::string_view rest(reinterpret_cast<const char*>(data), size); !rest.empty();) {
        const std::string_view file = rest.substr(0, rest.find('\0'));
        files.emplace(std::to_string(files.size()), file);
        rest.remove_prefix(std::min(file.size() + 1, rest.size()));
    }
    const auto source = [&](const std::filesystem::path& path) {
        const auto found = files.find(path.filename().string());
        if (found == files.end()) throw BadInput("no such file");
        return std::make_unique<std::istringstream>(found->second);
    };

    // Small limits keep each run short, and bring the refusals within reach.
    constexpr tiled::Limits limits{.side = 64, .cells = 16384, .covered = 65536, .objects = 64, .files = 8};
    static const auto book = loadRules();
    try {
        const Level level = tiled::readMap({"0", source, "2"}, book->rules, limits).level;
        const int side = std::max(level.ground.width(), level.ground.height());
        if (level.ground.area() == 0 || side > limits.side || level.objects.size() > limits.objects) std::abort();
        for (const LevelObject& object : level.objects) {
            const bool sound = std::isfinite(length(object.position)) && object.health.value_or(1) > 0 &&
                               object.facing.value_or(0) >= 0 && object.facing.value_or(0) < 360;
            if (!sound || object.kind.empty()) std::abort();
        }
    } catch (const BadInput& refusal) {
        if (*refusal.what() == '\0') std::abort();
    }
    return 0;
}
