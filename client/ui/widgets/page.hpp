#pragma once

#include "client/ui/widgets/gui.hpp"
#include "client/ui/widgets/screen_keyboard.hpp"

#include <utility>

namespace stockade::ui {

class PageStack;

/// A screen that has the keys to itself until it closes, or opens another over itself.
class Page {
public:
    virtual ~Page() = default;

    /// For the window's title bar.
    [[nodiscard]] virtual std::string title() const = 0;
    virtual void show(Gui& gui, PageStack& pages) = 0;
    /// Whether it leaves the HUD in sight, and a solo match running.
    [[nodiscard]] virtual bool sharesScreen() const { return false; }

protected:
    /// The page is destroyed after show() returns.
    void close() { closed_ = true; }

private:
    friend PageStack;
    Focus focus_;
    bool closed_ = false;
};

class PageStack {
public:
    template <class Shown, class... Arguments>
    void open(Arguments&&... arguments) {
        open(std::make_unique<Shown>(std::forward<Arguments>(arguments)...));
    }
    void open(std::unique_ptr<Page> page) { pages_.push_back(std::move(page)); }
    /// Must not be called from a page's show().
    void clear() { pages_.clear(); }

    /// Null if none is open.
    [[nodiscard]] const Page* top() const { return pages_.empty() ? nullptr : pages_.back().get(); }
    /// Runs the top page for one event.
    void show(Canvas& canvas, const InputEvent& event, Feedback& feedback);

private:
    std::vector<std::unique_ptr<Page>> pages_;
    ScreenKeyboard keyboard_;
};

} // namespace stockade::ui
