#pragma once

#include "analysis/module/reach.h"

namespace wgsld::pipeline {

/// A texture and a sampler that meet in a call of a builtin.
struct Sampled {
  const Declaration *texture = nullptr;
  const Declaration *sampler = nullptr;
};

/// `used` is all that one entry point reaches. Both are followed through parameters and `let`.
std::vector<Sampled> findSampled(const Analysis &analysis, const Reach &used);

} // namespace wgsld::pipeline
