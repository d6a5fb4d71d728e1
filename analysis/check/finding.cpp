#include "analysis/check/finding.h"

#include "analysis/base/wording.h"

namespace wgsld {

Finding &Finding::suggest(llvm::StringRef misspelt, llvm::ArrayRef<llvm::StringRef> choices) {
  SpellingCorrector corrector(misspelt);
  for (llvm::StringRef choice : choices)
    corrector.consider(choice);
  if (!corrector.best().empty())
    fix = {place.span, corrector.best().str()};
  return advise(suggestAmong(misspelt, choices));
}

} // namespace wgsld
