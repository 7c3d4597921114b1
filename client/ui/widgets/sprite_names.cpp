#include "client/ui/widgets/sprite_names.hpp"

#include "shared/protocol/media/match_media.hpp"

namespace stockade::ui {
namespace {

std::string ofModOr(const Canvas& canvas, MediaOwner owner, std::string_view name, const std::string& otherwise) {
    const std::string ofMod = modMediaName(owner, name);
    return canvas.hasModSprite(ofMod) ? ofMod : otherwise;
}

} // namespace

std::string spriteOfKind(const Canvas& canvas, std::string_view kind, const Look& look) {
    return ofModOr(canvas, MediaOwner::Kind, kind, look.sprite);
}

std::string iconOf(const Canvas& canvas, const Weapon& weapon) {
    return ofModOr(canvas, MediaOwner::Weapon, weapon.name, "icon." + weapon.look.sprite);
}

std::string iconOf(const Canvas& canvas, const Upgrade& upgrade) {
    return ofModOr(canvas, MediaOwner::Upgrade, upgrade.name, "icon." + upgrade.icon);
}

} // namespace stockade::ui
