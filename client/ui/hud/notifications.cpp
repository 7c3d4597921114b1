#include "client/ui/hud/notifications.hpp"

#include "client/ui/hud/errand_plate.hpp"
#include "client/ui/widgets/sprite_names.hpp"
#include "client/ui/widgets/theme.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr std::size_t maxNotifications = 40;
constexpr std::size_t rewardsShown = 2;
constexpr float lineSeconds = 9;
constexpr float bannerSeconds = 4;
constexpr float alertSeconds = 7;
constexpr std::size_t maxAlerts = 4;
constexpr float historySeconds = 1e9F;
constexpr float refusalSeconds = 2;
constexpr float rewardSeconds = 5;
/// The room kept clear on each side of the screen's middle, for the player and their prompts.
constexpr float playersRoom = 130;

/// Fades in quickly, and out slowly.
float opacityAt(float age, float lifetime) { return std::clamp(std::min(age * 6, (lifetime - age) * 2), 0.0F, 1.0F); }

template <class Item>
void pushBounded(std::deque<Item>& items, Item item) {
    items.push_back(std::move(item));
    if (items.size() > maxNotifications) items.pop_front();
}

/// Ages the first `count` items, and drops those that have had their time.
template <class Item>
void ageFirst(std::deque<Item>& items, std::size_t count, float seconds, float lifetime) {
    for (std::size_t item = 0; item < std::min(count, items.size()); ++item) items[item].age += seconds;
    std::erase_if(items, [lifetime](const Item& item) { return item.age > lifetime; });
}

/// How one topic of announcement is shown.
struct Treatment {
    Colour colour = gold.mixed(cream, 0.4F);
    std::string_view beacon; ///< The icon that marks its place, if that is marked.
    bool banner = false;
    std::string_view heading; ///< Of its alert, if it has one.
    std::string_view icon;
    bool atOnce = false; ///< Its alert goes before those that wait, since it would be stale after them.
};

Treatment treatmentOf(Announcement::Topic topic) {
    using Topic = Announcement::Topic;
    constexpr Colour danger = blood.mixed(cream, 0.4F);
    switch (topic) {
    case Topic::Dusk: return {.colour = frost.mixed(white, 0.4F), .banner = true};
    case Topic::Dawn: return {.banner = true};
    case Topic::Boss: return {.colour = danger, .beacon = "icon.sword", .banner = true};
    case Topic::Alarm:
    case Topic::Seized:
    case Topic::Surge:
    case Topic::Loss: return {.colour = danger, .beacon = "icon.sword"};
    case Topic::Downed:
    case Topic::ErrandLost: return {.colour = danger};
    case Topic::Scout:
        return {.colour = scoutColour, .beacon = "icon.eye", .heading = "Hunt it down!", .icon = "icon.eye"};
    case Topic::Learned: return {.colour = scoutColour, .heading = "Word reaches the horde", .icon = "icon.eye"};
    case Topic::Errand: return {.colour = errandColour};
    case Topic::ErrandWon: return {.colour = errandColour, .heading = "Well done!", .icon = "icon.star"};
    case Topic::Outwitted: return {.heading = "Outwitted!", .icon = "icon.outwitted", .atOnce = true};
    default: return {};
    }
}

/// Where banners and alerts begin: under the forecast.
float bannerTop(const Canvas& canvas) { return std::max(178.0F, heightOf(canvas.bounds()) * 0.24F); }

} // namespace

void Notifications::addLine(Line line) {
    if (!lines_.empty() && line.speaker == PlayerId::None && lines_.back().text == line.text) lines_.pop_back();
    pushBounded(lines_, std::move(line));
}

void Notifications::addToRun(Line line) {
    const auto run = std::ranges::find_if(lines_, [&](const Line& old) {
        return old.age < lineSeconds && old.speaker == PlayerId::None && old.text == line.text;
    });
    if (run != lines_.end()) {
        line.times = std::min(run->times + 1, maxCount);
        lines_.erase(run);
    }
    pushBounded(lines_, std::move(line));
}

void Notifications::addBeacon(Beacon beacon) {
    std::erase_if(beacons_, [&](const Beacon& old) {
        return old.pinger == beacon.pinger && within(old.place, beacon.place, 160);
    });
    pushBounded(beacons_, beacon);
}

