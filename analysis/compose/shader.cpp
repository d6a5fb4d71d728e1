#include "analysis/compose/shader.h"

#include "analysis/base/limits.h"

namespace wgsld {
namespace {

/// A few statements, such as `var a = 1;`, may parse as a module too.
bool looksLikeModule(const Analysis &analysis) {
  auto all = analysis.outline().all();
  return llvm::all_of(all, [](const Declaration &each) { return each.tree.errors.empty(); }) &&
         llvm::any_of(all, [](const Declaration &each) {
           return llvm::is_contained({NodeKind::Function, NodeKind::Struct, NodeKind::Override},
                                     each.kind());
         });
}

TextView withOpenEnd(TextView view) {
  SourceSpan last = view.segments().back().source;
  last.span.begin = last.span.end;
  view.appendDerived("\n;", last);
  view.appendHole(last);
  return view;
}

} // namespace

void removeLinkMarks(std::string &text) {
  for (size_t at = text.find(linkMark); at != std::string::npos; at = text.find(linkMark, at))
    text.erase(at, text.find_first_not_of("0123456789", at + linkMark.size()) - at);
}

SourceDiagnostic Shader::toSource(Diagnostic diagnostic) const {
  removeLinkMarks(diagnostic.message);
  removeLinkMarks(diagnostic.help);
  for (Note &note : diagnostic.notes)
    removeLinkMarks(note.message);
  return view_.toSource(std::move(diagnostic));
}

Shader::Shader(const TextView &view, Trust trust, Target target)
    : view_(fillHoles(trust == Trust::Part || trust == Trust::Snippet ? withOpenEnd(view) : view)),
      trust_(trust), target_(target) {}

const Module &Shader::module() {
  if (doubts_)
    return *module_;
  if (module_ && module_->target() == target_)
    module_->edit({0, static_cast<uint32_t>(module_->text().size())}, view_.text());
  else
    module_ = std::make_unique<Module>(view_.text().str(), target_);
  try {
    module_->update();
  } catch (const limits::Exceeded &limit) {
    refusal_ = {.kind = DiagnosticKind::LimitExceeded, .message = limit.what()};
    // Blanks keep every offset of the view valid.
    module_ = std::make_unique<Module>(std::string(view_.text().size(), ' '), target_);
    module_->update();
  }
  doubts_.emplace(view_, module_->analysis());
  return *module_;
}

std::vector<Diagnostic> Shader::diagnostics() {
  if (trust_ == Trust::None || (trust_ == Trust::Snippet && !looksLikeModule(analysis())))
    return {};
  std::vector<Diagnostic> found = module().diagnostics();
  if (refusal_)
    return {*refusal_};
  std::erase_if(found, [&](const Diagnostic &each) { return doubts_->covers(each); });
  return found;
}

bool Shader::mayDeclareMore() {
  // A syntax error may have hidden a declaration.
  bool isDamaged = llvm::any_of(analysis().withFindings(), [](const Declaration *declaration) {
    return !declaration->tree.errors.empty();
  });
  return trust_ != Trust::Exact || isDamaged || refusal_ || doubts_->isModuleOpen();
}

} // namespace wgsld
