#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

void PageStack::show(Canvas& canvas, const InputEvent& event, Feedback& feedback) {
    if (pages_.empty()) return;
    Page& page = *pages_.back();
    Gui gui(canvas, event, page.focus_, feedback);
    page.show(gui, *this);
    gui.finish();
    std::erase_if(pages_, [](const std::unique_ptr<Page>& open) { return open->closed_; });
}

} // namespace stockade::ui
