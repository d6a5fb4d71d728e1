#pragma once

#include "analysis/base/target.h"

#include <string>
#include <vector>

namespace wgsld {

/// What becomes of a module after its text is put together.
struct Conventions {
  /// Most modules need no more than a target, so one stands for its conventions.
  Conventions(Target target = Target::Browser) : target(target) {}
  friend bool operator==(const Conventions &, const Conventions &) = default;

  Target target;
  /// The major version of wgpu's compiler, from `oldestNaga` to `newestNaga`.
  unsigned nagaVersion = newestNaga;
  /// No setting, lock file or dependency names that version; it follows from Bevy's.
  bool isNagaImplied = false;
  /// A module for wgpu must suit a browser too.
  bool isPortable = false;
  /// Glob patterns for the names that a library or a build step declares.
  std::vector<std::string> outsideNames;
  /// A library gives each resource its `@group` and `@binding`, and each vertex input its
  /// `@location`.
  bool bindsAutomatically = false;
};

} // namespace wgsld
