#include "analysis/base/diagnostic_kind.h"

namespace wgsld {

llvm::ArrayRef<DiagnosticDescription> allDiagnosticKinds() {
  static const DiagnosticDescription kinds[] = {
#define DIAGNOSTIC(Name, Code, Rule, Wrong, Fixed) {DiagnosticKind::Name, Code, Rule, Wrong, Fixed},
#include "analysis/base/diagnostic_kinds.def"
  };
  return kinds;
}

} // namespace wgsld
