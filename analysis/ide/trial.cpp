#include "analysis/ide/trial.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {
namespace {

std::vector<Diagnostic> errorsOf(const Module &module) {
  std::vector<Diagnostic> errors = module.diagnostics();
  llvm::erase_if(errors, [](const Diagnostic &each) { return each.severity != Severity::Error; });
  return errors;
}

/// Where an offset was before some edits. One within new text goes to the start of its edit.
uint32_t offsetBefore(llvm::ArrayRef<TextEdit> edits, uint32_t offset) {
  for (const TextEdit &edit : edits) {
    if (offset < edit.span.begin + edit.text.size())
      return std::min(offset, edit.span.begin);
    offset = offset - edit.text.size() + edit.span.size();
  }
  return offset;
}

} // namespace

Trial::Trial(const Module &module)
    : original_(module), errors_(errorsOf(module)), copy_(module.text().str(), module.target()) {}

Trial::Outcome Trial::attempt(llvm::ArrayRef<TextEdit> edits) {
  copy_.edit({0, static_cast<uint32_t>(copy_.text().size())}, applyEdits(original_.text(), edits));
  copy_.update();
  Outcome outcome{.removed = errors_};
  for (Diagnostic &error : errorsOf(copy_)) {
    error.span = {offsetBefore(edits, error.span.begin), offsetBefore(edits, error.span.end)};
    auto same = llvm::find_if(outcome.removed, [&](const Diagnostic &old) {
      return old.kind == error.kind && old.span.begin == error.span.begin;
    });
    if (same == outcome.removed.end())
      outcome.added.push_back(std::move(error));
    else
      outcome.removed.erase(same);
  }
  return outcome;
}

} // namespace wgsld
