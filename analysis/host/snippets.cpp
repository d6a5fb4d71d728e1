#include "analysis/host/snippets.h"

#include "analysis/base/wording.h"
#include "analysis/host/glance.h"
#include "analysis/syntax/lexer.h"
#include "analysis/templates/engines.h"

#include <map>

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

/// The names in a text, and whether a declaration's keyword comes before each somewhere.
std::map<StringRef, bool> namesIn(StringRef text) {
  using enum TokenKind;
  std::map<StringRef, bool> names;
  SymbolTable symbols;
  Lexer lexer(text, symbols);
  TokenKind previous = EndOfText;
  for (Token token = lexer.next(); token.kind != EndOfText; token = lexer.next()) {
    if (token.kind == Identifier)
      names[text.slice(token.span.begin, token.span.end)] |=
          llvm::is_contained({Struct, Fn, Const, Alias, Override}, previous);
    previous = token.kind;
  }
  return names;
}

/// The last name of what a call calls.
StringRef calleeOf(Node call) {
  Node callee = call[call.is("new_expression") ? "constructor" : "function"].unwrapped();
  return (callee["property"] ? callee["property"] : callee).text();
}

/// The function that an expression is an argument of. Empty for none.
StringRef functionGiven(Node text) {
  Node call = text.parent().parent();
  return text.parent().is("arguments") && call.is("call_expression") && !createsModule(call)
             ? calleeOf(call)
             : "";
}

/// `name` in `name: value`, `x.name = value` or `x.name[key] = value`. Otherwise empty.
StringRef propertyGiven(Node node) {
  if (node.is("pair"))
    return node["key"].text();
  Node target = node.is("assignment_expression") ? node["left"] : Node();
  return (target.is("subscript_expression") ? target["object"] : target)["property"].text();
}

bool someEngineHas(std::vector<StringRef> templates::Engine::*names, StringRef name) {
  return !name.empty() &&
         llvm::any_of(templates::allEngines(), [&](const templates::Engine &engine) {
           return llvm::is_contained(engine.*names, name);
         });
}

bool holdsCode(StringRef text) { return holdsAny(text, {";", "{"}); }

class SnippetFinder {
public:
  SnippetFinder(const Script &script, Evaluator &evaluator, ShaderMaker &maker)
      : script_(script), evaluator_(evaluator), maker_(maker) {}

  void run() {
    Span lastFileUse;
    Span lastString;
    for (Node node : script_.root().subtree()) {
      if (node.is("call_expression", "new_expression"))
        addArgument(node);
      else if (someEngineHas(&templates::Engine::shaderProperties, propertyGiven(node)))
        addEngineShader(node[node.is("pair") ? "value" : "right"]);
      else if (!lastFileUse.contains(node.span()) && isShaderFile(node))
        lastFileUse = addUseOfFile(node);
      else if (node.is("template_string", "string") && node.isMarked())
        lastString = add(node, Trust::Snippet);
      else if (node.is("template_string", "string") && !lastString.contains(node.span()) &&
               isUnmarkedWgsl(node))
        lastString = add(wholeText(node), trustOfUnmarkedStrings(script_.path()));
    }
    for (const Script::Element &element : script_.elements()) {
      if (!element.type.contains_insensitive("wgsl"))
        continue;
      TextBuilder builder;
      builder.appendLiteral(script_, element.content, '\0', /*isRaw=*/true);
      if (Value text = std::move(builder).finish(); text.is<Text>())
        maker_.add(*text.as<Text>(), Trust::Snippet);
    }
  }

private:
  Value evaluate(Node expression) {
    evaluator_.startQuestion();
    return evaluator_.evaluate({expression});
  }

  /// Gives the span of the expression.
  Span add(Node expression, Trust trust) {
    if (Value value = evaluate(expression); value.is<Text>())
      maker_.add(*value.as<Text>(), trust, /*reachesCompiler=*/false, functionGiven(expression));
    return expression.span();
  }

  void addArgument(Node call) {
    StringRef name = calleeOf(call);
    Node arguments = call["arguments"];
    if (arguments.is("template_string")) {
      if (name.equals_insensitive("wgsl"))
        add(call, Trust::Snippet);
    } else if (llvm::is_contained(evaluator_.setup().shaderFunctions, name)) {
      for (Node argument : arguments.children())
        addWholeModule(evaluate(argument));
    } else if (someEngineHas(&templates::Engine::fragmentFunctions, name)) {
      if (Value value = evaluate(arguments.firstChild()); value.is<Text>())
        maker_.add(*value.as<Text>(), Trust::Chunk);
    }
  }

