#include "client/profile/campaign/campaign.hpp"

#include "client/profile/files/toml_fields.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr int maxNights = 1000;

CampaignStage readStage(const FieldReader& table, const MapOverview& country, const std::filesystem::path& folder) {
    CampaignStage stage;
    table.field("name", stage.name);
    table.field("title", stage.title);
    table.field("land", stage.land);
    table.field("map", stage.map);
    table.field("seed", stage.seed, 0, maxCount);
    table.field("nights", stage.nights, 1, maxNights);
    table.field("boss", stage.boss);
    table.field("mutator", stage.mutator);
    table.field("mastery_night", stage.masteryNight, 0, maxNights);
    table.field("twist", stage.twist);
    table.field("before", stage.before);
    table.field("after", stage.after);
    table.field("x", stage.place.x, 0, country.width() - 1);
    table.field("y", stage.place.y, 0, country.height() - 1);
    for (std::string* name : {&stage.name, &stage.land, &stage.boss, &stage.mutator}) *name = canonicalName(*name);
    stage.rules = folder / "stages" / (stage.name + ".toml");
    return stage;
}

bool isDrawable(const MapOverview& country) {
    const auto even = [&](const std::string& row) { return std::ssize(row) == country.width(); };
    return country.width() > 0 && std::max(country.width(), country.height()) <= MapOverview::maxCells &&
           std::ranges::all_of(country.rows, even);
}

} // namespace

Campaign loadCampaign(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / "campaign.toml";
    const std::string fileName = pathText(path);
    const toml::table table = parseVersioned(readTextFile(path, Campaign::maxFileBytes), fileName);
    FileFaults faults(fileName);
    const FieldReader file(table, faults);
    Campaign campaign{.country = {file.texts("country")}};
    if (!isDrawable(campaign.country)) {
        throw BadInput(fmt::format("{}: country must be rows of one length, and at most {} each way", fileName,
                                   MapOverview::maxCells));
    }
    for (const FieldReader& stage : file.items("stages"))
        campaign.stages.push_back(readStage(stage, campaign.country, folder));
    if (!faults.listed().empty()) throw BadInput(faults.listed().front());
    if (campaign.stages.size() > Campaign::maxStages) {
        throw BadInput(fmt::format("{}: there are more than {} stages", fileName, Campaign::maxStages));
    }
    for (const CampaignStage& stage : campaign.stages) {
        if (stage.name.empty() || std::ranges::count(campaign.stages, stage.name, &CampaignStage::name) > 1) {
            throw BadInput(fmt::format("{}: stage {} needs a name of its own", fileName, campaign.numberOf(stage)));
        }
    }
    return campaign;
}

const CampaignStage* Campaign::stageOf(const Rules& rules) const {
    const auto stage = std::ranges::find_if(stages, [&](const CampaignStage& each) {
        return std::ranges::count(rules.quests, each.name, &Quest::name) > 0;
    });
    return stage == stages.end() ? nullptr : &*stage;
}

const CampaignStage* Campaign::after(const CampaignStage& stage) const {
    return &stage == &stages.back() ? nullptr : &stage + 1;
}

int Campaign::numberOf(const CampaignStage& stage) const { return static_cast<int>(&stage - stages.data()) + 1; }

bool Campaign::isOpen(const CampaignStage& stage, const PlayerProgress& progress) const {
    return &stage == stages.data() || progress.stages.contains(stage.name) ||
           progress.stages.contains((&stage - 1)->name);
}

const CampaignStage* Campaign::next(const PlayerProgress& progress) const {
    const auto stage =
        std::ranges::find_if(stages, [&](const CampaignStage& each) { return !progress.stages.contains(each.name); });
    return stage == stages.end() ? nullptr : &*stage;
}

const CampaignStage* Campaign::lockOn(std::string_view mutator, const PlayerProgress& progress) const {
    const auto stage = std::ranges::find(stages, mutator, &CampaignStage::mutator);
    if (stage == stages.end() || progress.stages.contains(stage->name)) return nullptr;
    return stage->masteryNight > 0 && progress.nightsCleared >= stage->masteryNight ? nullptr : &*stage;
}

} // namespace stockade
