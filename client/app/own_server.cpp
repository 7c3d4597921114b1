#include "client/app/own_server.hpp"

#include "shared/os/files.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

namespace stockade {
namespace {

constexpr std::size_t mostLogBytes = 256 << 20;

int slotFor(const ui::PlayWish& wish, const PlayerProgress& progress) {
    if (!progress.unfinished) return 0;
    return wish.resume ? progress.unfinished->slot : 1 - progress.unfinished->slot;
}

std::vector<std::string> flagsFor(const ui::PlayWish& wish, const Profile& profile, int slot, const std::string& host) {
    std::vector<std::string> flags{"--attached"};
    const auto add = [&flags](std::string_view name, const auto& value) {
        flags.push_back(fmt::format("--{}={}", name, value));
    };
    const Preferences& preferences = profile.preferences;
    add("data-dir", (profile.ownFolder() / (wish.hosting ? "hosted" : fmt::format("solo-{}", slot))).string());
    add("name", fmt::format("{}'s village", host));
    add("port", wish.hosting ? preferences.hostPort : 0);
    if (!wish.hosting || preferences.hostLocally) add("bind", toString(IpAddress::Loopback));
    if (!wish.resume) flags.emplace_back("--fresh");
    const MatchOptions& choice = wish.choice;
    // Between friends it is there to be learnt from, but between rivals it would show where they hide.
    if (!wish.hosting || choice.mode != Mode::Versus) flags.emplace_back("--allow-overlay");
    if (!choice.map.empty()) add("map", choice.map);
    if (choice.mode) add("mode", nameOf(*choice.mode));
    add("difficulty", nameOf(choice.difficulty));
    add("allies", choice.allies);
    if (choice.startNight > 1) add("start-night", choice.startNight);
    if (!wish.rules.empty()) add("rules", wish.rules.string());
    if (wish.seed) add("seed", *wish.seed);
    return flags;
}

} // namespace

OwnServer::OwnServer(const ui::PlayWish& wish, const Profile& profile, const std::string& host)
    : slot_(slotFor(wish, profile.progress)), log_(profile.ownFolder() / "server.log"),
      process_(flagsFor(wish, profile, slot_, host), wish.password, log_) {}

std::optional<ServerAddress> OwnServer::address() {
    if (const std::optional<int> status = process_.exitStatus()) {
        constexpr std::string_view prefix = "stockade-server: ";
        const std::string log = readFile(log_, mostLogBytes);
        const std::size_t last = log.rfind(prefix);
        std::string why = last == std::string::npos
                              ? fmt::format("the server has stopped; its log is {}", log_.string())
                              : log.substr(last + prefix.size());
        if (why.ends_with('\n')) why.pop_back();
        if (status == 2) throw BadInput(why);
        throw std::runtime_error(why);
    }
    const std::string& output = process_.output();
    if (!output.ends_with('\n')) return std::nullopt;
    ServerAddress address{.host = toString(IpAddress::Loopback)};
    std::string ready;
    std::istringstream(output) >> ready >> address.port >> address.fingerprint;
    return address;
}

void OwnServer::setPaused(bool paused) {
    if (std::exchange(paused_, paused) != paused) process_.tell(paused ? "pause" : "resume");
}

void OwnServer::startNextMatch() { process_.tell("map"); }

} // namespace stockade