  /// An argument may also be a label, or an object that holds the text.
  void addWholeModule(const Value &argument) {
    Value code = argument.is<Object>() ? evaluator_.property(argument, "code") : argument;
    if (const Text *text = code.as<Text>(); text != nullptr && maker_.ask(text->view, holdsCode))
      maker_.add(*text, Trust::Exact);
  }

  /// The same property may be given GLSL, and other libraries may have one of that name.
  void addEngineShader(Node expression) {
    Value value = evaluate(expression);
    const Text *text = value.as<Text>();
    if (text != nullptr && maker_.ask(text->view, looksLikeWgsl) &&
        templates::engineFor(maker_.read(text->view), evaluator_.setup().engines) != nullptr)
      maker_.add(*text, Trust::Exact);
  }

  /// Most strings are short, and no record is kept of those.
  bool mayHoldWgsl(Node literal) {
    return literal.text().contains('\n') ? maker_.ask(viewOf(literal), mayHoldShaders)
                                         : mayHoldShaders(literal.text());
  }

  bool isUnmarkedWgsl(Node literal) {
    if (literal.field() == "arguments" || !mayHoldWgsl(literal))
      return false;
    Value value = evaluate(literal);
    return value.is<Text>() && maker_.ask(value.as<Text>()->view, looksLikeWgsl);
  }

  bool isShaderFile(Node node) const {
    const Variable *variable = node.is("identifier") ? script_.variableOf(node) : nullptr;
    return variable != nullptr && variable->name != node &&
           variable->name.parent().is("import_clause") &&
           variable->name.parent().parent()["source"].text().contains_insensitive(".wgsl");
  }

  /// Returns the span of the string expression that the file is in.
  Span addUseOfFile(Node name) {
    Node whole = wholeText(name);
    if (whole.unwrapped() != name || whole.parent()["operator"].is("+="))
      add(whole, Trust::Part);
    else if (Value file = evaluate(name); file.is<Text>() && !isShown(*file.as<Text>()))
      addWithHostNames(*file.as<Text>());
    return whole.span();
  }

  bool isShown(const Text &file) const {
    FileId source = file.view->segments().front().source.file;
    return llvm::any_of(maker_.shaders(), [&](const auto &shader) {
      return shader->map().fromSource(SourceOffset{source, 0}).has_value();
    });
  }

  /// A file that goes where we cannot follow is most often a whole module. But if it lacks a name
  /// that a string of the host declares, the two are probably joined.
  void addWithHostNames(const Text &file) {
    TextView view = *file.view;
    for (auto [name, isDeclared] : namesIn(maker_.read(file.view))) {
      auto declared = isDeclared ? hostNames().end() : hostNames().find(name);
      if (declared == hostNames().end())
        continue;
      // The checker accepts any use of a name that is so declared.
      view.appendHole(declared->second, Cause::Value,
                      format("\n;alias {0} = {1};", name, holeText));
    }
    if (view.hasHoles())
      maker_.add(textOf(std::move(view)), Trust::Exact);
  }

  /// What the strings of this script, and of those that it imports, declare.
  const std::map<StringRef, SourceSpan> &hostNames() {
    if (hostNames_)
      return *hostNames_;
    hostNames_.emplace();
    addHostNames(script_);
    for (Node statement : script_.root().firstChild().children())
      if (statement.is("import_statement"))
        if (Value imported = evaluator_.import(script_, statement["source"].text().trim("'\""));
            imported.is<Exports>())
          addHostNames(*imported.as<Exports>()->script);
    return *hostNames_;
  }

  void addHostNames(const Script &script) {
    maker_.read(viewOf(script.root()));
    for (Node node : script.root().subtree())
      if (node.is("string_fragment") && node.text().contains(' '))
        for (auto [name, isDeclared] : namesIn(node.text()))
          if (auto begin = static_cast<uint32_t>(name.data() - script.text().data()); isDeclared)
            hostNames_->try_emplace(
                name, SourceSpan{script.file(),
                                 Span{0, static_cast<uint32_t>(name.size())}.shiftedBy(begin)});
  }

  const Script &script_;
  Evaluator &evaluator_;
  ShaderMaker &maker_;
  std::optional<std::map<StringRef, SourceSpan>> hostNames_;
};

} // namespace

void addSnippets(const Script &script, Evaluator &evaluator, ShaderMaker &maker) {
  SnippetFinder(script, evaluator, maker).run();
}

} // namespace wgsld::host
