#include "analysis/compose/shader.h"

#include "analysis/base/limits.h"
#include "analysis/compose/fragment.h"

namespace wgsld {
namespace {

TextView framed(TextView view, Trust trust) {
  if (trust == Trust::Snippet || trust == Trust::Chunk)
    return frameFragment(view);
  return trust == Trust::Part ? withOpenEnd(std::move(view)) : view;
}

std::optional<Span> firstOutsideName(const Analysis &analysis) {
  const Environment &environment = analysis.environment();
  if (environment.conventions.outsideNames.empty())
    return std::nullopt;
  for (const Declaration &declaration : analysis.outline().all())
    for (Symbol name : declaration.scopes.freeNames)
      if (analysis.names().owner(name) == nullptr &&
          environment.predeclared(name, analysis.stores().symbols) == nullptr &&
          environment.isOutsideName(analysis.spelling(name)))
        if (NodeId use = firstUse(declaration.tree, declaration.scopes, name))
          return analysis.span(declaration, use);
  return std::nullopt;
}

} // namespace

Shader::Shader(ShaderText text) : origin_(std::move(text)) {
  TextView view = framed(std::exchange(origin_.view, {}), origin_.trust);
  view.append(std::exchange(origin_.appendix, {}));
  text_ = view.takeText();
  map_ = std::move(view);
}

Shader::Shader(const SourceFile &file, Conventions conventions, Shader *former)
    : map_(SourceMap::identity(file.id(), file.whole())),
      origin_{.conventions = std::move(conventions)}, revision_(file.revision()) {
  if (former == nullptr || !canSucceed(*former)) {
    text_ = file.text();
    return;
  }
  std::optional<UnchangedEnds> logged =
      former->revision_ ? file.unchangedSince(*former->revision_) : std::nullopt;
  takeModule(*former, file.text(),
             logged ? *logged : UnchangedEnds::between(former->text(), file.text()));
}

bool Shader::canSucceed(const Shader &former) const {
  return former.module_ && !former.refusal_ && former.origin_.conventions == origin_.conventions;
}

void Shader::takeModule(Shader &former, llvm::StringRef text, UnchangedEnds unchanged) {
  module_ = std::move(former.module_);
  advice_ = std::move(former.advice_);
  Span replaced = unchanged.middleOf(module_->text().size());
  Span inserted = unchanged.middleOf(text.size());
  if (replaced.empty() && inserted.empty())
    return;
  module_->edit(replaced, text.slice(inserted.begin, inserted.end));
  advice_.edit(replaced, inserted.size());
}

void Shader::succeed(Shader &former) {
  if (!canSucceed(former))
    return;
  std::string text = std::move(text_);
  takeModule(former, text, UnchangedEnds::between(former.text(), text));
}

void Shader::become(Shader &&successor) {
  successor.succeed(*this);
  *this = std::move(successor);
}

void Shader::shift(const Shift &shift) {
  map_.shift(shift);
  for (SourceDiagnostic &problem : origin_.problems) {
    shift(problem.place);
    for (SourceNote &note : problem.notes)
      shift(note.place);
  }
  for (Inclusion &inclusion : origin_.inclusions)
    shift(inclusion.name);
}

bool Shader::analyse(llvm::function_ref<bool()> cancelled) {
  if (isUpToDate_)
    return true;
  if (!module_)
    module_ = std::make_unique<Module>(std::move(text_), origin_.conventions);
  try {
    if (!module_->update(cancelled))
      return false;
  } catch (const limits::Exceeded &limit) {
    text_ = text();
    refusal_ = {.kind = DiagnosticKind::LimitExceeded, .message = limit.what()};
    advice_ = {};
    // Blanks keep every offset of the view valid.
    module_ = std::make_unique<Module>(std::string(text_.size(), ' '), origin_.conventions);
    module_->update();
  } catch (...) {
    // An analysis that was abandoned halfway cannot be trusted.
    text_ = text();
    module_.reset();
    throw;
  }
  isUpToDate_ = true;
  return true;
}

const Module &Shader::module() {
  analyse();
  return *module_;
}

std::vector<Diagnostic> Shader::verdict() {
  if (trust() == Trust::None)
    return {};
  analyse();
  return refusal_ ? std::vector{*refusal_} : module().diagnostics();
}

llvm::ArrayRef<Diagnostic> Shader::advice() {
  if (!isFullyKnown())
    return {};
  if (text().size() <= AdviceCache::smallModuleSize)
    settleAdvice();
  return advice_.advice();
}

bool Shader::settleAdvice() { return isFullyKnown() && advice_.refresh(module()); }

bool Shader::isConditionalAt(uint32_t offset) const {
  size_t endOfMark = text().rfind(guardByte, offset);
  return endOfMark != llvm::StringRef::npos && endOfMark > 0 && text()[endOfMark - 1] != guardByte;
}

bool Shader::mayDeclareMore() {
  // A syntax error may have hidden a declaration.
  bool isDamaged = llvm::any_of(analysis().withFindings(), [](const Declaration *declaration) {
    return !declaration->tree.errors.empty() || !declaration->tree.damage.empty();
  });
  const Directives &directives = analysis().environment().directives;
  return trust() != Trust::Exact || isDamaged || refusal_ || directives.hasGap ||
         !directives.partlyKnownNames.empty();
}

std::vector<UnknownPart> Shader::unknownParts() {
  std::vector<UnknownPart> parts;
  for (const Segment &segment : map_.segments())
    if (segment.cause != Cause::None && segment.cause != Cause::RuledOut)
      parts.push_back({segment.cause, segment.source});
  if (std::optional<Span> name = firstOutsideName(analysis()))
    parts.push_back({Cause::OutsideName, map_.toSource(*name)});

  return parts;
}

} // namespace wgsld
