#include "client/app/match/mod_media.hpp"

#include "client/audio/mod_sounds.hpp"
#include "shared/protocol/media/match_media.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade {
namespace {

constexpr std::size_t maxFaultsTold = 3;

} // namespace

std::vector<std::string> ModMedia::follow(const std::shared_ptr<const MatchMedia>& media) {
    if (media == media_) return {};
    media_ = media;
    const bool drawable = art_.setMods(media.get());
    const auto sounds = media ? std::make_shared<const ModSounds>(*media) : nullptr;
    audio_.setMods(sounds);
    if (!media) return {};

    std::vector<std::string> faults = media->faults();
    faults.insert(faults.end(), sounds->faults().begin(), sounds->faults().end());
    std::vector<std::string> notices;
    for (std::size_t row = 0; row < std::min(faults.size(), maxFaultsTold); ++row)
        notices.push_back(fmt::format("A mod's file is refused. {}.", faults[row]));
    if (faults.size() > maxFaultsTold) notices.push_back(fmt::format("In all, {} files are refused.", faults.size()));
    if (!drawable) notices.emplace_back("The graphics card has no room for the mods' pictures.");
    return notices;
}

} // namespace stockade
