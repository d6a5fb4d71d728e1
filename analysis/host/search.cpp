#include "analysis/host/search.h"

#include "analysis/host/descriptors.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

/// The whole of the string expression that a node is a part of.
Node wholeText(Node node) {
  while (true) {
    Node parent = node.parent();
    Node call = parent.parent();
    if (parent.isWrapper() || (parent.is("binary_expression") && parent["operator"].is("+")))
      node = parent;
    else if (parent.is("template_substitution") ||
             (node.field() == "object" && methodOf(call).starts_with("replace")))
      node = call;
    else if (parent.is("array") && methodOf(call.parent()) == "join")
      node = call.parent();
    else if (parent.is("call_expression") && node.field() == "arguments")
      node = parent;
    else
      return node;
  }
}

class Searcher {
public:
  Searcher(const Script &script, Sources &sources)
      : script_(script), evaluator_(sources, script, found_.shaders) {}

  Findings run() && {
    visitCalls({script_.root()}, 0);
    for (const Script::Element &element : script_.elements())
      visitLinkedScript(element.source);
    findSnippets();
    return std::move(found_);
  }

private:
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
    for (Node node : code.node.subtree()) {
      if (!node.is("call_expression", "new_expression"))
        continue;
      if (evaluator_.isExhausted())
        return;
      if (depth == 0)
        evaluator_.startQuestion();
      Closure call = code.with(node);
      bool isSite = createsModule(node) || createsPipeline(node);
      if ((isSite || depth < maxCallDepth) && (depth == 0 || isReached(call, code.node)))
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
    Value callee =
        evaluator_.evaluate(call[call.node.is("new_expression") ? "constructor" : "function"]);
    Node code = callee.is<Function>() ? callee.as<Function>()->code.node
                : callee.is<Class>()  ? callee.as<Class>()->code.node
                                      : Node();
    if (code) {
      if (depth < maxCallDepth && mayCreate(code))
        visitFrame(evaluator_.frameOf(call), depth);
    } else if (createsModule(call.node)) {
      Value module = evaluator_.evaluate(call);
      if (depth == 0 && &call.node.script() == &script_)
        found_.creations.emplace_back(call.node.place(),
                                      module.is<ShaderModule>() &&
                                          module.as<ShaderModule>()->shader->isFullyKnown());
    } else if (createsPipeline(call.node)) {
      llvm::append_range(found_.stages, readDescriptor(evaluator_, call));
    }
  }

  void visitCallbacks(Closure call, unsigned depth) {
    Value callback = evaluator_.evaluate(call.with(call.node["arguments"].firstChild()));
    if (!callback.is<Function>() || !mayCreate(callback.as<Function>()->code.node))
      return;
    Value list = evaluator_.evaluate(call.with(call.node["function"].unwrapped()["object"]));
    if (list.is<List>())
      for (const Value &element : *list.as<List>()->elements)
        visitFrame(evaluator_.makeFrame(*callback.as<Function>(), {element}, /*hasSpread=*/true),
                   depth);
  }

  void visitFrame(const Frame *frame, unsigned depth) {
    auto tellsSomething = [](const Value &value) { return !value.is<Unknown, Global>(); };
    if (frame != nullptr && ++framesVisited_ <= maxFrames &&
        (llvm::any_of(frame->arguments, tellsSomething) || frame->receiver.is<Instance>()))
      visitCalls({frame->function, frame}, depth + 1);
  }

  /// A wrapper of a wrapper names no WebGPU method, but nearly always says what it is for.
  static bool mayCreate(Node code) {
    return llvm::any_of(std::array{"shader", "pipeline", "module"},
                        [&](StringRef word) { return code.text().contains_insensitive(word); });
  }

  /// Text that is marked as WGSL, or joined to a `.wgsl` file, wherever it may go.
  void findSnippets() {
    Span last;
    for (Node node : script_.root().subtree()) {
      bool isMarked = (node.is("template_string", "string") && node.isMarked()) ||
                      (node.field() == "arguments" && node.is("template_string") &&
                       node.parent()["function"].text().equals_insensitive("wgsl"));
      if (isMarked)
        addSnippet(node.field() == "arguments" ? node.parent() : node, Shader::Trust::Snippet);
      else if (!last.contains(node.span()) && isShaderFile(node))
        last = addJoinedFile(node);
    }
    for (const Script::Element &element : script_.elements()) {
      if (!element.type.contains_insensitive("wgsl"))
        continue;
      TextBuilder builder;
      builder.appendLiteral(script_, element.content, '\0', /*isRaw=*/true);
      add(std::move(builder).finish(), Shader::Trust::Snippet);
    }
  }

  bool isShaderFile(Node node) const {
    const Variable *variable = node.is("identifier") ? script_.variableOf(node) : nullptr;
    return variable != nullptr && variable->name != node &&
           variable->name.parent().is("import_clause") &&
           variable->name.parent().parent()["source"].text().contains(".wgsl");
  }

  /// Returns the span of the expression that joins it.
  Span addJoinedFile(Node name) {
    Node whole = wholeText(name);
    if (whole.unwrapped() != name || whole.parent()["operator"].is("+="))
      addSnippet(whole, Shader::Trust::Part);
    return whole.span();
  }

  void addSnippet(Node expression, Shader::Trust trust) {
    evaluator_.startQuestion();
    add(evaluator_.evaluate({expression}), trust);
  }

  void add(const Value &value, Shader::Trust trust) {
    if (const Text *text = value.as<Text>())
      found_.shaders.push_back(
          std::make_unique<Shader>(*text->view, text->isRewritten ? Shader::Trust::None : trust));
  }

  static constexpr unsigned maxCallDepth = 3;
  static constexpr unsigned maxFrames = 2000;

  const Script &script_;
  Findings found_;
  Evaluator evaluator_;
  unsigned framesVisited_ = 0;
};

} // namespace

bool mayHoldShaders(StringRef text) {
  return llvm::any_of(std::array{"createShaderModule", "createRenderPipeline",
                                 "createComputePipeline", "wgsl", "WGSL", "@vertex", "@fragment",
                                 "@compute"},
                      [&](std::string_view sign) {
                        return std::string_view(text).find(sign) != std::string_view::npos;
                      }) &&
         Script::isWorthParsing(text);
}

Findings search(const SourceFile &host, Sources &sources) {
  return Searcher(host.parsed<Script>(), sources).run();
}

} // namespace wgsld::host
