#include "analysis/module/wgpu_leniency.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {

void softenForWgpu(Diagnostic &diagnostic) {
  if (std::exchange(diagnostic.severity, Severity::Info) == Severity::Error)
    diagnostic.message.insert(0, "in a browser, ");
}

void applyWgpuLeniency(const Directives &directives, std::vector<Diagnostic> &diagnostics) {
  using enum DiagnosticKind;
  for (Diagnostic &diagnostic : diagnostics)
    if (llvm::is_contained({Uniformity, Aliasing, EndlessLoop, ContinueBypass, AmbiguousPrecedence,
                            UnreachableCode},
                           diagnostic.kind))
      softenForWgpu(diagnostic);
  if (directives.hasUnknownWords)
    std::erase_if(diagnostics, [](const Diagnostic &diagnostic) {
      return llvm::is_contained({UnknownName, UnknownAttribute, UnknownEnumerant,
                                 AttributePlacement, TemplateArguments, EntryPoint, ShaderIo},
                                diagnostic.kind);
    });
}

} // namespace wgsld
