#include "analysis/host/search.h"

#include "analysis/base/wording.h"
#include "analysis/files/paths.h"
#include "analysis/host/descriptors.h"
#include "analysis/host/foreign_strings.h"
#include "analysis/host/glance.h"
#include "analysis/host/rust.h"
#include "analysis/host/snippets.h"

#include <set>

namespace wgsld::host {
namespace {

using llvm::StringRef;

bool isSite(Node call) { return gpuCallOf(call) != GpuCall::None; }

/// If the work runs out, shaders and pipelines should have had theirs, and then the rest of WebGPU.
int urgencyOf(Node call) {
  GpuCall kind = gpuCallOf(call);
  if (kind == GpuCall::CreateModule || kind == GpuCall::CreateComputePipeline ||
      kind == GpuCall::CreateRenderPipeline)
    return 0;
  return kind != GpuCall::None ? 1 : 2;
}

bool extendsAnother(Node type) {
  return llvm::any_of(type.children(), [](Node child) { return child.is("class_heritage"); });
}

/// It is no error, since the browser has no such limit.
Diagnostic refusal(Span span, StringRef unchecked, StringRef limit) {
  return {DiagnosticKind::LimitExceeded, Severity::Info, span,
          format("{0} not checked, because of wgsld's limit of {1}", unchecked, limit)};
}

class Searcher {
public:
  Searcher(const Script &script, Sources &sources, const imports::Setup &setup)
      : script_(script), sources_(sources), maker_(sources, setup, found_.shaders),
        evaluator_(sources, script, setup, maker_) {}

  Findings run() && {
    visitCalls({script_.root()}, 0);
    for (const Script::Element &element : script_.elements())
      visitLinkedScript(element.source);
    addSnippets(script_, evaluator_, maker_);
    checkShaderImports();
    if (!script_.limitMet().empty())
      found_.refusals = {refusal({}, "the shaders in this file are", script_.limitMet())};
    else if (evaluator_.isExhausted())
      found_.refusals = {refusal({}, "some of this file is", "5,000,000 steps for one file")};
    else if (framesVisited_ > maxFrames)
      found_.refusals.push_back(refusal({}, "some of this file is", "2,000 calls of wrappers"));
    found_.descriptors = descriptors_.calls();
    found_.followedCalls.assign(followedCalls_.begin(), followedCalls_.end());
    if (found_.refusals.empty() && found_.missingFiles.empty())
      found_.basis = {sources_, evaluator_.setup(), maker_.takeRecord()};
    return std::move(found_);
  }

private:
  /// Any other kind of path may be a bundler's own.
  void checkShaderImports() {
    for (Node node : script_.root().subtree()) {
      StringRef path = node.text().trim("'\"").split('?').first;
      bool isImported = node.field() == "source" && node.is("string") && !script_.path().empty();
      bool isRelative = path.starts_with("./") || path.starts_with("../");
      if (!isImported || !isRelative || languageOfPath(path) != Language::Wgsl)
        continue;
      // `a.wgsl` may also stand for a module `a.wgsl.js`.
      auto exists = [&](const std::string &place) {
        return llvm::any_of(std::array{"", ".js", ".ts", ".mjs"}, [&](const char *ending) {
          return bool(sources_.find(place + ending));
        });
      };
      if (llvm::none_of(evaluator_.placesOfImport(script_, path), exists))
        found_.missingFiles.push_back({.kind = DiagnosticKind::UnresolvedImport,
                                       .span = node.span(),
                                       .message = format("there is no file `{0}`", excerpt(path))});
    }
  }

  /// A script that a page loads may read the page's elements.
  void visitLinkedScript(StringRef source) {
    if (source.empty() || source.contains("//"))
      return;
    evaluator_.startQuestion();
    Value linked =
        evaluator_.import(script_, source.starts_with("/") ? source.str() : ("./" + source).str());
    if (const auto *exports = linked.as<Exports>();
        exports != nullptr && mayHoldShaders(exports->script->text()))
      visitCalls({exports->script->root()}, 0);
  }

  /// Each call is first seen by itself, and then within each call of its function.
  void visitCalls(Closure code, unsigned depth) {
    std::array<std::vector<Node>, 3> calls;
    for (Node node : code.node.subtree())
      if (node.is("call_expression", "new_expression"))
        calls[urgencyOf(node)].push_back(node);
    for (Node node : llvm::concat<Node>(calls[0], calls[1], calls[2])) {
      if (evaluator_.isExhausted())
        return;
      if (depth == 0)
        evaluator_.startQuestion();
      Closure call = code.with(node);
      if ((isSite(node) || depth < maxCallDepth) && (depth == 0 || isReached(call, code.node)))
        visitCall(call, depth);
    }
  }

  bool isReached(Closure call, Node function) {
    for (Node node = call.node; node != function; node = node.parent())
      if (node.is("switch_body") ||
          (node.isFunction() && !evaluator_.mayRun(call.with(node.parent()))))
        return false;
    return evaluator_.mayRun(call);
  }

