#include "server/cli/generate_map.hpp"

#include "server/content/map_export.hpp"
#include "server/content/rules_file.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace stockade {

int writeGeneratedMap(const GenerateMapOptions& options) {
    const std::string file = pathText(options.file.value_or(""));
    if (!canonicalName(file).ends_with(".tmx")) throw BadInput(fmt::format("{}: the name must end in .tmx", file));
    if (!options.seed) throw BadInput("generate-map needs --seed N, which may be any whole number from 0");
    const std::optional land = options.land ? std::optional(mapgen::landNamed(*options.land)) : std::nullopt;

    const Level level = mapgen::generateMap({*options.seed, land, options.side});
    writeFile(*options.file, exportTmx(level, loadRules()->rules));
    if (options.json) {
        using Json = nlohmann::ordered_json;
        const Json report{{"file", file},          {"name", level.name},    {"land", level.land},
                          {"seed", *options.seed}, {"width", options.side}, {"height", options.side}};
        fmt::print("{}\n", report.dump(-1, ' ', false, Json::error_handler_t::replace));
    } else {
        fmt::print("{0}: {1}, {2}x{2} tiles, from seed {3}\n", file, level.name, options.side, *options.seed);
    }
    return 0;
}

} // namespace stockade
