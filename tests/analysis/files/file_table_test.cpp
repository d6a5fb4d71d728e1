#include "analysis/files/file_table.h"
#include "tests/analysis/files/test_disk.h"

#include <catch2/catch.hpp>

namespace wgsld::testing {
namespace {

struct Table {
  Table() { disk.write("/real/a.wgsl", "one"); }

  std::string textAt(llvm::StringRef path) {
    FileId file = files.find(path);
    return file ? files.read(file)->text().str() : "none";
  }

  void open(llvm::StringRef path, std::string text) {
    FileId file = files.idOf(path);
    files.open({file, files.pathOf(file), Language::Wgsl, std::move(text)});
  }

  TestDisk disk;
  FileTable files{disk};
  Computation reader;
};

TEST_CASE_METHOD(Table, "all the paths to a place have one id, and it is read once") {
  disk.link("/link", "/real");
  CHECK(textAt("/link/a.wgsl") == "one");
  CHECK(textAt("/real/a.wgsl") == "one");
  CHECK(disk.reads == std::vector<std::string>{"/real/a.wgsl"});
  CHECK(files.idOf("/link/new/b.wgsl") == files.idOf("/real/new/b.wgsl"));
}

TEST_CASE_METHOD(Table, "an answer holds until a recheck finds other contents") {
  reader.track([&] { textAt("/real/a.wgsl"); });
  disk.write("/real/a.wgsl", "one");
  CHECK(!files.recheckAll());
  disk.write("/real/a.wgsl", "two");
  CHECK(textAt("/real/a.wgsl") == "one");
  CHECK(!reader.isStale());
  CHECK(reader.recheckInputs());
  CHECK(reader.isStale());
  CHECK(textAt("/real/a.wgsl") == "two");
}

TEST_CASE_METHOD(Table, "that a file is missing is a fact too") {
  reader.track([&] { CHECK(textAt("/new/a.wgsl") == "none"); });
  SECTION("until its folder comes") {
    disk.move("/real", "/new");
    CHECK(files.recheck("/new"));
  }
  SECTION("until a link leads to it") {
    disk.link("/new", "/real");
    CHECK(files.recheckSome());
  }
  SECTION("until it is opened") { open("/new/a.wgsl", "one"); }
  CHECK(reader.isStale());
  CHECK(textAt("/new/a.wgsl") == "one");
}

TEST_CASE_METHOD(Table, "an open document hides the disk until it is closed") {
  reader.track([&] { textAt("/real/a.wgsl"); });
  open("/real/a.wgsl", "one");
  disk.write("/real/a.wgsl", "two");
  files.recheckAll();
  CHECK(!reader.isStale());
  files.close(files.idOf("/real/a.wgsl"));
  CHECK(reader.isStale());
  CHECK(textAt("/real/a.wgsl") == "two");
}

TEST_CASE_METHOD(Table, "an edit leaves alone the state that someone holds") {
  open("/real/a.wgsl", "one");
  std::shared_ptr<const SourceFile> held = files.read(files.idOf("/real/a.wgsl"));
  files.edit(held->id(), {0, 1}, "li");
  CHECK(held->text() == "one");
  CHECK(textAt("/real/a.wgsl") == "line");
}

TEST_CASE_METHOD(Table, "a listing changes only with the files that matter") {
  reader.track([&] { CHECK(files.list(files.idOf("/real")).size() == 1); });
  disk.write("/real/a.wgsl~", "");
  files.recheck("/real/a.wgsl~");
  CHECK(!reader.isStale());
  disk.write("/real/deep/b.wgsl", "");
  files.recheck("/real/deep/b.wgsl");
  CHECK(reader.isStale());
}

TEST_CASE("a file keeps one id when only the case of its name changes") {
  struct CaselessDisk : MemoryFileSystem {
    FileStatus status(llvm::StringRef path) override {
      return path.equals_insensitive(name) ? FileStatus{FileKind::File}
                                           : MemoryFileSystem::status(path);
    }
    llvm::ErrorOr<std::string> realPath(llvm::StringRef path) override {
      return MemoryFileSystem::realPath(path.equals_insensitive(name) ? name : path);
    }
    llvm::StringRef name = "c:/app/a.wgsl";
  } disk;
  disk.write(disk.name, "");
  FileTable files(disk);
  CHECK(files.list(files.idOf("c:/app")).size() == 1);
  CHECK(files.idOf("c:/app/a.wgsl") == files.idOf("c:/app/a.WGSL"));

  disk.move(std::exchange(disk.name, "c:/app/A.wgsl"), "c:/app/A.wgsl");
  files.recheck(disk.name);
  CHECK(files.idOf("c:/app/a.wgsl") == files.idOf("c:/app/A.wgsl"));
}

TEST_CASE_METHOD(Table, "a change to a text that was let go still reaches its readers") {
  reader.track([&] { textAt("/real/a.wgsl"); });
  files.release(0);
  disk.write("/real/a.wgsl", "two");
  CHECK(textAt("/real/a.wgsl") == "two");
  SECTION("on a recheck") { files.recheckAll(); }
  SECTION("on opening it") {
    open("/real/a.wgsl", "two");
    files.recheckAll();
  }
  CHECK(reader.isStale());
}

} // namespace
} // namespace wgsld::testing
