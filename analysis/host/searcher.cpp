#include "analysis/host/searcher.h"

#include "analysis/base/wording.h"
#include "analysis/host/glance.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

/// It is no error, since the browser has no such limit.
Diagnostic refusal(Span span, StringRef unchecked, StringRef limit) {
  return {DiagnosticKind::LimitExceeded, Severity::Info, span,
          format("{0} not checked, because of wgsld's limit of {1}", unchecked, limit)};
}

Diagnostic refuseAsBundle(StringRef text) {
  Diagnostic refused = refusal({}, "the shaders in this file are",
                               text.size() > Script::maxSize ? "1 MiB for a host file"
                                                             : "500 bytes for the average line");
  refused.help = "if it is a bundle, add it to `exclude` in `wgsld.toml`";
  return refused;
}

/// A browser can read a page in another encoding, but we cannot.
Findings refuseEncoding(const SourceFile &host) {
  std::string ascii = host.bytes().str();
  std::erase(ascii, '\0');
  if (!mayHoldShaders(ascii))
    return {};
  if (isEvaluated(host.language()) && !Script::isWorthParsing(ascii))
    return {.refusals = {refuseAsBundle(ascii)}};
  Diagnostic problem = *host.refusal();
  problem.severity = Severity::Warning;
  return {.refusals = {problem}};
}

} // namespace

std::optional<Findings> passOver(const SourceFile &host) {
  if (host.refusal())
    return refuseEncoding(host);
  if (!mayHoldShaders(host.text()))
    return Findings();
  if (isEvaluated(host.language()) && !Script::isWorthParsing(host.text()))
    return Findings{.refusals = {refuseAsBundle(host.text())}};
  return std::nullopt;
}

/// A wrapper of a wrapper names no WebGPU method, but nearly always says what it is for.
bool Searcher::mayCreate(Node function) {
  auto [verdict, isNew] = creators_.try_emplace(function.key());
  if (isNew)
    verdict->second = maker_.ask(viewOf(function), [](StringRef text) {
      return holdsAny(text.lower(), {"shader", "pipeline", "module", "bindgroup", "bind_group"});
    });
  return verdict->second;
}

void Searcher::noteModule(Node callee, const ShaderModule *module, bool isByItself,
                          const Budget &budget) {
  constexpr size_t mostRefusals = 20;
  if (module != nullptr)
    followedCalls_.insert(callee.place());
  if (!isByItself || &callee.script() != &script_)
    return;
  bool isKnown = module != nullptr && module->shader->isFullyKnown();
  if (!isKnown && !budget.limitMet().empty() && found_.refusals.size() < mostRefusals)
    found_.refusals.push_back(refusal(callee.span(), "some of this shader is", budget.limitMet()));
  else if (module == nullptr)
    found_.unfollowedCalls.push_back(callee.place());
}

Findings Searcher::finish(const Budget &budget, const Describer &describer) {
  if (!script_.limitMet().empty())
    found_.refusals = {refusal({}, "the shaders in this file are", script_.limitMet())};
  else if (budget.isExhausted())
    found_.refusals = {refusal({}, "some of this file is", "5,000,000 steps for one file")};
  else if (framesVisited_ > maxFrames)
    found_.refusals.push_back(refusal({}, "some of this file is", "2,000 calls of wrappers"));
  found_.descriptors = describer.calls();
  found_.followedCalls.assign(followedCalls_.begin(), followedCalls_.end());
  if (found_.refusals.empty() && found_.missingFiles.empty())
    found_.basis = {sources_, setup_, maker_.takeRecord()};
  return std::move(found_);
}

} // namespace wgsld::host
