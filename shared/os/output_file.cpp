#include "shared/os/output_file.hpp"

#include "shared/os/file_request.hpp"
#include "shared/os/paths.hpp"
#include "shared/os/system_error.hpp"

#include <algorithm>

namespace stockade {
namespace {

int openFlags(OutputFile::IfExists ifExists) {
    constexpr int create = UV_FS_O_WRONLY | UV_FS_O_CREAT;
    if (ifExists == OutputFile::IfExists::Truncate) return create | UV_FS_O_TRUNC;
    return create | UV_FS_O_APPEND | (ifExists == OutputFile::IfExists::Fail ? UV_FS_O_EXCL : 0);
}

} // namespace

OutputFile::OutputFile(std::filesystem::path path, IfExists ifExists, Readers readers) : path_(std::move(path)) {
    const int mode = readers == Readers::Owner ? 0600 : 0666;
    const int opened = fileRequest(uv_fs_open, pathText(path_).c_str(), openFlags(ifExists), mode);
    check(opened);
    descriptor_ = Descriptor(opened);
}

void OutputFile::write(std::string_view bytes) {
    constexpr std::size_t maxAtOnce = 1 << 30;
    constexpr std::int64_t atCurrentOffset = -1;
    while (!bytes.empty()) {
        const auto length = static_cast<unsigned>(std::min(bytes.size(), maxAtOnce));
        const uv_buf_t buffer = uv_buf_init(const_cast<char*>(bytes.data()), length);
        const int written = fileRequest(uv_fs_write, descriptor_.number(), &buffer, 1U, atCurrentOffset);
        check(written);
        bytes.remove_prefix(written);
    }
}

void OutputFile::sync() { check(fileRequest(uv_fs_fsync, descriptor_.number())); }

void OutputFile::close() { check(fileRequest(uv_fs_close, descriptor_.release())); }

void OutputFile::check(int result) const {
    if (result < 0) throw std::system_error(libuvError(result), "cannot write " + pathText(path_));
}

} // namespace stockade
