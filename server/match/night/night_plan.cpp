#include "server/match/night/night_plan.hpp"

#include <algorithm>
#include <numeric>

namespace stockade {
namespace {

constexpr float shareJitter = 0.3F;
/// Packs that a budget is spent on one by one. A larger budget buys them in lots, so that planning stays quick.
constexpr double maxPurchases = 2000;

template <class Item>
void shuffle(std::vector<Item>& items, Random& random) {
    for (int left = static_cast<int>(items.size()); left > 1; --left)
        std::swap(items[left - 1], items[random.below(left)]);
}

double strengthOf(const Rules& rules, std::span<const Band> bands) {
    return std::accumulate(bands.begin(), bands.end(), 0.0,
                           [&](double sum, Band band) { return sum + double{rules[band.kind].health} * band.count; });
}

/// Themes are dealt like cards, so each comes once before any comes again. One that cannot come yet is passed over.
const ThemeRules* drawTheme(const World& world, std::size_t lairs) {
    const std::vector<ThemeRules>& themes = world.book.survival.themes;
    const auto night = static_cast<std::size_t>(world.standing.night);
    if (themes.empty()) return nullptr;
    std::vector<const ThemeRules*> deck;
    deck.reserve(themes.size());
    for (const ThemeRules& theme : themes) deck.push_back(&theme);
    Random random(scramble(world.seed + 1) + night / deck.size());
    shuffle(deck, random);
    for (std::size_t card = 0; card < deck.size(); ++card) {
        const ThemeRules* theme = deck[(night + card) % deck.size()];
        if (theme->fromNight <= world.standing.night && (theme->approach != ThemeRules::Approach::Feint || lairs > 1))
            return theme;
    }
    return nullptr;
}

/// Spends a night's budget, always on the pack that is furthest below its share.
class Purse {
public:
    Purse(const World& world, double budget) : world_(world), budget_(budget), counts_(world.rules.kinds.size()) {}

    void buy(std::span<const Band> bands, int lots = 1) {
        for (const Band band : bands) counts_[rowOf(band.kind)] += band.count * lots;
        spent_ += strengthOf(world_.rules, bands) * lots;
        swarm_ += swarmIn(bands) * lots;
    }

    void spendOn(std::vector<ThemeRules::Pack> packs) {
        std::vector<double> spentOn(packs.size());
        while (true) {
            std::optional<std::size_t> next;
            for (std::size_t pack = 0; pack < packs.size(); ++pack) {
                if (!canAfford(packs[pack].bands)) continue;
                if (!next || spentOn[pack] / packs[pack].share < spentOn[*next] / packs[*next].share) next = pack;
            }
            if (!next) return;
            buy(packs[*next].bands, lotOf(packs[*next].bands));
            spentOn[*next] += strengthOf(world_.rules, packs[*next].bands) * lotOf(packs[*next].bands);
        }
    }

    [[nodiscard]] std::vector<Band> bands() const {
        std::vector<Band> bands;
        for (std::size_t row = 0; row < counts_.size(); ++row) {
            if (counts_[row] > 0) bands.push_back({static_cast<KindId>(row), counts_[row]});
        }
        return bands;
    }

private:
    [[nodiscard]] int lotOf(std::span<const Band> pack) const {
        return static_cast<int>(std::clamp(budget_ / maxPurchases / strengthOf(world_.rules, pack), 1.0, 1000.0));
    }

    [[nodiscard]] double swarmIn(std::span<const Band> bands) const {
        return std::accumulate(bands.begin(), bands.end(), 0.0, [&](double sum, const Band& band) {
            return sum + (world_.book.tuningOf<SwarmlingRules>(band.kind) != nullptr
                              ? strengthOf(world_.rules, {&band, 1})
                              : 0);
        });
    }

    [[nodiscard]] bool canAfford(std::span<const Band> pack) const {
        const double total = spent_ + strengthOf(world_.rules, pack) * lotOf(pack);
        const double swarm = swarmIn(pack) * lotOf(pack);
        const bool tooMany =
            std::ranges::any_of(pack, [&](Band band) { return counts_[rowOf(band.kind)] > maxCreatures; });
        return total <= budget_ && !tooMany &&
               (swarm == 0 || swarm_ + swarm <= world_.book.survival.waves.swarmShare * total);
    }

    const World& world_;
    double budget_;
    double spent_ = 0;
    double swarm_ = 0;
    std::vector<int> counts_; ///< By KindId.
};

/// A kind joins the themes on the first night that lists it. On that night it comes as listed, to suit the story.
std::vector<Band> spendBudget(const World& world, const NightPlan& plan, Random& random) {
    std::vector<bool> met(world.rules.kinds.size());
    for (const NightRules* night = world.book.survival.nights.data(); night != plan.rules; ++night) {
        for (const Band band : night->bands) met[rowOf(band.kind)] = true;
    }
    Purse purse(world, strengthOf(world.rules, plan.rules->bands) * plan.theme->size);
    for (const Band& band : plan.rules->bands) {
        const bool swarm = world.book.tuningOf<SwarmlingRules>(band.kind) != nullptr;
        if (!met[rowOf(band.kind)] && !swarm) purse.buy({&band, 1});
        met[rowOf(band.kind)] = true;
    }
    std::vector<ThemeRules::Pack> packs;
    for (const ThemeRules::Pack& pack : plan.theme->packs) {
        const float share = pack.share * random.between(1 - shareJitter, 1 + shareJitter);
        if (std::ranges::all_of(pack.bands, [&](Band band) { return met[rowOf(band.kind)]; }))
            packs.push_back({pack.bands, share});
    }
    purse.spendOn(std::move(packs));
    return purse.bands();
}

} // namespace

NightPlan planNight(const World& world) {
    const std::vector<NightRules>& nights = world.book.survival.nights;
    const int night = world.standing.night;
    NightPlan plan{.lairs = world.lairs, .beyondLast = std::max(night - static_cast<int>(nights.size()), 0)};
    plan.rules = &nights[night - plan.beyondLast - 1];
    plan.bands = plan.rules->bands;

    Random random(scramble(world.seed) + static_cast<unsigned>(night));
    shuffle(plan.lairs, random);
    const auto used = std::min<std::ptrdiff_t>(std::ssize(plan.lairs), plan.rules->lairs);
    plan.spareLairs.assign(plan.lairs.begin() + used, plan.lairs.end());
    plan.lairs.resize(used);

    if (plan.rules->themed) plan.theme = drawTheme(world, plan.lairs.size());
    if (plan.theme == nullptr) return plan;
    if (std::vector<Band> bought = spendBudget(world, plan, random); !bought.empty()) plan.bands = std::move(bought);
    return plan;
}

} // namespace stockade
