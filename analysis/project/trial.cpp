#include "analysis/project/trial.h"

#include "analysis/compose/from_view.h"
#include "analysis/ide/proposals.h"
#include "analysis/pipeline/problem.h"
#include "analysis/project/queries.h"

namespace wgsld {
namespace {

/// An import that fails is only `info` while it is unused, but an edit may not make it fail. Nor
/// may it have a shader read the wrong bytes.
bool isDamage(const SourceDiagnostic &diagnostic) {
  return diagnostic.isError() || diagnostic.kind == DiagnosticKind::UnresolvedImport ||
         diagnostic.kind == DiagnosticKind::StructLayout;
}

/// Whether mending one problem may merely bring another to light. A mistake in a shader hides those
/// of descriptors, except wrong names, and a bind group must follow a layout that is put right.
bool mayReveal(const SourceDiagnostic &mended, const SourceDiagnostic &found) {
  using enum DiagnosticKind;
  bool wasInShader = mended.kind < PipelineDescriptor;
  if (llvm::is_contained({BindGroup, BindingResource, BufferSize, StructLayout}, found.kind))
    return wasInShader || mended.kind == PipelineLayout;
  if (llvm::is_contained({PipelineDescriptor, PipelineLayout, PipelineVertex, PassState},
                         found.kind))
    return wasInShader;
  return found.kind != PipelineKey && found.kind != PipelineEntryPoint;
}

auto isOfKind(DiagnosticKind kind) {
  return [kind](const SourceDiagnostic &diagnostic) { return diagnostic.kind == kind; };
}

bool isSameError(const SourceDiagnostic &first, const SourceDiagnostic &second) {
  return first.kind == second.kind && first.place.file == second.place.file &&
         first.place.span.begin == second.place.span.begin;
}

std::vector<std::vector<SourceDiagnostic>> errorsOf(const Product &product) {
  llvm::MapVector<const Shader *, std::vector<SourceDiagnostic>> byShader;
  byShader[nullptr] = {}; // For the problems of descriptors alone.
  for (const std::unique_ptr<Shader> &shader : product.shaders)
    byShader[shader.get()] = verdictOf(*shader);
  for (pipeline::Problem &problem : pipeline::check(product.program))
    byShader[problem.shader].push_back(std::move(problem.diagnostic));

  std::vector<std::vector<SourceDiagnostic>> errors;
  for (auto &[shader, found] : byShader) {
    std::erase_if(found, std::not_fn(isDamage));
    errors.push_back(std::move(found));
  }
  return errors;
}

/// Carries an offset across edits, given the places of their old texts and of their new ones. One
/// that is within an edit goes to its start.
uint32_t carry(SourceOffset at, llvm::ArrayRef<SourceSpan> from, llvm::ArrayRef<SourceSpan> to) {
  SourceSpan point{at.file, {at.offset, UINT32_MAX}};
  size_t begun = llvm::upper_bound(from, point) - from.begin();
  if (begun == 0 || from[begun - 1].file != at.file)
    return at.offset;
  Span left = from[begun - 1].span;
  Span reached = to[begun - 1].span;
  return at.offset < left.end ? reached.begin : reached.end + (at.offset - left.end);
}

} // namespace

Project &Trial::apply(llvm::ArrayRef<SourceEdit> edits) {
  oldPlaces_.clear();
  newPlaces_.clear();
  std::vector<SourceFile> drafts;
  while (!edits.empty()) {
    FileId file = edits.front().place.file;
    std::vector<TextEdit> own;
    uint32_t growth = 0; // Wraps around if the text shrinks.
    for (; !edits.empty() && edits.front().place.file == file; edits = edits.drop_front()) {
      const auto &[place, text] = edits.front();
      own.push_back({place.span, text});
      oldPlaces_.push_back(place);
      newPlaces_.push_back(
          {file, Span{0, static_cast<uint32_t>(text.size())}.shiftedBy(place.span.begin + growth)});
      growth += text.size() - place.span.size();
    }
    std::shared_ptr<const SourceFile> source = original_.read(file);
    drafts.emplace_back(file, source->path(), source->language(), applyEdits(source->text(), own));
  }
  copy_.setDrafts(std::move(drafts));
  return copy_;
}

SourceSpan Trial::placeBefore(SourceSpan place) const {
  auto before = [&](uint32_t offset) {
    return carry({place.file, offset}, newPlaces_, oldPlaces_);
  };
  return {place.file, {before(place.span.begin), before(place.span.end)}};
}

SourceOffset Trial::offsetAfter(SourceOffset at) const {
  return {at.file, carry(at, oldPlaces_, newPlaces_)};
}

/// The first few are kept, so that the next edits to be tried are checked incrementally.
std::shared_ptr<Product> Trial::productAfter(const Recipe &recipe, size_t rank) {
  constexpr size_t mostKept = 4;
  return rank < mostKept ? copy_.productOf(recipe) : copy_.borrow(recipe);
}

const Trial::Errors &Trial::errorsBefore(const Recipe &recipe) {
  auto [known, isNew] = errorsBefore_.try_emplace(recipe);
  if (isNew)
    known->second = errorsOf(*original_.borrow(recipe));
  return known->second;
}

void Trial::compare(std::vector<SourceDiagnostic> before, std::vector<SourceDiagnostic> after,
                    const SourceDiagnostic *problem, Outcome &outcome) const {
  auto holdsProblem = [&] {
    return problem != nullptr &&
           llvm::any_of(before, [&](const auto &each) { return isSameError(each, *problem); });
  };
  bool hadProblem = holdsProblem();
  // A misspelt key is taken for the override that it is like, which a new name may no longer be.
  if (problem == nullptr && llvm::any_of(before, isOfKind(DiagnosticKind::PipelineKey)))
    std::erase_if(after, isOfKind(DiagnosticKind::PipelineMissing));
  for (SourceDiagnostic &error : after) {
    error.place = placeBefore(error.place);
    auto same = llvm::find_if(before, [&](const auto &old) { return isSameError(old, error); });
    if (same != before.end())
      before.erase(same);
    else
      (hadProblem && mayReveal(*problem, error) ? outcome.revealed : outcome.broken)
          .push_back(std::move(error));
  }
  // What is left of `before` has gone.
  outcome.isMended |= holdsProblem();
}

Trial::Outcome Trial::compare(llvm::ArrayRef<Recipe> recipes, const SourceDiagnostic *problem) {
  Outcome outcome;
  for (auto [rank, recipe] : llvm::enumerate(recipes)) {
    if (!outcome.broken.empty() || (cancelled_ && cancelled_()))
      break;
    Errors after = errorsOf(*productAfter(recipe, rank));
    bool isClean = llvm::all_of(after, [](const auto &errors) { return errors.empty(); });
    if (isClean && (problem == nullptr || outcome.isMended))
      continue;
    for (auto [was, is] : llvm::zip_longest(errorsBefore(recipe), after))
      compare(was.value_or(Errors::value_type()), is.value_or(Errors::value_type()), problem,
              outcome);
  }
  return outcome;
}

std::optional<SourceNote> Trial::findChangedMeaning(llvm::ArrayRef<Recipe> recipes) {
  for (auto [rank, recipe] : llvm::enumerate(recipes)) {
    if (cancelled_ && cancelled_())
      break;
    std::shared_ptr<Product> before = original_.borrow(recipe);
    std::shared_ptr<Product> after = productAfter(recipe, rank);
    for (auto [was, is] : llvm::zip(before->shaders, after->shaders))
      if (std::optional<Note> change = wgsld::findChangedMeaning(was->analysis(), is->analysis()))
        return SourceNote{was->map().toSource(change->span), fromView(change->message)};
  }
  return std::nullopt;
}

} // namespace wgsld
