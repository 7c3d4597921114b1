#include "client/ui/widgets/screen_keyboard.hpp"

#include "client/ui/widgets/theme.hpp"
#include "shared/text/graphemes.hpp"

#include <algorithm>
#include <array>

namespace stockade::ui {
namespace {

/// Each text has a letter for every key, row by row.
struct Alphabet {
    std::string_view name;
    std::string_view plain;
    std::string_view shifted;
};

// clang-format off
/// The first has all of ASCII that a key can show, and has what addresses and invites need without Shift.
constexpr std::array<Alphabet, 4> alphabets{{
    {"abc", "1234567890-#" "qwertyuiop[]" "asdfghjkl:'@" "zxcvbnm,./?!",
            "`~$%^&*()=_+" "QWERTYUIOP{}" "ASDFGHJKL;\"|" "ZXCVBNM<>\\¿¡"},
    {"àéñ", "àáâãäåæąăçćč" "ďđèéêëęěğìíî" "ïıłñńňòóôõöø" "őřśšßùúûüůźż",
            "ÀÁÂÃÄÅÆĄĂÇĆČ" "ĎĐÈÉÊËĘĚĞÌÍÎ" "ÏİŁÑŃŇÒÓÔÕÖØ" "ŐŘŚŠẞÙÚÛÜŮŹŻ"},
    {"абв", "ёіїєґўђјљњћџ" "йцукенгшщзхъ" "фывапролджэ-" "ячсмитьбю,.?",
            "ЁІЇЄҐЎЂЈЉЊЋЏ" "ЙЦУКЕНГШЩЗХЪ" "ФЫВАПРОЛДЖЭ_" "ЯЧСМИТЬБЮ«»!"},
    {"αβγ", "άέήίόύώϊϋΐΰ-" ";ςερτυθιοπ«»" "ασδφγηξκλ·'@" "ζχψωβνμ,./?!",
            "ΆΈΉΊΌΎΏΪΫΐΰ_" ":ΣΕΡΤΥΘΙΟΠ«»" "ΑΣΔΦΓΗΞΚΛ·\"@" "ΖΧΨΩΒΝΜ,./?!"},
}};
// clang-format on

struct ControlKey {
    std::string_view name;
    Key shortcut = Key::None;
    int firstColumn = 0;
    int columns = 2;
};

/// In the order of ScreenKeyboard::Control.
constexpr std::array<ControlKey, 5> controlKeys{{{"Shift", "Pad LT"_key, 0},
                                                 {"", "Pad RT"_key, 2},
                                                 {"Space", "Pad Y"_key, 4, 3},
                                                 {"Erase", "Pad X"_key, 7},
                                                 {"Done", "Pad Start"_key, 9, 3}}};

constexpr Vec2 keySize{54, 38};
constexpr float margin = 12;
constexpr float promptHeight = 28;

std::size_t controlAt(int column) {
    const auto reached = [column](const ControlKey& key) { return key.firstColumn <= column; };
    return static_cast<std::size_t>(std::ranges::count_if(controlKeys, reached)) - 1;
}

/// Under the field if there is room, and otherwise at the top of the screen.
Box placeFor(Box screen, Box field) {
    const Vec2 size{keySize.x * ScreenKeyboard::columns + 2 * margin,
                    keySize.y * (ScreenKeyboard::letterRows + 1) + promptHeight + 1.5F * margin};
    screen = screen.grown(-6);
    const bool below = field.max.y <= screen.max.y - size.y;
    return centredIn(below ? cutBottom(screen, size.y) : cutTop(screen, size.y), size);
}

} // namespace

std::string ScreenKeyboard::letterAt(int row, int column) const {
    const std::string_view letters = shifted_ ? alphabets[alphabet_].shifted : alphabets[alphabet_].plain;
    std::size_t start = 0;
    for (int key = 0; key < row * columns + column; ++key) start = graphemeAfter(letters, start);
    return std::string(letters.substr(start, graphemeAfter(letters, start) - start));
}

void ScreenKeyboard::move(Command command) {
    const bool onControls = row_ == letterRows;
    const ControlKey& control = controlKeys[controlAt(column_)];
    if (command == Command::Up) row_ += letterRows;
    if (command == Command::Down) ++row_;
    if (command == Command::Left) column_ = (onControls ? control.firstColumn : column_) + columns - 1;
    if (command == Command::Right) column_ = onControls ? control.firstColumn + control.columns : column_ + 1;
    row_ %= letterRows + 1;
    column_ %= columns;
}

std::optional<ScreenKeyboard::Control> ScreenKeyboard::controlFor(Key key) const {
    if (key == "Pad A"_key && row_ == letterRows) return static_cast<Control>(controlAt(column_));
    const auto* control = std::ranges::find(controlKeys, key, &ControlKey::shortcut);
    if (control == controlKeys.end()) return std::nullopt;
    return static_cast<Control>(control - controlKeys.begin());
}

InputEvent ScreenKeyboard::translate(const InputEvent& event, std::optional<KeyboardCall>& call, Feedback& feedback) {
    if (!onGamepad(event.key)) {
        if (event.key != Key::None) call.reset();
        return event;
    }
    InputEvent sent{.pointer = event.pointer};
    feedback.sound = InterfaceSound::Move;
    move(commandOf(event, true));
    if (const std::optional<Control> control = controlFor(event.key)) {
        if (control == Control::Shift) shifted_ = !shifted_;
        if (control == Control::Alphabet) alphabet_ = (alphabet_ + 1) % alphabets.size();
        if (control == Control::Space) sent.text = " ";
        if (control == Control::Erase) sent.key = "Backspace"_key;
        if (control == Control::Done && call->enters) sent.key = "Enter"_key;
        if (control == Control::Done) call.reset();
    } else if (event.key == "Pad A"_key) {
        sent.text = letterAt(row_, column_);
        shifted_ = false;
    } else if (event.key == "Pad LB"_key || event.key == "Pad RB"_key) {
        sent.key = event.key == "Pad LB"_key ? "Left"_key : "Right"_key;
        sent.repeated = true; // A fresh press would leave the field at the end of its text.
    } else if (event.key == "Pad B"_key) {
        feedback.sound = InterfaceSound::Back;
        call.reset();
    }
    return sent;
}

void ScreenKeyboard::draw(Canvas& canvas, const KeyboardCall& call) const {
    Box space = placeFor(canvas.bounds(), call.field);
    drawShadow(canvas, space, 16);
    fillBox(canvas, space, 8, bark);
    drawPlate(canvas, space);
    space = space.grown(-margin);
    const auto drawKey = [&](int row, int column, int width, bool chosen) {
        const Vec2 corner{keySize.x * static_cast<float>(column), keySize.y * static_cast<float>(row)};
        const Box box = boxAt(space.min + corner, {keySize.x * static_cast<float>(width), keySize.y}).grown(-2);
        if (chosen) fillBox(canvas, box.grown(1), 6, {gold.faded(0.7F), 5});
        fillBox(canvas, box, 5, chosen ? Paint{cream, gold} : Paint{paleOak.mixed(oak, 0.5F), oak});
        return box;
    };
    for (int key = 0; key < letterRows * columns; ++key) {
        const int row = key / columns;
        const int column = key % columns;
        const bool chosen = row == row_ && column == column_;
        label(canvas, letterAt(row, column), drawKey(row, column, 1, chosen), {18, chosen ? ink : cream, Face::Bold},
              Align::Centre);
    }
    for (std::size_t row = 0; row < controlKeys.size(); ++row) {
        const ControlKey& key = controlKeys[row];
        const bool chosen = row_ == letterRows && controlAt(column_) == row;
        const std::string_view name = key.name.empty() ? alphabets[(alphabet_ + 1) % alphabets.size()].name : key.name;
        drawPrompt(canvas, "{" + std::string(nameOf(key.shortcut)) + "} " + std::string(name),
                   drawKey(letterRows, key.firstColumn, key.columns, chosen).centre(),
                   {14, chosen ? ink : cream, Face::Bold});
    }
    drawPrompt(canvas, "{Pad A} Type      {Pad LB}{Pad RB} Move the caret      {Pad B} Close",
               {space.centre().x, space.max.y - margin / 2 - 2}, {13, oldParchment});
}

} // namespace stockade::ui
