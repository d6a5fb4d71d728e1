// Says what is left unchecked, so that silence can be trusted.

#include "analysis/project/queries.h"

#include "analysis/base/wording.h"
#include "analysis/host/glance.h"

#include "llvm/Support/xxhash.h"

namespace wgsld {
namespace {

using Level = Coverage::Level;

struct Explanation {
  /// Follows "because". `{0}` is the text of the unknown part.
  const char *reason;
  const char *help = "";
};

Explanation explain(Cause cause) {
  switch (cause) {
  case Cause::Import:
    return {"`{0}` is not found", "install or build the project once, or for an include add its "
                                  "folder to `includeFolders` in `wgsld.toml`"};
  case Cause::AmbiguousInclude:
    return {"`{0}` could be one of several files",
            "add the right one's folder to `includeFolders` in `wgsld.toml`"};
  case Cause::Placeholder:
    return {"`{0}` is filled in by a template",
            "give its value under `[macros]` or `[flags]` in `wgsld.toml`"};
  case Cause::Value:
    return {"`{0}` is not known until the program runs"};
  case Cause::Fragment:
    return {"the text that it is joined to is not known",
            "if it is a whole module, write `// wgsld module` in it, or add the function that "
            "takes it to `shaderFunctions` in `wgsld.toml`"};
  case Cause::PartialBranches:
    return {"the branches of `{0}` hold only parts of a statement or declaration",
            "set its flags under `[flags]` in `wgsld.toml`"};
  case Cause::Flag:
    return {"`{0}` depends on a flag that is not set",
            "set its flags under `[flags]` in `wgsld.toml`"};
  case Cause::Choice:
    return {"`{0}` chooses between texts, which are not tried in every combination"};
  case Cause::Engine:
    return {"the engine adds to it for `{0}`"};
  case Cause::OutsideName:
    return {"`{0}` is declared outside it"};
  case Cause::None:
  case Cause::RuledOut:
    break;
  }
  llvm_unreachable("that leaves nothing unknown");
}

std::string reasonFor(Project &project, UnknownPart part) {
  return format(explain(part.cause).reason, excerpt(project.textOf(part.place)));
}

SourceSpan startOf(const Shader &shader) { return shader.map().toSource(Span()); }

SourceDiagnostic notChecked(SourceSpan place, llvm::StringRef reason, std::string help = "") {
  return {DiagnosticKind::NotChecked,
          Severity::Hint,
          place,
          format("this shader is not checked, because {0}", reason),
          {},
          std::move(help)};
}

/// It is placed on the most telling cause in the file, and has a note for each other kind.
SourceDiagnostic partlyChecked(Project &project, FileId file, llvm::ArrayRef<UnknownPart> parts) {
  std::map<std::pair<bool, Cause>, UnknownPart> firstOfEach;
  for (UnknownPart part : parts)
    firstOfEach.try_emplace({part.place.file != file, part.cause}, part);
  UnknownPart main = firstOfEach.begin()->second;
  SourceDiagnostic hint{DiagnosticKind::PartlyChecked,
                        Severity::Hint,
                        main.place,
                        "this shader is only partly checked, because " + reasonFor(project, main),
                        {},
                        explain(main.cause).help};
  EnumSet<Cause, uint16_t> told = {main.cause};
  for (UnknownPart part : llvm::make_second_range(firstOfEach)) {
    if (!told.contains(part.cause))
      hint.notes.push_back({part.place, "and because " + reasonFor(project, part)});
    told.insert(part.cause);
  }
  return hint;
}

SourceDiagnostic untrusted(const SourceFile &file, llvm::StringRef text, SourceSpan start) {
  if (imports::looksLikeWesl(text) || imports::looksLikeNagaOil(text))
    return notChecked(start, "WESL and naga_oil are linked only in files of their own");
  if (file.language() == Language::Rust)
    return notChecked(start, "it is in a test, or is rewritten in a way that cannot be followed",
                      "if it is a whole module, write `// wgsld module` in it");
  if (host::trustOfUnmarkedStrings(file.path()) == Trust::None)
    return notChecked(start, "a test may hold text that is wrong on purpose",
                      "if it is a whole module, write `// wgsld module` in it");
  return notChecked(start, "a script rewrites it in a way that cannot be followed");
}

Coverage coverageOf(Project &project, FileId file, Shader &shader) {
  SourceSpan start = startOf(shader);
  if (shader.trust() == Trust::None) {
    return {Level::None, {}, untrusted(*project.read(start.file), shader.text(), start)};
  }
  std::vector<UnknownPart> parts = shader.unknownParts();
  if (parts.empty())
    return {Level::Full};
  return {Level::Part, {}, partlyChecked(project, file, parts)};
}

/// A wrapper's call is followed from its callers, which may be in other files.
void addUnfollowedCalls(Project &project, FileId file, std::vector<Coverage> &found) {
  std::shared_ptr<Product> own = project.productOf({file});
  if (own->unfollowedCalls.empty())
    return;
  std::vector<std::shared_ptr<Product>> products = project.productsOf(file);
  for (SourceSpan call : own->unfollowedCalls)
    if (llvm::none_of(products, [&](const std::shared_ptr<Product> &product) {
          return std::ranges::binary_search(product->followedCalls, call);
        }))
      found.push_back({Level::None,
                       {call, 0},
                       notChecked(call, "its text is not known until the program runs",
                                  "mark the text with `/* wgsl */`, or add the function that takes "
                                  "it to `shaderFunctions` in `wgsld.toml`")});
}

bool isFailedImport(const SourceDiagnostic &problem) {
  return problem.isError() && problem.kind == DiagnosticKind::UnresolvedImport;
}

std::vector<Coverage> findCoverage(Project &project, FileId file, bool isForEditor) {
  std::vector<Coverage> found;
  for (Shader *shader : project.shadersOf(file)) {
    // An import that fails has a diagnostic of its own.
    if (shader->origin().isRedundant ||
        (isForEditor && llvm::any_of(shader->problemsOutsideView(), isFailedImport)))
      continue;
    Coverage &added = found.emplace_back(coverageOf(project, file, *shader));
    if (!isForEditor)
      added.identity = {startOf(*shader), llvm::xxh3_64bits(shader->text())};
  }
  addUnfollowedCalls(project, file, found);
  return found;
}

} // namespace

std::vector<Coverage> coverage(Project &project, FileId file) {
  std::vector<Coverage> found = findCoverage(project, file, /*isForEditor=*/false);
  // These have a diagnostic of their own, which names the limit or the encoding.
  std::shared_ptr<const SourceFile> source = project.read(file);
  if (source->language() == Language::Wgsl && source->refusal())
    found.push_back(
        {Level::None, {{file}, 0}, notChecked({file}, "its file cannot be read as text")});
  if (isHost(source->language()))
    for (const Diagnostic &refusal : project.productOf({file})->refusals)
      found.push_back({Level::None,
                       {{file, refusal.span}, 0},
                       notChecked({file, refusal.span},
                                  "its host is past a limit, or cannot be read as text")});
  return found;
}

std::vector<SourceDiagnostic> descriptorCoverage(Project &project, FileId file) {
  std::vector<SourceDiagnostic> hints;
  std::vector<std::shared_ptr<Product>> products = project.productsOf(file);
  for (const auto &[call, unknown] : products.front()->descriptors) {
    auto knowsAll = [&](const std::shared_ptr<Product> &product) {
      auto found =
          std::ranges::lower_bound(product->descriptors, call, {}, &host::DescriptorCall::place);
      return found != product->descriptors.end() && found->place == call && !found->firstUnknown;
    };
    if (call.file == file && llvm::none_of(products, knowsAll))
      hints.push_back({DiagnosticKind::PartlyChecked,
                       Severity::Hint,
                       call,
                       format("this call is only partly checked, because `{0}` is not known until "
                              "the program runs",
                              unknown->key),
                       {{unknown->place, "that is here"}}});
  }
  return hints;
}

std::vector<SourceDiagnostic> coverageHints(Project &project, FileId file) {
  std::vector<SourceDiagnostic> hints;
  std::set<SourceSpan> places;
  for (Coverage &each : findCoverage(project, file, /*isForEditor=*/true)) {
    if (!each.cause || project.layout().silences(file, each.cause->kind))
      continue;
    SourceDiagnostic &hint = *each.cause;
    if (hint.place.file != file)
      hint.notes.insert(hint.notes.begin(), {std::exchange(hint.place, {file}), "that is here"});
    if (places.insert(hint.place).second)
      hints.push_back(std::move(hint));
  }
  return hints;
}

} // namespace wgsld
