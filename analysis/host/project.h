// The shaders and pipelines in a set of JavaScript, TypeScript and HTML files ("hosts").
//
// Paths are absolute, with `/` between their parts and without `.` or `..`. The paths in results
// live as long as the project. Offsets are into the text that the reader gave.

#pragma once

#include "analysis/compose/text_view.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <functional>
#include <memory>

namespace wgsld::host {

class Findings;

/// Larger host files are not searched, so a reader may stop one byte past this.
constexpr size_t maxHostSize = size_t{1} << 20;

/// Judged by the extension.
bool isHostPath(llvm::StringRef path);

class Project {
public:
  /// Gives the UTF-8 text of a file, as an editor has it or else as it is on disk. None if there is
  /// no such file: many paths are guesses at what an import means. Only hosts, `.wgsl` files and
  /// `.json` files are asked for.
  using Reader = std::function<std::optional<std::string>(llvm::StringRef path)>;

  explicit Project(Reader reader);
  Project(const Project &) = delete;
  ~Project();

  /// Has a host searched from the next update on. A shader's pieces do not say who uses them, so
  /// add all the hosts of a folder before asking about any of its files. One that shows no sign of
  /// WebGPU costs a read, and is not kept in memory.
  void addHost(llvm::StringRef path);

  /// Says that a file was edited, created or deleted. Cheap, and harmless for any path.
  void invalidate(llvm::StringRef path);

  /// Searches the hosts that are new or that depend on an invalidated file. `cancelled` is asked
  /// between hosts. If it says yes, the result is false, and the next call goes on from there.
  bool update(llvm::function_ref<bool()> cancelled = nullptr);

  // The rest, and all of features.h, needs a completed update. WGSL is checked on demand.

  /// Whether any shader or pipeline is written in a file, or takes a string from it.
  bool involves(llvm::StringRef path) const;

  /// Whether hosts join a `.wgsl` file to other text, or rewrite it. If so, `diagnostics` and
  /// features.h take the place of an analysis of the file alone.
  bool isFragment(llvm::StringRef path) const;

  /// The problems written in a host or fragment, whichever host brings them about. In the order of
  /// the text, and with advice.
  std::vector<SourceDiagnostic> diagnostics(llvm::StringRef path);

  /// The files, missing ones included, that are read along with this one. A change to any of them
  /// may change the results for this one, and the other way round.
  std::vector<llvm::StringRef> relatedFiles(llvm::StringRef path) const;

  /// For features.h.
  Findings &findings() { return *findings_; }

private:
  std::unique_ptr<Findings> findings_;
};

} // namespace wgsld::host
