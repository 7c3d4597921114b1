#include "client/app/frame_trace.hpp"

#include "shared/world/bad_input.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>

namespace stockade {

FrameTrace::FrameTrace(const std::filesystem::path& file) : file_(file) {
    if (!file_) throw BadInput(fmt::format("--trace: cannot write {}: {}", file.string(), std::strerror(errno)));
}

void FrameTrace::add(const TracedFrame& frame) {
    nlohmann::json line{
        {"frame", ++count_}, {"ms", frame.seconds * 1000}, {"screen", frame.screen}, {"pressed", frame.pressed}};
    if (const Scene* scene = frame.scene) {
        line["tick"] = countOf(scene->now);
        line["units"] = scene->units.size();
        const auto self = std::ranges::find_if(
            scene->roster, [&](const RosterEntry& player) { return scene->own && player.id == scene->own->id; });
        if (self != scene->roster.end()) {
            line["x"] = scene->own->motion.position.x;
            line["y"] = scene->own->motion.position.y;
            line["damage"] = self->tally.damage;
            line["built"] = self->tally.built;
        }
    }
    file_ << line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n' << std::flush;
}

} // namespace stockade
