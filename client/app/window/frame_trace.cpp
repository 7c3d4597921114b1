#include "client/app/window/frame_trace.hpp"

#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>

namespace stockade {

FrameTrace::FrameTrace(const std::filesystem::path& file) : file_(file) {
    if (!file_) throw BadInput(fmt::format("--trace: cannot write {}: {}", pathText(file), std::strerror(errno)));
}

void FrameTrace::add(const TracedFrame& frame) {
    nlohmann::json line{
        {"frame", ++count_}, {"ms", frame.seconds * 1000}, {"screen", frame.screen}, {"pressed", frame.pressed}};
    if (const Scene* scene = frame.scene) {
        line["tick"] = countOf(scene->now);
        line["units"] = scene->units.size();
        line["players"] = nlohmann::json::array();
        for (const UnitSighting& unit : scene->units) {
            if (scene->rules[unit.kind].role != Role::Player) continue;
            const nlohmann::json drawn{{"x", unit.position.x}, {"y", unit.position.y}, {"facing", unit.facing}};
            if (scene->own != nullptr && unit.player == scene->own->id) {
                line.update(drawn);
            } else {
                line["players"].push_back(drawn);
            }
        }
        const auto self = std::ranges::find_if(
            scene->roster, [&](const RosterEntry& player) { return scene->own && player.id == scene->own->id; });
        if (self != scene->roster.end()) {
            line["damage"] = self->tally.damage;
            line["built"] = self->tally.built;
        }
    }
    file_ << line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n' << std::flush;
}

} // namespace stockade
