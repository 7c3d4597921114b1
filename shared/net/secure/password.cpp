#include "shared/net/secure/password.hpp"

#include "shared/text/unicode.hpp"
#include "shared/world/errors/bad_input.hpp"

namespace stockade {

Password::Password(std::string_view typed) {
    if (utf8Of(decodeUtf8(typed)) != typed) throw BadInput("the password is not UTF-8 text");
    text_ = utf8Of(inNfc(decodeUtf8(trimmed(typed, Trim::Space))));
}

} // namespace stockade
