#include "client/ui/play/journal_notifier.hpp"

namespace stockade::ui {

void Diarist::observe(MatchView& view, Feedback& feedback) {
    if (view.scene->own == nullptr) return;
    const JournalNews news = chronicler_.observe(*view.scene);
    for (const Kind* kind : news.creaturesMet) view.news.reward(kind->look, "New in the bestiary", kind->title);
    for (const Quest* quest : news.questsDone) view.news.reward({"icon.star"}, "Quest done", quest->title);
    if (!news.questsDone.empty()) feedback.sound = InterfaceSound::Reward;

    const std::vector<MapPlayed>& maps = progress_.maps;
    if (news.nightCleared || maps.empty() || maps.front().name != view.mapName || maps.front().chart != view.chart) {
        progress_.rememberMap({view.mapName, chronicler_.nightsCleared(), view.chart});
    }
}

} // namespace stockade::ui
