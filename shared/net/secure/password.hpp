#pragma once

#include <string>
#include <string_view>

namespace stockade {

/// A server's password, in the form in which it is compared: in NFC, since keyboards differ in how they spell an
/// accent, and without the white space around it, which nobody can see.
class Password {
public:
    Password() = default;
    /// Blank text is no password. Throws BadInput for text that is not UTF-8, which no player could type.
    explicit Password(std::string_view typed);

    [[nodiscard]] bool empty() const { return text_.empty(); }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

} // namespace stockade