  void visitCall(Closure call, unsigned depth) {
    StringRef method = methodOf(call.node);
    if (method == "map" || method == "forEach") {
      visitCallbacks(call, depth);
      return;
    }
    Value callee = evaluator_.evaluateCallee(
        call[call.node.is("new_expression") ? "constructor" : "function"]);
    Node code = callee.is<Function>() ? callee.as<Function>()->code.node
                : callee.is<Class>()  ? callee.as<Class>()->code.node
                                      : Node();
    if (code) {
      if (depth < maxCallDepth && (mayCreate(code) || (callee.is<Class>() && extendsAnother(code))))
        visitFrame(evaluator_.frameOf(call), call, depth);
    } else if (createsModule(call.node)) {
      Value module = evaluator_.evaluate(call);
      if (module.is<ShaderModule>())
        followedCalls_.insert(call.node["function"].place());
      if (depth == 0 && &call.node.script() == &script_)
        noteCreation(call.node, module);
    }
    if (!code && isSite(call.node))
      descriptors_.visit(call, isDoubtful(call));
  }

  void noteCreation(Node call, const Value &module) {
    constexpr size_t mostRefusals = 20;
    bool isKnown = module.is<ShaderModule>() && module.as<ShaderModule>()->shader->isFullyKnown();

    if (!isKnown && !evaluator_.limitMet().empty() && found_.refusals.size() < mostRefusals)
      found_.refusals.push_back(
          refusal(call["function"].span(), "some of this shader is", evaluator_.limitMet()));
    else if (!module.is<ShaderModule>())
      found_.unfollowedCalls.push_back(call["function"].place());
  }

  void visitCallbacks(Closure call, unsigned depth) {
    Value callback = evaluator_.evaluate(call.with(call.node["arguments"].firstChild()));
    if (!callback.is<Function>())
      return;
    Value list = evaluator_.evaluate(call.with(call.node["function"].unwrapped()["object"]));
    if (list.is<List>())
      for (const Value &element : *list.as<List>()->elements)
        if (element.is<Object, Text>() || mayCreate(callback.as<Function>()->code.node))
          visitFrame(evaluator_.makeFrame(*callback.as<Function>(), {element}, /*hasSpread=*/true),
                     call, depth);
  }

  /// Whether a call may not be made at all with what is known of its function's arguments.
  bool isDoubtful(Closure call) {
    return isInDoubtfulCall_ || !evaluator_.mayRun(call) ||
           (call.frame != nullptr && evaluator_.mayBeForOtherCallers(call, call.frame->function));
  }

  void visitFrame(const Frame *frame, Closure call, unsigned depth) {
    auto tellsSomething = [](const Value &value) { return !value.is<Unknown, Global>(); };
    if (frame != nullptr && ++framesVisited_ <= maxFrames &&
        (llvm::any_of(frame->arguments, tellsSomething) || frame->receiver.is<Instance>())) {
      llvm::SaveAndRestore doubt(isInDoubtfulCall_, isDoubtful(call));
      visitCalls({frame->function, frame}, depth + 1);
    }
  }

  /// A wrapper of a wrapper names no WebGPU method, but nearly always says what it is for.
  bool mayCreate(Node code) {
    auto [verdict, isNew] = creators_.try_emplace(code.key());
    if (isNew)
      verdict->second = maker_.ask(viewOf(code), [](StringRef text) {
        return holdsAny(text.lower(), {"shader", "pipeline", "module", "bindgroup"});
      });
    return verdict->second;
  }

  static constexpr unsigned maxCallDepth = 3;
  static constexpr unsigned maxFrames = 2000;

  const Script &script_;
  Sources &sources_;
  Findings found_;
  ShaderMaker maker_;
  Evaluator evaluator_;
  DescriptorReader descriptors_{evaluator_, found_};
  std::set<SourceSpan> followedCalls_;
  unsigned framesVisited_ = 0;
  bool isInDoubtfulCall_ = false;
  llvm::DenseMap<std::pair<const Script *, uint32_t>, bool> creators_;
};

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

Findings searchStrings(const SourceFile &host, Sources &sources, const imports::Setup &setup) {
  Findings found;
  auto add = [&](const TextView &view, Trust trust) {
    for (std::unique_ptr<Shader> &shader : templates::makeShaders({view, trust}, sources, setup))
      found.shaders.push_back(std::move(shader));
  };
  bool isRust = host.language() == Language::Rust;
  if (isRust)
    for (const TextView &view : findConcatenations(host, sources))
      add(view, Trust::Exact);
  // Rust's strings may hold the imports of naga_oil or WESL, which cannot be linked from there.
  for (const TextView &view : findWgslStrings(host))
    add(view, isRust ? Trust::None : trustOfUnmarkedStrings(host.path()));
  return found;
}

} // namespace

Findings search(const SourceFile &host, Sources &sources, const imports::Setup &setup) {
  if (host.refusal())
    return refuseEncoding(host);
  if (!mayHoldShaders(host.text()))
    return {};
  if (!isEvaluated(host.language()))
    return searchStrings(host, sources, setup);
  if (!Script::isWorthParsing(host.text()))
    return {.refusals = {refuseAsBundle(host.text())}};
  return Searcher(host.parsed<Script>(), sources, setup).run();
}

} // namespace wgsld::host
