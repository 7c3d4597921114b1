#pragma once

#include "client/ui/play/match_screen.hpp"
#include "tests/support/test_files.hpp"

namespace stockade::ui {

/// Notes where text goes instead of drawing it. Its letters are all about as wide as the real font's are on average.
class RecordingCanvas final : public Canvas {
public:
    struct Line {
        std::string text;
        Box box;
        float size = 0;
    };

    Vec2 size{1280, 720};
    std::vector<Line> lines;
    std::vector<std::string> sprites;
    std::vector<std::string> modSprites; ///< Those that it claims to have.
    std::vector<Box> shapes;             ///< The bounds of each polygon.
    std::shared_ptr<const Picture> lastPicture;

    [[nodiscard]] Box bounds() const override { return {{}, size}; }
    void polygon(std::span<const Vec2> corners, Paint paint) override;
    void text(std::string_view text, Vec2 start, TextStyle style) override;
    [[nodiscard]] float width(std::string_view text, TextStyle style) override;
    [[nodiscard]] float caretAt(std::string_view text, std::size_t offset, TextStyle style) override {
        return width(text.substr(0, offset), style);
    }
    void sprite(std::string_view name, Box /*box*/, Colour /*tint*/) override { sprites.emplace_back(name); }
    [[nodiscard]] bool hasModSprite(std::string_view name) const override {
        return std::ranges::count(modSprites, name) > 0;
    }
    void picture(const std::shared_ptr<const Picture>& picture, Box /*box*/) override { lastPicture = picture; }
    [[nodiscard]] Colour playerColour(PlayerId /*player*/) const override { return white; }
};

/// A match that stands as the test arranges it, with the shipped rules: at first Ada, alone on the grass on day 1.
struct FakeFeed final : Feed {
    FakeFeed();

    Tick now{};
    Rules rules;
    Grid grid{60, 60};
    Standing standing;
    Density density;
    HordeBelief belief;
    std::vector<StructureSighting> structures;
    std::vector<UnitSighting> units;
    std::vector<RosterEntry> roster;
    std::optional<OwnCharacter> own;
    Welcome greeting;
    AiOverlay overlay;
    Chronicle story;
    FeedEvents events;
    LobbyState gathering;

    /// Adds a unit at an offset from Ada.
    UnitSighting& place(std::string_view kind, Vec2 offset);
    /// Adds a structure whose corner is so many tiles from Ada's.
    StructureSighting& raise(std::string_view kind, Tile offset);
    /// Adds the town centre, a lair to the north, five villagers and their trades.
    void settle();
    RosterEntry& join(std::string name);
    /// Gives Ada that role, and the other players those after it.
    void giveRoles(std::string_view first);

    [[nodiscard]] std::optional<Scene> scene() const override;
    [[nodiscard]] Vec2 focus() const override { return centreOf(Tile{30, 30}); }
    [[nodiscard]] const Welcome& welcome() const override { return greeting; }
    [[nodiscard]] const AiOverlay& aiOverlay() const override { return overlay; }
    [[nodiscard]] const LobbyState& lobby() const override { return gathering; }
    [[nodiscard]] const Chronicle& chronicle() const override { return story; }
    [[nodiscard]] FeedEvents takeEvents() override { return std::exchange(events, {}); }
};

/// A player at the interface, without a window. It shows the main menu until enter() is called.
class UiHarness {
public:
    UiHarness();

    ScratchFolder scratch;
    Profile profile{"default", scratch / "config", scratch / "data"};
    SavedMatches saves{profile, {}};
    std::vector<MapListing> maps;
    ServerDirectory directory;
    ServerSearch search; ///< What the Join page last asked for.
    std::string pasted;  ///< What other programs have left on the clipboard.
    std::chrono::sys_seconds date = std::chrono::sys_days(std::chrono::year(2027) / 1 / 31) + std::chrono::hours(20);
    MenuContext context;
    PageStack menu;
    FakeFeed match;
    std::optional<MatchScreen> screen;
    RecordingCanvas canvas;
    HeldInput held;
    bool alone = false; ///< For the next enter().
    std::string warning;
    std::optional<HostRecords> records; ///< Set it before enter() to be the host.

    std::vector<MenuRequest> requests;
    std::vector<ClientMessage> sent;
    std::vector<std::string> commands; ///< The host's, each with spaces between its words.
    PlayerInput input;                 ///< What the last frame gave the character to do.

    void enter(bool live = true, std::optional<Invitation> invitation = {});
    /// Adds "Village 0", "Village 1"... to the hub's list. Village N has N % 17 players of 16, and a ping of 999 - N
    /// ms. Every third is locked.
    void listOnHub(int count);
    /// Each of these ends with a frame. Names of keys are separated by commas.
    void tap(std::string_view keys);
    void hold(Key key);
    void release(Key key);
    void type(std::string text);
    void scroll(int notches) { perform({.scroll = notches}); }
    void pointAt(Vec2 place, bool dragging = false);
    /// Points at the middle of the tile that is so many from Ada's.
    void pointAtTile(Tile offset);
    /// Clicks on the first line of text that holds `text`, or at a place.
    void click(std::string_view text);
    void click(Vec2 place);
    void wait(float seconds);

    [[nodiscard]] std::string title() const;
    [[nodiscard]] const std::optional<std::string>& clipboard() const { return feedback_.clipboard; }
    /// Whether a line of the last frame holds the text; and where. The second throws if none does.
    [[nodiscard]] bool shows(std::string_view text) const;
    [[nodiscard]] Box boxOf(std::string_view text) const;

    /// The orders of one type, in the order in which they were sent.
    template <class Wanted>
    [[nodiscard]] std::vector<Wanted> orders() const {
        std::vector<Wanted> found;
        for (const ClientMessage& message : sent) {
            if (const auto* order = std::get_if<Wanted>(std::get_if<Order>(&message))) found.push_back(*order);
        }
        return found;
    }

private:
    void perform(InputEvent event);

    InputEvent rest_;
    Feedback feedback_;
};

} // namespace stockade::ui
