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

Autosave::Autosave(const HostEnvironment& env, GuestList& guestList, Storage& storage, MatchSettings settings)
    : env_(env), guestList_(guestList), storage_(storage), settings_(std::move(settings)),
      savedTick_(guestList.hosted().match.now()), saveDue_(env.now() + saveInterval),
      phase_(guestList.hosted().match.standing().phase) {
    pruneOldSaves();
}

void Autosave::update() {
    const Phase phase = guestList_.hosted().match.standing().phase;
    if (std::exchange(phase_, phase) == Phase::Night && phase != Phase::Night) saveDue_ = env_.now();
    // On a slow disk, saves must not queue up behind each other.
    if (env_.now() >= saveDue_ && savesUnderWay_ == 0 && unsaved()) save();
}

bool Autosave::unsaved() const { return savedTick_ != guestList_.hosted().match.now(); }

void Autosave::save(Storage::Then then) {
    const Tick tick = guestList_.hosted().match.now();
    savedTick_ = tick;
    saveDue_ = env_.now() + saveInterval;
    ++savesUnderWay_;
    Save save = guestList_.hosted().save();
    save.settings = settings_;
    postWithGains([save = std::move(save), date = env_.date()](
                      Store& store, std::span<const PlayerRecord> gains) { store.saveMatch(save, gains, date); },
                  [this, tick, then = std::move(then)](const Storage::Failure& failure) {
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
    storage_.post("the old match", [](Store& store) { store.shelveMatch(); });
    pruneOldSaves();
}

void Autosave::pruneOldSaves() {
    const int megabytes = env_.settings.oldSavesMegabytes;
    storage_.post("the list of old saves", [&log = env_.log, megabytes](Store& store) {
        for (const SaveHeading& save : store.pruneOldSaves(std::int64_t{megabytes} * 1'000'000)) {
            log.warn("old save deleted", {{"id", save.id}, {"map", save.map}, {"old_saves_mb", megabytes}});
        }
    });
}

Storage::Failure Autosave::close() {
    Storage::Failure last;
    storage_.finish();
    if (unsaved()) save([&last](const Storage::Failure& failure) { last = failure; });
    storage_.finish();
    return last;
}

void Autosave::postWithGains(std::function<void(Store&, std::span<const PlayerRecord>)> job, Storage::Then then) {
    addTo(owed_, guestList_.hosted().seats.takeGains());
    const auto gains = std::make_shared<std::vector<PlayerRecord>>();
    for (auto& [identity, gain] : std::exchange(owed_, {})) gains->push_back(std::move(gain));
    storage_.post(
        "the match", [gains, job = std::move(job)](Store& store) { job(store, *gains); },
        [this, gains, then = std::move(then)](const Storage::Failure& failure) {
            if (failure) addTo(owed_, *gains);
            env_.saveEnded(failure);
            if (then) then(failure);
        });
}

} // namespace stockade