std::optional<InterfaceSound> Notifications::announce(const Announcement& announcement) {
    if (announcement.topic == Announcement::Topic::Refusal) {
        refusal_ = Line{announcement.text, cream};
        return soundOf(announcement.topic);
    }
    if (announcement.topic == Announcement::Topic::Demolished) {
        addToRun({announcement.text, silver});
        return std::nullopt;
    }
    const Treatment shown = treatmentOf(announcement.topic);
    const bool alert = !shown.heading.empty() && (shown.atOnce || alerts_.size() < maxAlerts);
    if (announcement.place && !shown.beacon.empty()) {
        Beacon beacon{.place = *announcement.place, .icon = shown.beacon};
        if (alert) beacon.lifetime = 2 * alertSeconds; // To be there still when the alert has been read.
        addBeacon(beacon);
    }
    addLine({.text = announcement.text, .colour = shown.colour, .major = shown.banner, .alert = alert});
    if (shown.banner) pushBounded(banners_, {announcement.text, shown.colour});
    if (alert) {
        alerts_.insert(shown.atOnce ? alerts_.begin() : alerts_.end(),
                       {shown.icon, shown.heading, announcement.text, shown.colour});
    }
    if (alerts_.size() > maxAlerts) alerts_.pop_back();
    return soundOf(announcement.topic);
}

void Notifications::addChat(const ChatLine& line) {
    addLine(line.name.empty() ? Line{line.text, gold} : Line{line.name + ": " + line.text, white, line.from});
}

void Notifications::ping(PlayerId player, Vec2 place) { addBeacon({place, player}); }

void Notifications::notify(std::string text) { addLine({std::move(text), cream}); }

void Notifications::reward(Look look, std::string heading, std::string text, std::string kind) {
    pushBounded(rewards_, {std::move(look), std::move(heading), std::move(text), std::move(kind)});
}

void Notifications::advance(float seconds, bool hidden) {
    // An alert with others waiting behind it goes sooner.
    if (!hidden && banners_.empty()) ageFirst(alerts_, 1, alerts_.size() > 1 ? seconds * 1.6F : seconds, alertSeconds);
    for (Line& line : lines_) line.age += seconds;
    ageFirst(banners_, 1, seconds, bannerSeconds);
    for (Beacon& beacon : beacons_) beacon.age += seconds;
    std::erase_if(beacons_, [](const Beacon& beacon) { return beacon.age > beacon.lifetime; });
    ageFirst(rewards_, rewardsShown, seconds, rewardSeconds);
    if (refusal_) refusal_->age += seconds;
    if (refusal_ && refusal_->age > refusalSeconds) refusal_.reset();
}

Box Notifications::chatArea(const Canvas& canvas) {
    const Box screen = canvas.bounds();
    // It stays clear of the bars and hints at the bottom: beside them if there is room, or else above.
    const float beside = (widthOf(screen) - widestBar) / 2 - 12;
    const bool narrow = beside < 320;
    const float floor = screen.max.y - (narrow ? 165.0F : 12.0F);
    const float right = narrow ? screen.centre().x - playersRoom : beside;
    return {{12, std::max(floor - 260, 250.0F)}, {std::min(right, 420.0F), floor}};
}

void Notifications::drawLinesYoungerThan(Canvas& canvas, Box space, float limit, std::size_t most,
                                         bool withMajor) const {
    for (auto line = lines_.rbegin(); line != lines_.rend() && most > 0; ++line) {
        if (line->age >= limit || (line->major && !withMajor) || (line->alert && limit < historySeconds)) continue;
        const float opacity = std::min(1.0F, limit - line->age);
        const Colour colour =
            line->speaker == PlayerId::None ? line->colour : canvas.playerColour(line->speaker).mixed(white, 0.55F);
        const TextStyle style = lightText.in(colour.faded(opacity));
        const std::string text = line->times > 1 ? line->text + " ×" + std::to_string(line->times) : line->text;
        const float needed = paragraphHeight(canvas, text, widthOf(space), style);
        // The newest line is cut short rather than left out.
        if (needed > heightOf(space) && line != lines_.rbegin()) return;
        const float height = std::min(needed, heightOf(space));
        Box strip = cutBottom(space, height, 2);
        float width = 0;
        for (const std::string_view part : wrap(canvas, text, widthOf(strip), style))
            width = std::max(width, canvas.width(part, style));
        fillBox(canvas, inset(boxAt(strip.min, {width, height}), -4, 0), 4, bark.faded(0.6F * opacity));
        paragraph(canvas, text, strip, style);
        --most;
    }
}

