#pragma once

#include "shared/os/descriptor.hpp"
#include "shared/os/files.hpp"

namespace stockade {

/// A file that is open for writing, without a buffer. Every failure throws std::system_error, naming the file.
class OutputFile {
public:
    enum class IfExists { Truncate, Append, Fail };

    /// Creates the file if it is missing. `readers` applies only then.
    OutputFile(std::filesystem::path path, IfExists ifExists, Readers readers = Readers::Anyone);

    void write(std::string_view bytes);
    /// Returns once all that was written is on the disk.
    void sync();
    /// A network file system may report a failed write only now. The destructor closes without checking.
    void close();

private:
    void check(int result) const;

    std::filesystem::path path_;
    Descriptor descriptor_;
};

} // namespace stockade
