#include "analysis/rust/search.h"

#include "analysis/host/glance.h"
#include "analysis/host/searcher.h"
#include "analysis/rust/descriptors.h"
#include "analysis/rust/materials.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

StringRef macroNameOf(Node node) {
  return node.is("macro_invocation") ? lastNameOf(node["macro"]) : "";
}

/// Whether it gives text to wgpu.
bool isSource(Node node) {
  return macroNameOf(node) == "include_wgsl" || lastNameOf(node["function"]) == "Wgsl";
}

/// The whole of the string expression that a node is a part of.
Node wholeText(Node node) {
  while (true) {
    Node parent = node.parent();
    StringRef method = calledMethod(callOn(node)).text();
    if (llvm::is_contained({"concat", "format"}, macroNameOf(parent.parent())))
      node = parent.parent();
    else if (parent.is("reference_expression", "parenthesized_expression") ||
             parent["operator"].is("+"))
      node = parent;
    else if (method.starts_with("replace") || method == "to_owned" || method == "to_string")
      node = callOn(node);
    else if (parent.is("array_expression") &&
             llvm::is_contained({"concat", "join"}, calledMethod(callOn(parent)).text()))
      node = callOn(parent);
    else
      return node;
  }
}

/// A test may hold text that is wrong on purpose.
bool isInTest(Node node) {
  if (node.script().path().contains("/tests/") || node.script().path().ends_with("/tests.rs"))
    return true;
  for (; node; node = node.parent())
    if (node.is("function_item", "mod_item") &&
        llvm::any_of(attributesOf(node), [](Node each) { return each.text().contains("test"); }))
      return true;
  return false;
}

/// Most files that name a shader only give its path to an engine.
bool mayUseWgpu(StringRef text) {
  return host::holdsAny(
             text, {"wgpu::", "ShaderSource", "_wgsl!", "_pipeline(&", "_layout(&", "_group(&"}) ||
         (host::holdsAny(text, {"include_str!"}) && host::holdsAny(text, {".wgsl"}));
}

class CrateSearcher : host::Searcher {
public:
  CrateSearcher(const SourceFile &host, Sources &sources, const imports::Setup &setup)
      : Searcher(host.parsed<host::Script>(), sources, setup), root_(host.parsed<File>().root()) {
    found_.program.api = pipeline::Api::Wgpu;
  }

  host::Findings run() && {
    if (mayUseWgpu(script_.text()))
      visitCalls({root_}, 0);
    addLooseTexts();
    if (root_)
      found_.program.materials = findMaterials(root_, evaluator_, sources_, setup_.conventions);
    return finish(evaluator_, descriptors_.describer());
  }

private:
  /// Each call is first seen by itself, and then within each call of its function.
  void visitCalls(Term code, unsigned depth) {
    for (Node node : code.node.subtree()) {
      if (evaluator_.isExhausted())
        return;
      if (!node.is("call_expression") && !isSource(node))
        continue;
      if (depth == 0)
        evaluator_.startQuestion();
      visitCall(code.with(node), depth == 0 ? node.function() : code.node, depth);
    }
  }

  void visitCall(Term call, Node function, unsigned depth) {
    bool isOwn = false;
    const Frame *frame = evaluator_.frameOf(call, [&](Node callee) {
      isOwn = true;
      return depth < maxCallDepth && mayCreate(callee);
    });
    auto tellsSomething = [](const Value &value) { return !value.is<Unknown, Instance>(); };
    if (isOwn ? frame == nullptr || llvm::none_of(frame->arguments, tellsSomething)
              : wgpuCallOf(call.node) == GpuCall::None && !isSource(call.node))
      return;

    Reached reached = evaluator_.reach(call, function);
    if (reached == Reached::Never)
      return;
    // Outside any frame, no value depends on the way that the code takes.
    llvm::SaveAndRestore uncertain(isInUncertainCall_,
                                   isInUncertainCall_ || (depth > 0 && reached == Reached::Maybe));
    if (!isOwn)
      visitWgpuCall(call, depth);
    else if (mayVisitFrame())
      visitCalls({frame->function, frame}, depth + 1);
  }

  void visitWgpuCall(Term call, unsigned depth) {
    if (isSource(call.node)) {
      evaluator_.addShaders(evaluator_.textOfSource(evaluator_.evaluate(call)), Trust::Exact);
    } else if (wgpuCallOf(call.node) == GpuCall::CreateModule) {
      Value module = evaluator_.evaluate(call);
      noteModule(calledMethod(call.node), module.as<host::ShaderModule>(), depth == 0, evaluator_);
    } else {
      descriptors_.visit(call, isInUncertainCall_);
    }
  }

  /// Adds the text that is joined to a shader file, or is written like WGSL, wherever that may go.
  void addLooseTexts() {
    Node last;
    for (Node node : root_.subtree()) {
      bool isFile = macroNameOf(node) == "include_str";
      bool mayBeWgsl =
          node.is("string_literal", "raw_string_literal") && host::mayHoldShaders(node.text());
      if (last.contains(node) || (!isFile && !mayBeWgsl) || evaluator_.isExhausted())
        continue;
      evaluator_.startQuestion();
      Node whole = wholeText(node);
      Value part = evaluator_.evaluate({isFile ? node : whole});
      if (!part.is<Text>() ||
          (isFile ? whole == node : !maker_.ask(part.as<Text>()->view, host::looksLikeWgsl)))
        continue;
      last = whole;
      // The tokens of a macro that we do not know may be a pattern for it.
      bool isUntrusted = isInTest(node) || node.parent().is("token_tree");
      evaluator_.addShaders(evaluator_.evaluate({whole}), isFile        ? Trust::Part
                                                          : isUntrusted ? Trust::None
                                                                        : Trust::Chunk);
    }
  }

  Node root_;
  Evaluator evaluator_{sources_, maker_};
  DescriptorReader descriptors_{evaluator_, found_};
  /// Whether the call that is being visited may not be made at all, with the arguments in its
  /// frames.
  bool isInUncertainCall_ = false;
};

} // namespace

host::Findings search(const SourceFile &host, Sources &sources, const imports::Setup &setup) {
  if (std::optional<host::Findings> found = host::passOver(host))
    return std::move(*found);
  if (!mayUseWgpu(host.text()) && !host::declaresWgsl(host.text()) &&
      !host::holdsAny(host.text(), {"AsBindGroup"}))
    return {};
  return CrateSearcher(host, sources, setup).run();
}

} // namespace wgsld::rust
