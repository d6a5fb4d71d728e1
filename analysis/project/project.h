// The shaders and pipelines that a set of files make together.
//
// Paths are as `compose/paths.h` has them. Those in results live as long as the project, and all
// else until the next update.

#pragma once

#include "analysis/host/search.h"
#include "analysis/imports/linked_shader.h"

#include "llvm/ADT/SetVector.h"

namespace wgsld {

/// What a project needs of the disk and the editor.
class Files {
public:
  virtual ~Files() = default;

  /// UTF-8 text, as an editor has it or else as it is on disk. None if there is no such file.
  virtual std::optional<std::string> read(llvm::StringRef path) = 0;
  /// Why a file that exists is not read, as for its encoding. Empty for any other path.
  virtual std::string refusalOf(llvm::StringRef /*path*/) { return ""; }
  virtual imports::Setup setupOf(llvm::StringRef path) = 0;
  virtual std::shared_ptr<const imports::Catalog> catalogFor(llvm::StringRef path) = 0;
  /// The files that settings join into one module with this one, in order. Empty if there are none.
  virtual std::vector<std::string> joinedWith(llvm::StringRef path) = 0;
};

class Project {
public:
  explicit Project(Files &files);
  Project(const Project &) = delete;
  ~Project();

  /// Has a host, or a shader file that settings may join to others, searched from the next update
  /// on. A shader's pieces do not say who uses them, so all the files of a folder should be added.
  /// A host with no sign of WebGPU costs only a read.
  void add(llvm::StringRef path);
  /// Says that a file was edited, created or deleted. Cheap, and harmless for any path.
  void invalidate(llvm::StringRef path);

  /// Says that settings or packages have changed.
  void invalidateSetups();

  /// Searches the hosts that are new, or that depend on an invalidated file. If `cancelled` stops
  /// it, the result is false, and the next call goes on from there.
  bool update(llvm::function_ref<bool()> cancelled = nullptr);

  /// A WESL or naga_oil file under its configured flags. Null for any other file. It is linked on
  /// demand, and again only if a file that it reads has changed.
  imports::LinkedShader *linkOf(llvm::StringRef path);
  /// The file under flags that make the code at an offset active: with as few changes as that
  /// takes, and with all the unset flags on. They last until the next update.
  std::vector<imports::LinkedShader *> linksAt(llvm::StringRef path, uint32_t offset);

  /// Those that show some of a file's text, the best known first.
  std::vector<Shader *> shadersOf(llvm::StringRef path);
  /// Those that a file may have a part in.
  std::vector<const host::PipelineStage *> stagesOf(llvm::StringRef path) const;
  /// Why some of a host, or of what is joined to a file, is left unchecked.
  llvm::ArrayRef<Diagnostic> refusalsIn(llvm::StringRef path) const;
  /// Whether a `.wgsl` file is joined to other text or rewritten, so that it is no module itself.
  bool isFragment(llvm::StringRef path);
  /// The files, missing ones included, whose text may change the results for a file.
  std::vector<llvm::StringRef> relatedFiles(llvm::StringRef path) const;
  /// Of a file that is in some result.
  llvm::StringRef textOf(SourceSpan place) const;
  /// The shader files of the same project, or of its packages, that hold a word.
  std::vector<llvm::StringRef> modulesMentioning(llvm::StringRef path, llvm::StringRef word);

private:
  /// One search, with all that it read.
  struct Unit;

  struct KnownFile {
    /// Lives while a unit holds it.
    std::weak_ptr<const SourceFile> contents;
    llvm::SmallSetVector<Unit *, 2> readers;
    /// What it makes as a host or a joined file, and as the root of a link.
    std::unique_ptr<Unit> unit;
    std::unique_ptr<Unit> links;
  };

  void search(Unit &unit);
  void join(Unit &unit);
  void markStale(Unit &unit);
  llvm::ArrayRef<Unit *> readersOf(llvm::StringRef path) const;

  Files &files_;
  llvm::StringMap<KnownFile> known_;
  /// The last is searched first, since that is the one that the user is working on.
  std::vector<Unit *> stale_;
  /// Those that have links under other flags than the configured ones.
  llvm::SmallSetVector<Unit *, 4> explored_;
};

} // namespace wgsld
