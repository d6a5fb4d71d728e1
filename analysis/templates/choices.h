// A host may choose among texts as it runs, as in `${isLit ? lit : flat}`. Each way that a choice
// can go is checked as a shader of its own.

#pragma once

#include "analysis/compose/text_view.h"
#include "analysis/files/sources.h"

#include <map>

namespace wgsld::templates {

/// How some of a host's choices are made, by the text of their conditions.
using Choices = std::map<std::string, bool>;

/// For each branch of a host's choices, the way to it.
std::vector<Choices> alternativesOf(const TextView &written, Sources &sources);

/// A condition as its file has it. That of a choice is not in the view at all.
llvm::StringRef conditionTextAt(SourceSpan place, Sources &sources);

} // namespace wgsld::templates
