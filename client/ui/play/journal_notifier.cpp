#include "client/ui/play/journal_notifier.hpp"

namespace stockade::ui {

void JournalNotifier::observe(MatchView& view, Feedback& feedback) {
    if (view.scene->own == nullptr) return;
    const JournalUpdate update = journal_.observe(*view.scene);
    for (const Kind* kind : update.creaturesMet)
        view.notifications.reward(kind->look, "New in the bestiary", kind->title, kind->name);
    for (const Quest* quest : update.questsDone) view.notifications.reward({"icon.star"}, "Quest done", quest->title);
    if (!update.questsDone.empty()) feedback.sound = InterfaceSound::Reward;

    const std::vector<MapPlayed>& maps = progress_.maps;
    if (update.nightCleared || maps.empty() || maps.front().name != view.mapName ||
        maps.front().overview != view.overview) {
        progress_.rememberMap({view.mapName, journal_.nightsCleared(), view.overview});
    }
}

} // namespace stockade::ui
