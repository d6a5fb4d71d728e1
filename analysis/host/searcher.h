// What the searches of all languages that are evaluated share: their limits, and their findings.

#pragma once

#include "analysis/host/budget.h"
#include "analysis/host/describer.h"

#include <set>

namespace wgsld::host {

/// What is found in a host that is not searched, such as why not. None for any other.
std::optional<Findings> passOver(const SourceFile &host);

class Searcher {
protected:
  /// Calls of wrappers are followed this deep.
  static constexpr unsigned maxCallDepth = 3;

  Searcher(const Script &script, Sources &sources, const imports::Setup &setup)
      : script_(script), sources_(sources), setup_(setup), maker_(sources, setup, found_.shaders) {}

  /// Counts the call of a wrapper. False if there have been too many.
  bool mayVisitFrame() { return ++framesVisited_ <= maxFrames; }
  /// Whether a function is worth visiting for each of its callers.
  bool mayCreate(Node function);
  /// `module` is null if the text is unknown. A call `isByItself` if it is seen outside any frame.
  void noteModule(Node callee, const ShaderModule *module, bool isByItself, const Budget &budget);
  Findings finish(const Budget &budget, const Describer &describer);

  const Script &script_;
  Sources &sources_;
  const imports::Setup &setup_;
  Findings found_;
  ShaderMaker maker_;

private:
  static constexpr unsigned maxFrames = 2000;

  std::set<SourceSpan> followedCalls_;
  unsigned framesVisited_ = 0;
  llvm::DenseMap<std::pair<const Script *, uint32_t>, bool> creators_;
};

} // namespace wgsld::host
