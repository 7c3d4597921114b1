#pragma once

#include "client/ui/widgets/page.hpp"

#include <functional>

namespace stockade::ui {

struct Answer {
    std::string text;
    std::function<void()> chosen; ///< May be empty.
};

/// A row of buttons. Calls the answer that is pressed.
void answerRow(Gui& gui, Box strip, std::span<const Answer> answers);

struct Question {
    std::string title;
    std::string text;
    std::vector<Answer> answers{{"OK"}}; ///< Escape gives the last, so that should be the safe one.
    bool cautious = false;               ///< The focus starts on the last answer, not the first.
    std::optional<float> timeout;        ///< Seconds after which the last answer is chosen.
    std::string copied;                  ///< Text for a button to copy to the clipboard. Empty for no button.
};

class Dialog : public Page {
public:
    explicit Dialog(Question question) : question_(std::move(question)) {}

    [[nodiscard]] std::string title() const override { return question_.title; }
    void show(Gui& gui, PageStack& pages) override;

private:
    Question question_;
    bool shown_ = false;
    bool copied_ = false;
};

} // namespace stockade::ui
