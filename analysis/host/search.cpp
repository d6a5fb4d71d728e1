#include "analysis/host/search.h"

#include "analysis/base/wording.h"
#include "analysis/files/paths.h"
#include "analysis/host/descriptors.h"
#include "analysis/host/foreign_strings.h"
#include "analysis/host/glance.h"
#include "analysis/host/searcher.h"
#include "analysis/host/snippets.h"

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

class ScriptSearcher : Searcher {
public:
  ScriptSearcher(const Script &script, Sources &sources, const imports::Setup &setup)
      : Searcher(script, sources, setup) {}

  Findings run() && {
    visitCalls({script_.root()}, 0);
    for (const Script::Element &element : script_.elements())
      visitLinkedScript(element.source);
    addSnippets(script_, evaluator_, maker_);
    checkShaderImports();
    return finish(evaluator_, descriptors_.describer());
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
      noteModule(call.node["function"], module.as<ShaderModule>(), depth == 0, evaluator_);
    }
    if (!code && isSite(call.node))
      descriptors_.visit(call, mayNotBeMade(call));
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
  bool mayNotBeMade(Closure call) {
    return isInUncertainCall_ || !evaluator_.mayRun(call) ||
           (call.frame != nullptr && evaluator_.mayBeForOtherCallers(call, call.frame->function));
  }

  void visitFrame(const Frame *frame, Closure call, unsigned depth) {
    auto tellsSomething = [](const Value &value) { return !value.is<Unknown, Global>(); };
    if (frame != nullptr && mayVisitFrame() &&
        (llvm::any_of(frame->arguments, tellsSomething) || frame->receiver.is<Instance>())) {
      llvm::SaveAndRestore uncertain(isInUncertainCall_, mayNotBeMade(call));
      visitCalls({frame->function, frame}, depth + 1);
    }
  }

  Evaluator evaluator_{sources_, script_, setup_, maker_};
  DescriptorReader descriptors_{evaluator_, found_};
  bool isInUncertainCall_ = false;
};

Findings searchStrings(const SourceFile &host, Sources &sources, const imports::Setup &setup) {
  Findings found;
  ShaderMaker maker(sources, setup, found.shaders);
  for (TextView &view : findWgslStrings(host))
    maker.add(textOf(std::move(view)), trustOfUnmarkedStrings(host.path()));
  return found;
}

} // namespace

Findings search(const SourceFile &host, Sources &sources, const imports::Setup &setup) {
  if (std::optional<Findings> found = passOver(host))
    return std::move(*found);
  if (!isEvaluated(host.language()))
    return searchStrings(host, sources, setup);
  return ScriptSearcher(host.parsed<Script>(), sources, setup).run();
}

} // namespace wgsld::host
