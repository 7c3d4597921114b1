#include "shared/os/file_lock.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/output_file.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/support/full_disk.hpp"
#include "tests/support/systems.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::string_view_literals;
using std::filesystem::perms;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(TextFile, LosesItsByteOrderMark) {
    const ScratchFolder folder;
    EXPECT_EQ(readTextFile(folder.write("a", "\xEF\xBB\xBFgrün\r\n"), 100), "grün\r\n");
}

TEST(TextFile, InAnotherEncodingIsRefusedWithItsLine) {
    const ScratchFolder folder;
    const auto refusal = [&](std::string_view bytes) {
        return [file = folder.write("a", bytes)] { std::ignore = readTextFile(file, 100); };
    };
    EXPECT_THAT(refusal("one\ngr\xFCn\n"), ThrowsMessage<BadInput>(HasSubstr("a:2: this is not UTF-8")));
    EXPECT_THAT(refusal("\xFF\xFEo\0n\0"sv), ThrowsMessage<BadInput>(HasSubstr("a:1: this is not UTF-8")));
    EXPECT_THAT(refusal("o\0n\0"sv), ThrowsMessage<BadInput>(HasSubstr("UTF-16")));
}

TEST(WriteFile, WritesTheTargetOfALinkEvenIfItIsMissing) {
    SKIP_ON_WINDOWS("symbolic links for ordinary users");
    const ScratchFolder folder;
    std::filesystem::create_symlink("dotfiles/real", folder / "link");
    for (const char* text : {"first", "second"}) {
        writeFile(folder / "link", text);
        EXPECT_TRUE(is_symlink(folder / "link"));
        EXPECT_EQ(readFile(folder / "dotfiles/real", 100), text);
    }
}

TEST(WriteFile, RefusesALoopOfLinks) {
    SKIP_ON_WINDOWS("symbolic links for ordinary users");
    const ScratchFolder folder;
    std::filesystem::create_symlink("link", folder / "link");
    EXPECT_THROW(writeFile(folder / "link", "text"), std::system_error);
}

TEST(WriteFile, OnAFullDiskLeavesTheOldFileAndNoDraft) {
    SKIP_ON_WINDOWS("limit on a file's size");
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("a", "old");
    {
        const FullDisk full;
        EXPECT_THAT([&] { writeFile(file, "new"); }, ThrowsMessage<std::system_error>(HasSubstr("/a: ")));
    }
    EXPECT_EQ(readFile(file, 100), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(OutputFile, AppendsTruncatesOrFailsAsAsked) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("a", "one");
    EXPECT_THROW(OutputFile(file, OutputFile::IfExists::Fail), std::system_error);
    OutputFile(file, OutputFile::IfExists::Append).write(" two");
    EXPECT_EQ(readFile(file, 100), "one two");
    OutputFile(file, OutputFile::IfExists::Truncate).write("three");
    EXPECT_EQ(readFile(file, 100), "three");
}

TEST(FileLock, IsExclusiveUntilItsDescriptorCloses) {
    const ScratchFolder folder;
    Descriptor first = tryLockFile(folder / "lock");
    EXPECT_TRUE(first);
    EXPECT_FALSE(tryLockFile(folder / "lock"));
    first = Descriptor();
    EXPECT_TRUE(tryLockFile(folder / "lock"));
    EXPECT_THROW(std::ignore = tryLockFolder(folder / "missing"), std::system_error);
}

TEST(PathText, KeepsEveryByteOfAName) {
    EXPECT_EQ(pathText("maps/grün.tmx"), "maps/grün.tmx");
    EXPECT_EQ(std::filesystem::path("é日🏰"), std::filesystem::path(u8"é日🏰"));
    if (onWindows) return; // Its names are always Unicode.
    EXPECT_EQ(pathText("caf\xE9"), "caf\xE9");
}

TEST(PrivateFolder, IsItsOwnersAloneAtEveryNewLevel) {
    const ScratchFolder folder;
    permissions(folder.path(), perms{0755});
    makePrivateFolder(folder / "share/stockade/");
    EXPECT_FALSE(isOwnersAlone(folder.path()));
    EXPECT_TRUE(isOwnersAlone(folder / "share"));
    EXPECT_TRUE(isOwnersAlone(folder / "share/stockade"));
    EXPECT_THROW(makePrivateFolder(folder.write("file", "")), std::system_error);
}

TEST(ExpandHome, ReplacesOnlyALeadingTilde) {
    const std::filesystem::path home = expandHome("~");
    EXPECT_NE(home, "~");
    EXPECT_EQ(expandHome("~/maps/a.tmx"), home / "maps/a.tmx");
    EXPECT_EQ(expandHome("~old/a"), "~old/a");
    EXPECT_EQ(expandHome("maps/~/a"), "maps/~/a");
}

} // namespace
} // namespace stockade
