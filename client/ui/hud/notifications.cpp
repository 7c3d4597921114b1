#include "client/ui/hud/notifications.hpp"

#include "client/ui/widgets/theme.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr std::size_t maxNotifications = 40;
constexpr std::size_t rewardsShown = 2;
constexpr float lineSeconds = 9;
constexpr float bannerSeconds = 4;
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

} // namespace

void Notifications::addLine(Line line) {
    if (!lines_.empty() && line.speaker == PlayerId::None && lines_.back().text == line.text) lines_.pop_back();
    pushBounded(lines_, std::move(line));
}

void Notifications::addBeacon(Beacon beacon) {
    std::erase_if(beacons_, [&](const Beacon& old) {
        return old.pinger == beacon.pinger && within(old.place, beacon.place, 160);
    });
    pushBounded(beacons_, beacon);
}

std::optional<InterfaceSound> Notifications::announce(const Announcement& announcement) {
    using Topic = Announcement::Topic;
    const Topic topic = announcement.topic;
    if (topic == Topic::Refusal) {
        refusal_ = Line{announcement.text, cream};
        return InterfaceSound::Refuse;
    }
    const bool danger = topic == Topic::Surge || topic == Topic::Boss || topic == Topic::Alarm || topic == Topic::Loss;
    const Colour colour = danger || topic == Topic::Downed ? blood.mixed(cream, 0.4F)
                          : topic == Topic::Dusk           ? frost.mixed(white, 0.4F)
                                                           : gold.mixed(cream, 0.4F);
    if (announcement.place && danger) addBeacon({*announcement.place});
    const bool major = topic == Topic::Dusk || topic == Topic::Dawn || topic == Topic::Boss;
    addLine({.text = announcement.text, .colour = colour, .major = major});
    if (major) pushBounded(banners_, {announcement.text, colour});
    if (topic == Topic::Alarm || topic == Topic::Boss) return InterfaceSound::Alarm;
    return std::nullopt;
}

void Notifications::addChat(const ChatLine& line) {
    addLine(line.name.empty() ? Line{line.text, gold} : Line{line.name + ": " + line.text, white, line.from});
}

void Notifications::ping(PlayerId player, Vec2 place) { addBeacon({place, player}); }

void Notifications::notify(std::string text) { addLine({std::move(text), cream}); }

void Notifications::reward(Look look, std::string heading, std::string text) {
    pushBounded(rewards_, {std::move(look), std::move(heading), std::move(text)});
}

void Notifications::advance(float seconds) {
    for (Line& line : lines_) line.age += seconds;
    ageFirst(banners_, 1, seconds, bannerSeconds);
    ageFirst(beacons_, beacons_.size(), seconds, Beacon::lifetime);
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
        if (line->age >= limit || (line->major && !withMajor)) continue;
        const float opacity = std::min(1.0F, limit - line->age);
        const Colour colour =
            line->speaker == PlayerId::None ? line->colour : canvas.playerColour(line->speaker).mixed(white, 0.55F);
        const TextStyle style = lightText.in(colour.faded(opacity));
        const float needed = paragraphHeight(canvas, line->text, widthOf(space), style);
        // The newest line is cut short rather than left out.
        if (needed > heightOf(space) && line != lines_.rbegin()) return;
        const float height = std::min(needed, heightOf(space));
        Box strip = cutBottom(space, height, 2);
        float width = 0;
        for (const std::string_view part : wrap(canvas, line->text, widthOf(strip), style))
            width = std::max(width, canvas.width(part, style));
        fillBox(canvas, inset(boxAt(strip.min, {width, height}), -4, 0), 4, bark.faded(0.6F * opacity));
        paragraph(canvas, line->text, strip, style);
        --most;
    }
}

void Notifications::drawLines(Canvas& canvas, bool withMajor) const {
    drawLinesYoungerThan(canvas, chatArea(canvas), lineSeconds, 5, withMajor);
}

void Notifications::drawHistory(Canvas& canvas, Box space) const {
    drawLinesYoungerThan(canvas, inset(space, 4, 0), 1e9F, maxNotifications, true);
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
    Box space =
        boxAt({column.centre().x - width / 2, std::max(165.0F, heightOf(canvas.bounds()) * 0.24F)}, {width, height});
    fillBox(canvas, space, 20, {bark.faded(0.6F * opacity), 30});
    paragraph(canvas, banner.text, space, style, Align::Centre);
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
        canvas.sprite(reward.look.sprite, emblem.grown(-4), Colour::of(reward.look.tint).faded(opacity));
        label(canvas, reward.heading, cutTop(card, 17), {12, oldParchment.faded(opacity)});
        label(canvas, reward.text, card, {16, gold.faded(opacity), Face::Title});
    }
}

} // namespace stockade::ui
