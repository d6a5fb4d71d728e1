#include "analysis/files/paths.h"

#include <catch2/catch.hpp>

namespace wgsld {
namespace {

std::string foldersAbove(llvm::StringRef path) {
  std::string folders;
  for (path = folderOf(path); !path.empty(); path = folderOf(path))
    folders += path.str() + " ";
  return folders;
}

TEST_CASE("the way up ends at a top folder") {
  CHECK(foldersAbove("/a/b/c") == "/a/b /a / ");
  CHECK(foldersAbove("c:/a/b") == "c:/a c:/ ");
  CHECK(foldersAbove("//server/share/a/b") == "//server/share/a //server/share/ ");
  CHECK(foldersAbove("a/b") == "a ");
}

TEST_CASE("a path has one spelling") {
  CHECK(normalPath("/a//./b/../c/") == "/a/c");
  CHECK(normalPath("///a") == "/a");
  CHECK(normalPath("C:/A/") == "c:/A");
  CHECK(normalPath("C:") == "c:/");
  CHECK(normalPath("//SERVER/Share") == "//server/Share/");
  CHECK(normalPath("../a/./b") == "../a/b");
}

TEST_CASE("joining never leaves the top folder") {
  CHECK(joinPath("/a", "../../b") == "/b");
  CHECK(joinPath("c:/a", "../../b") == "c:/b");
  CHECK(joinPath("//server/share/a", "../../../b") == "//server/share/b");
  CHECK(joinPath("/", "//other/share") == "/other/share");
  CHECK(joinPath("", "//other/share") == "/other/share");
}

TEST_CASE("a path in settings is read as its own system reads it, but names no other server") {
  CHECK(resolvePath("/a", "/b") == "/b");
  CHECK(resolvePath("/a", "c:\\b") == "/a/c:\\b");
  CHECK(resolvePath("c:/a", "..\\b\\c") == "c:/b/c");
  CHECK(resolvePath("c:/a", "D:\\b") == "d:/b");
  CHECK(resolvePath("c:/a", "\\b") == "c:/b");
  CHECK(resolvePath("//server/a/", "\\\\SERVER\\b\\c") == "//server/b/c");
  CHECK(resolvePath("c:/a", "\\\\other\\b") == "c:/other/b");
}

} // namespace
} // namespace wgsld
