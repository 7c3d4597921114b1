#pragma once

#include "client/profile/campaign/daily_seed.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/dialog.hpp"

// What the pages of the campaign, the seed of the day and the summary have in common.
namespace stockade::ui {

[[nodiscard]] PlayRequest requestFor(const CampaignStage& stage, Difficulty difficulty, int allies);
[[nodiscard]] PlayRequest requestFor(const DailySeed& daily);
/// Makes the request for the same company as the present match: if that is hosted, the guests come along.
[[nodiscard]] PlayRequest withPresentCompany(PlayRequest request, const MenuContext& context);
/// Buttons to continue the challenge if a solo match of it is saved, to begin it, and to host it. They refer to
/// `context` and `pages`.
[[nodiscard]] std::vector<Answer> waysToPlay(MenuContext& context, PageStack& pages, const PlayRequest& request,
                                             const std::string& title);

[[nodiscard]] DailySeed todaysSeed(const MenuContext& context);

/// Those of the names that are installed, in the names' order.
[[nodiscard]] std::vector<Mutator> mutatorsNamed(const MenuContext& context, std::span<const std::string> names);
/// Such as "Swift, Teeming".
[[nodiscard]] std::string titlesOf(std::span<const Mutator> mutators);
/// The product of their factors, such as "×1.5".
[[nodiscard]] std::string scoreFactorOf(std::span<const Mutator> mutators);

/// A tinted strip with an icon, a heading and a line under it.
void drawNote(Canvas& canvas, Box box, std::string_view icon, std::string_view heading, std::string_view text);
void drawMutatorNote(Canvas& canvas, Box box, const Mutator& mutator);

} // namespace stockade::ui
