#include "server/host/saving/autosave.hpp"

#include <utility>

namespace stockade {
namespace {

void addTo(std::map<std::string, PlayerRecord>& totals, std::span<const PlayerRecord> gains) {
    for (const PlayerRecord& gain : gains) {
        PlayerRecord& total = totals[gain.identity];
        total = {.identity = gain.identity,
                 .name = gain.name,
                 .matches = total.matches + gain.matches,
                 .wins = total.wins + gain.wins,
                 .bestNight = std::max(total.bestNight, gain.bestNight),
                 .score = total.score + gain.score,
                 .kills = total.kills + gain.kills,
                 .deaths = total.deaths + gain.deaths};
    }
}

} // namespace

Autosave::Autosave(const HostEnvironment& env, Lobby& lobby, Store store)
    : env_(env), lobby_(lobby), bans_(store.bans()), savedTick_(lobby.hosted().match.now()),
      saveDue_(env.now() + saveInterval), phase_(lobby.hosted().match.standing().phase), storage_(std::move(store)) {}

void Autosave::follow() {
    storage_.collect();
    const Phase phase = lobby_.hosted().match.standing().phase;
    if (std::exchange(phase_, phase) == Phase::Night && phase != Phase::Night) saveDue_ = env_.now();
    // On a slow disk, saves must not queue up behind each other.
    if (env_.now() >= saveDue_ && savesUnderWay_ == 0 && unsaved()) save();
}

bool Autosave::unsaved() const { return savedTick_ != lobby_.hosted().match.now(); }

void Autosave::save(StorageThread::Then then) {
    const Tick tick = lobby_.hosted().match.now();
    savedTick_ = tick;
    saveDue_ = env_.now() + saveInterval;
    ++savesUnderWay_;
    postWithGains([save = lobby_.hosted().save(), date = env_.date()](
                      Store& store, std::span<const PlayerRecord> gains) { store.saveMatch(save, gains, date); },
                  [this, tick, then = std::move(then)](const StorageThread::Failure& failure) {
                      --savesUnderWay_;
                      if (failure) savedTick_.reset();
                      if (!failure) env_.log.info("saved", {{"tick", countOf(tick)}});
                      if (then) then(failure);
                  });
}

void Autosave::finishMatch() {
    postWithGains([](Store& store, std::span<const PlayerRecord> gains) { store.finishMatch(gains); }, {});
    savedTick_.reset();
}

void Autosave::shelveMatch() {
    if (unsaved()) save();
    post("the old match", [](Store& store) { store.shelveMatch(); });
}

void Autosave::close() {
    storage_.finish();
    if (unsaved()) save();
    storage_.finish();
}

void Autosave::ban(const Ban& ban, StorageThread::Then then) {
    env_.log.info("banned", fieldsOf(ban));
    bans_.add(ban);
    lobby_.enforce(ban);
    post("a ban", [ban, date = env_.date()](Store& store) { store.addBan(ban, date); }, std::move(then));
}

void Autosave::unban(const std::string& target, StorageThread::Then then) {
    env_.log.info("unbanned", {{"target", target}});
    bans_.remove(target);
    post("the end of a ban", [target](Store& store) { store.removeBan(target); }, std::move(then));
}

void Autosave::post(std::string_view what, StorageThread::Job job, StorageThread::Then then) {
    storage_.post(std::move(job), [this, what, then = std::move(then)](const StorageThread::Failure& failure) {
        if (failure) env_.log.error("storage failed", {{"what", what}, {"cause", *failure}});
        if (then) then(failure);
    });
}

void Autosave::postWithGains(std::function<void(Store&, std::span<const PlayerRecord>)> job, StorageThread::Then then) {
    addTo(owed_, lobby_.hosted().seats.takeGains());
    const auto gains = std::make_shared<std::vector<PlayerRecord>>();
    for (auto& [identity, gain] : std::exchange(owed_, {})) gains->push_back(std::move(gain));
    post(
        "the match", [gains, job = std::move(job)](Store& store) { job(store, *gains); },
        [this, gains, then = std::move(then)](const StorageThread::Failure& failure) {
            if (failure) addTo(owed_, *gains);
            if (then) then(failure);
        });
}

} // namespace stockade