void Notifications::drawLines(Canvas& canvas, bool withMajor) const {
    drawLinesYoungerThan(canvas, chatArea(canvas), lineSeconds, 5, withMajor);
}

void Notifications::drawHistory(Canvas& canvas, Box space) const {
    drawLinesYoungerThan(canvas, inset(space, 4, 0), historySeconds, maxNotifications, true);
}

void Notifications::drawRefusal(Canvas& canvas) const {
    if (!refusal_) return;
    drawTag(canvas, refusal_->text, canvas.bounds().centre() + Vec2{0, 90}, lightText.in(blood.mixed(cream, 0.5F)));
}

void Notifications::drawBanner(Canvas& canvas, Box column) const {
    if (banners_.empty()) return;
    const Line& banner = banners_.front();
    const float opacity = opacityAt(banner.age, bannerSeconds);
    TextStyle style{30, banner.colour.faded(opacity), Face::Title, true};
    if (canvas.width(banner.text, style) > widthOf(column)) style.size = 21;
    const float width = std::min(widthOf(column), canvas.width(banner.text, style) + 1);
    const float height = std::min(paragraphHeight(canvas, banner.text, width, style), 3 * style.lineHeight());
    Box space = boxAt({column.centre().x - width / 2, bannerTop(canvas)}, {width, height});
    fillBox(canvas, space, 20, {bark.faded(0.6F * opacity), 30});
    paragraph(canvas, banner.text, space, style, Align::Centre);
}

void Notifications::drawAlert(Canvas& canvas, Box column, float pulse) const {
    if (alerts_.empty() || !banners_.empty()) return;
    const Alert& alert = alerts_.front();
    const float opacity = opacityAt(alert.age, alertSeconds);
    const TextStyle style{15, cream.faded(opacity)};
    constexpr float margins = 76;
    const float width =
        std::min(widthOf(column), std::clamp(canvas.width(alert.text, style) + 1, 200.0F, 380.0F) + margins);
    const float height = std::min(paragraphHeight(canvas, alert.text, width - margins, style), 4 * style.lineHeight());
    Box card = boxAt({column.centre().x - width / 2, bannerTop(canvas)}, {width, height + 38});
    fillBox(canvas, card.grown(2), 10, {alert.colour.faded((0.6F + 0.4F * pulse) * opacity), 6});
    fillBox(canvas, card, 8, bark.faded(opacity));
    drawPlate(canvas, card, opacity);
    card = inset(card, 12, 7);
    canvas.sprite(alert.icon, Box::around(cutLeft(card, 42, 10).centre(), 20), white.faded(opacity));
    label(canvas, alert.heading, cutTop(card, 23), {18, alert.colour.faded(opacity), Face::Title});
    paragraph(canvas, alert.text, card, style);
}

void Notifications::drawRewards(Canvas& canvas, Box space) const {
    for (std::size_t index = 0; index < std::min(rewardsShown, rewards_.size()); ++index) {
        const Reward& reward = rewards_[index];
        const float opacity = opacityAt(reward.age, rewardSeconds);
        Box card = cutTop(space, 52, 6);
        drawPlate(canvas, card, opacity);
        card = card.grown(-7);
        const Box emblem = cutLeft(card, 38, 6);
        fillDisc(canvas, emblem.centre(), 20, paleOak.mixed(parchment, 0.6F).faded(opacity));
        canvas.sprite(spriteOfKind(canvas, reward.kind, reward.look), emblem.grown(-4),
                      Colour::of(reward.look.tint).faded(opacity));
        label(canvas, reward.heading, cutTop(card, 17), {12, oldParchment.faded(opacity)});
        label(canvas, reward.text, card, {16, gold.faded(opacity), Face::Title});
    }
}

} // namespace stockade::ui
