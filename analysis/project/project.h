// The shaders and pipelines that a set of files make together.
//
// Paths are as `compose/paths.h` has them. Those in results live as long as the project, and all
// else until the next update.

#pragma once

#include "analysis/host/search.h"

#include "llvm/ADT/SetVector.h"

namespace wgsld {

/// What a project needs of the disk and the editor.
class Files {
public:
  virtual ~Files() = default;

  /// UTF-8 text, as an editor has it or else as it is on disk. None if there is no such file.
  virtual std::optional<std::string> read(llvm::StringRef path) = 0;
};

class Project {
public:
  explicit Project(Files &files);
  Project(const Project &) = delete;
  ~Project();

  /// Has a host searched from the next update on. A shader's pieces do not say who uses them, so
  /// all the hosts of a folder should be added. One with no sign of WebGPU costs only a read.
  void addHost(llvm::StringRef path);
  /// Says that a file was edited, created or deleted. Cheap, and harmless for any path.
  void invalidate(llvm::StringRef path);

  /// Searches the hosts that are new, or that depend on an invalidated file. If `cancelled` stops
  /// it, the result is false, and the next call goes on from there.
  bool update(llvm::function_ref<bool()> cancelled = nullptr);

  /// Those that show some of a file's text, the best known first.
  std::vector<Shader *> shadersOf(llvm::StringRef path) const;
  /// Those that a file may have a part in.
  std::vector<const host::PipelineStage *> stagesOf(llvm::StringRef path) const;
  /// Whether a `.wgsl` file is joined to other text or rewritten, so that it is no module itself.
  bool isFragment(llvm::StringRef path) const;
  /// The files, missing ones included, whose text may change the results for a file.
  std::vector<llvm::StringRef> relatedFiles(llvm::StringRef path) const;
  /// Of a file that is in some result.
  llvm::StringRef textOf(SourceSpan place) const;

private:
  /// One search, with all that it read.
  struct Unit;

  struct KnownFile {
    /// Lives while a unit holds it.
    std::weak_ptr<const SourceFile> contents;
    llvm::SmallSetVector<Unit *, 2> readers;
    /// Of a host.
    std::unique_ptr<Unit> unit;
  };

  void search(Unit &unit);
  llvm::ArrayRef<Unit *> readersOf(llvm::StringRef path) const;

  Files &files_;
  llvm::StringMap<KnownFile> known_;
  /// The last is searched first, since that is the one that the user is working on.
  std::vector<Unit *> stale_;
};

} // namespace wgsld
