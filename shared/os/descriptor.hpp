#pragma once

#include <utility>

namespace stockade {

/// Owns an open file or socket, and closes it. A negative number stands for none.
class Descriptor {
public:
    /// Windows numbers files and sockets separately, and closes them with different calls.
    enum class Kind { File, Socket };

    explicit Descriptor(int number = -1, Kind kind = Kind::File) : number_(number), kind_(kind) {}
    Descriptor(Descriptor&& other) noexcept : number_(other.release()), kind_(other.kind_) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        std::swap(kind_, other.kind_);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int number() const { return number_; }
    /// Leaves it to the caller to close.
    [[nodiscard]] int release() { return std::exchange(number_, -1); }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_;
    Kind kind_;
};

} // namespace stockade
