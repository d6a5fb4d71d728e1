// Does what a preprocessor would, as far as that can be known: it pastes includes, takes the
// branches that are decided, superposes the others and makes a hole of each placeholder.

#pragma once

#include "analysis/compose/shader.h"
#include "analysis/files/sources.h"
#include "analysis/imports/dialect.h"
#include "analysis/templates/choices.h"
#include "analysis/templates/engines.h"
#include "analysis/templates/markup.h"

namespace wgsld::templates {

struct Expander {
  Sources &sources;
  const imports::Setup &setup;
  ScanMode mode = ScanMode::Template;
  /// May be null.
  const Engine *engine = nullptr;
  bool areUnsetFlagsFalse = false;

  /// Fills in the view, the problems and the inclusions.
  ShaderText expand(const TextView &written, const Choices &choices = {}) const;
};

} // namespace wgsld::templates
