// `enable`, `requires`, and `diagnostic` as both directive and attribute.

#pragma once

#include "analysis/check/reporter.h"

namespace wgsld {

/// Reports unknown words.
void checkDirective(Reporter &reporter, NodeId directive, Target target);
void checkFilter(Reporter &reporter, NodeId filter);

/// Adds the effect of a declaration, if it is a directive.
void applyDirective(Source source, Directives &directives);
/// Adds the effect of the `@diagnostic` attributes of a function or statement.
void applyFilters(Source source, NodeId owner, Filters &filters);

/// The words of a `diagnostic` directive or attribute. Empty where they are missing.
struct FilterWords {
  llvm::StringRef level;
  std::string rule;
};
FilterWords filterWords(Source source, NodeId filter);

} // namespace wgsld
