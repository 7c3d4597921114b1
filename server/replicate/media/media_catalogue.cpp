#include "server/replicate/media/media_catalogue.hpp"

#include "server/sim/rules/mod.hpp"
#include "server/sim/rules/rulebook.hpp"
#include "shared/net/octets.hpp"
#include "shared/protocol/media/match_media.hpp"
#include "shared/protocol/media/media_check.hpp"

#include <utility>

namespace stockade {
namespace {

MediaBinding bindingFor(const MediaUse& use, const Rules& rules) {
    constexpr std::array purposes{MediaPurpose::Sprite, MediaPurpose::AttackSound, MediaPurpose::HurtSound,
                                  MediaPurpose::DeathSound};
    const MediaPurpose purpose = purposes.at(rowOf(use.purpose));
    if (use.owner == MediaUse::Owner::Kind) return {MediaOwner::Kind, rules.kinds.at(use.row).name, purpose};
    if (use.owner == MediaUse::Owner::Weapon) return {MediaOwner::Weapon, rules.weapons.at(use.row).name, purpose};
    return {MediaOwner::Upgrade, rules.upgrades.at(use.row).name, purpose};
}

} // namespace

MediaCatalogue::MediaCatalogue(const Rulebook& book, std::vector<std::shared_ptr<const Mod>> mods)
    : mods_(std::move(mods)) {
    for (const MediaUse& use : book.media) {
        const std::string& path = use.file->path;
        const Mod* mod = modWithFile(mods_, path);
        if (mod == nullptr) continue;
        const MediaBinding binding = bindingFor(use, book.rules);
        bind(binding, *mod->file(path));
        if (binding.owner == MediaOwner::Kind && !binding.isSound()) bindOtherPictures(binding, *mod, path);
    }
}

/// Beside sprites/moth.png, the same mod may have moth.left.png, moth.glow.png and so on.
void MediaCatalogue::bindOtherPictures(MediaBinding binding, const Mod& mod, const std::string& sprite) {
    const std::string stem = sprite.substr(0, sprite.rfind('.'));
    using enum MediaPurpose;
    for (const MediaPurpose purpose : {LeftStep, RightStep, Glow, Portrait}) {
        binding.purpose = purpose;
        if (const ModFile* file = mod.file(std::string(stem).append(suffixOf(purpose)).append(".png")))
            bind(binding, *file);
    }
}

void MediaCatalogue::bind(MediaBinding binding, const ModFile& file) {
    const std::optional<std::uint16_t> row = manifest_.bindings.size() < maxMediaBindings ? rowFor(file) : std::nullopt;
    if (!row) return;
    binding.file = *row;
    manifest_.bindings.push_back(std::move(binding));
}

std::optional<std::uint16_t> MediaCatalogue::rowFor(const ModFile& file) {
    const ByteView bytes = octetsOf(file.bytes);
    const MediaHash hash = mediaHashOf(bytes);
    if (const std::optional<std::uint16_t> known = find(hash)) return known;
    if (bytes_.size() == maxMediaFiles || totalBytes_ + bytes.size() > maxMediaBytes) return std::nullopt;
    const auto row = static_cast<std::uint16_t>(bytes_.size());
    totalBytes_ += bytes.size();
    bytes_.push_back(bytes);
    manifest_.files.push_back({file.path, static_cast<std::uint32_t>(bytes.size()), hash});
    return rows_[hash] = row;
}

std::optional<std::uint16_t> MediaCatalogue::find(const MediaHash& hash) const {
    const auto found = rows_.find(hash);
    return found != rows_.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace stockade
