// Help with writing imports.

#pragma once

#include "analysis/ide/completion.h"
#include "analysis/project/project.h"

namespace wgsld {

/// None unless the offset is in an import, or after `::`.
std::optional<Completions> completePath(Project &project, SourceOffset at);

/// Adds to the completions of a WESL or naga_oil file the keyword `import`, and the names of other
/// modules that begin as the typed word does.
void addImportable(Project &project, FileId file, Completions &found);

/// An action for each module that declares a name which the file lacks.
std::vector<SourceAction> importFixes(Project &project, imports::LinkedShader &shader,
                                      llvm::StringRef name);

} // namespace wgsld
