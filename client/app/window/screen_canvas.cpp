#include "client/app/window/screen_canvas.hpp"

#include "client/render/sprites/palette.hpp"
#include "client/render/text/typesetter.hpp"
#include "client/ui/widgets/noise.hpp"
#include "client/ui/widgets/theme.hpp"

#include <algorithm>
#include <cassert>

namespace stockade {
namespace {

sf::Color converted(ui::Colour colour) { return {colour.red, colour.green, colour.blue, colour.alpha}; }

Typeface typefaceOf(ui::TextStyle style) {
    static_assert(rowOf(ui::Face::Bold) == rowOf(Typeface::Bold) && rowOf(ui::Face::Title) == rowOf(Typeface::Title));
    return static_cast<Typeface>(style.face);
}

void upload(sf::Texture& texture, const ui::Picture& picture) {
    static_assert(sizeof(ui::Colour) == 4);
    texture.create(picture.width, picture.height);
    texture.update(reinterpret_cast<const sf::Uint8*>(picture.pixels.data()));
    texture.setSmooth(true);
}

} // namespace

ScreenCanvas::ScreenCanvas(const Art& art) : art_(art), typesetter_(art.typesetter()) {
    upload(wood_, ui::grainPicture(ui::Grain::Wood));
    upload(paper_, ui::grainPicture(ui::Grain::Paper));
    wood_.setRepeated(true);
    paper_.setRepeated(true);
}

void ScreenCanvas::resize(Vec2 size, float scale) {
    size_ = size;
    scale_ = scale;
}

void ScreenCanvas::begin(sf::RenderTarget& target) {
    target_ = &target;
    typesetter_.makeRoom();
    target.setView(sf::View({0, 0, size_.x, size_.y}));
}

void ScreenCanvas::end() {
    use(nullptr);
    flush();
    target_ = nullptr;
    std::erase_if(pictures_, [](const auto& entry) { return entry.first.use_count() == 1; });
}

void ScreenCanvas::flush() {
    assert(target_ != nullptr);
    target_->draw(triangles_.data(), triangles_.size(), sf::Triangles, texture_);
    triangles_.clear();
}

void ScreenCanvas::use(const sf::Texture* texture) {
    if (texture != texture_) flush();
    texture_ = texture;
}

void ScreenCanvas::addRectangle(Box pixels, Box texels, ui::Colour colour) {
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
        const auto of = [corner](Box box) {
            return sf::Vector2f(corner % 2 == 0 ? box.min.x : box.max.x, corner < 2 ? box.min.y : box.max.y);
        };
        triangles_.emplace_back(of(pixels), converted(colour), of(texels));
    }
}

/// Antialiases without multisampling, by a rim that fades to transparent. The paint's blur widens that rim.
void ScreenCanvas::polygon(std::span<const Vec2> corners, ui::Paint paint) {
    if (target_ == nullptr || corners.size() < 3) return;
    use(paint.grain == ui::Grain::Wood ? &wood_ : paint.grain == ui::Grain::Paper ? &paper_ : nullptr);
    const std::size_t count = corners.size();
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
    float turning = 0;
    for (std::size_t at = 2; at < count; ++at) turning += cross(corners[at - 1] - corners[0], corners[at] - corners[0]);

    rim_.clear();
    for (std::size_t at = 0; at < count; ++at) {
        const Vec2 corner = corners[at];
        const Vec2 before = perpendicular(normalised(corner - corners[(at + count - 1) % count]));
        const Vec2 after = perpendicular(normalised(corners[(at + 1) % count] - corner));
        const Vec2 outward = (before + after) / std::max(1 + dot(before, after), 0.5F) * (turning > 0 ? -1.0F : 1.0F);
        const ui::Colour colour = paint.top.mixed(paint.bottom, (corner.y - top.y) / (bottom.y - top.y));
        for (const float out : {-0.5F, 0.5F + paint.blur * scale_}) {
            const Vec2 place = corner * scale_ + outward * out;
            rim_.emplace_back(sf::Vector2f(place.x, place.y), converted(out < 0 ? colour : colour.faded(0)),
                              sf::Vector2f(place.x, place.y) / scale_);
        }
    }
    for (std::size_t at = 0; at < rim_.size(); at += 2) {
        const std::size_t next = (at + 2) % rim_.size();
        for (const std::size_t vertex : {at, at + 1, next + 1, at, next + 1, next}) triangles_.push_back(rim_[vertex]);
        if (at == 0 || next == 0) continue;
        for (const std::size_t vertex : {std::size_t{0}, at, next}) triangles_.push_back(rim_[vertex]);
    }
}

float ScreenCanvas::sizeOf(ui::TextStyle style) const {
    return std::clamp<float>(std::round(style.size * scale_), 1, Typesetter::maxSize);
}

float ScreenCanvas::width(std::string_view text, ui::TextStyle style) {
    return typesetter_.shape(text, typefaceOf(style)).width * sizeOf(style) / scale_;
}

float ScreenCanvas::caretAt(std::string_view text, std::size_t offset, ui::TextStyle style) {
    return typesetter_.shape(text, typefaceOf(style)).caretAt(offset) * sizeOf(style) / scale_;
}

void ScreenCanvas::text(std::string_view text, Vec2 start, ui::TextStyle style) {
    if (target_ == nullptr || text.empty()) return;
    constexpr float capitalHeight = 0.73F;
    const float size = sizeOf(style);
    // Glyphs are sharp only on whole pixels.
    const Vec2 origin{std::round(start.x * scale_), std::round(start.y * scale_ + size * capitalHeight / 2)};
    const auto draw = [&](float outline, ui::Colour colour) {
        const auto glyphs = typesetter_.set(text, typefaceOf(style), static_cast<int>(size), outline);
        use(&typesetter_.texture());
        for (const PlacedGlyph& glyph : glyphs) {
            addRectangle(ui::moved(glyph.pixels, origin), glyph.texels,
                         glyph.coloured ? ui::Colour{255, 255, 255, colour.alpha} : colour);
        }
    };
    if (style.outlined) draw(std::round(std::max(1.0F, size / 12)), ui::bark.faded(style.colour.alpha / 255.0F));
    draw(0, style.colour);
}

void ScreenCanvas::sprite(std::string_view name, Box box, ui::Colour tint) {
    if (target_ == nullptr) return;
    flush();
    art_.drawFitted(*target_, name, {box.min * scale_, box.max * scale_}, converted(tint));
}

void ScreenCanvas::picture(const std::shared_ptr<const ui::Picture>& picture, Box box) {
    if (target_ == nullptr || picture->pixels.empty()) return;
    const auto [entry, added] = pictures_.try_emplace(picture);
    if (added) upload(entry->second, *picture);
    use(&entry->second);
    const Vec2 texels{static_cast<float>(picture->width), static_cast<float>(picture->height)};
    addRectangle({box.min * scale_, box.max * scale_}, {{}, texels}, ui::white);
}

ui::Colour ScreenCanvas::playerColour(PlayerId player) const { return ui::Colour::of(rgbOf(player)); }

} // namespace stockade
