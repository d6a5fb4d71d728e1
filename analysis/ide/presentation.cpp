#include "analysis/ide/presentation.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using llvm::StringRef;

constexpr size_t mostMembersShown = 32;
constexpr size_t longestSignatureLine = 80;

/// A node's text on one line, whatever its length.
std::string oneLine(const Source &source, NodeId node) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(source.spelling(node), words);
  return llvm::join(words, " ");
}

std::string showAttributes(const Source &source, NodeId list, StringRef after = " ") {
  llvm::SmallVector<std::string> attributes;
  for (NodeId attribute : source.tree.children(list))
    attributes.push_back(oneLine(source, attribute));
  return attributes.empty() ? "" : llvm::join(attributes, " ") + after.str();
}

std::string showVariableOrValue(const Analysis &analysis, const Source &source, NodeRef ref) {
  static constexpr const char *keywords[] = {"var", "let", "const", "override"};
  VariableSyntax syntax = source.tree.variable(ref.node);
  std::string text = showAttributes(source, syntax.attributes) +
                     keywords[static_cast<size_t>(ref.kind()) - static_cast<size_t>(NodeKind::Var)];
  if (syntax.templateArguments)
    text += oneLine(source, syntax.templateArguments);
  text += format(" {0}", source.spelling(syntax.name));
  if (syntax.type)
    text += ": " + oneLine(source, syntax.type);
  else if (TypeId type = valueType(analysis, ref); type != errorType)
    text += ": " + analysis.stores().types.name(type);
  bool isEarly = ref.kind() == NodeKind::Const || ref.kind() == NodeKind::Override;
  if (isEarly && syntax.initializer)
    text += " = " + excerpt(source.spelling(syntax.initializer));
  return text;
}

std::string showFunction(const Source &source, NodeId function) {
  FunctionSyntax syntax = source.tree.function(function);
  llvm::SmallVector<std::string> parameters;
  for (NodeId parameter : source.tree.parts(function))
    parameters.push_back(oneLine(source, parameter));
  std::string list = llvm::join(parameters, ", ");
  if (list.size() > longestSignatureLine)
    list = "\n  " + llvm::join(parameters, ",\n  ") + ",\n";
  std::string text = format("{0}fn {1}({2})", showAttributes(source, syntax.attributes, "\n"),
                            source.spelling(syntax.name), list);
  if (syntax.returnType)
    text += " -> " + showAttributes(source, syntax.returnAttributes) +
            oneLine(source, syntax.returnType);
  return text;
}

std::string showStruct(const Source &source, NodeId structure) {
  std::string text =
      format("struct {0} {{\n", source.spelling(source.tree.declaredName(structure)));
  NodeList members = source.tree.parts(structure);
  for (NodeId member : llvm::ArrayRef(members).take_front(mostMembersShown))
    text += "  " + oneLine(source, member) + ",\n";
  return text + (members.size() > mostMembersShown ? "  …\n}" : "}");
}

/// Takes the last line off a text, and gives it without its line ending.
StringRef popLine(StringRef &text) {
  StringRef line = text.substr(text.find_last_of("\r\n") + 1);
  text = text.drop_back(line.size());
  text = text.drop_back(text.ends_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  return line;
}

StringRef withoutMarks(StringRef line, StringRef marks) {
  line = line.trim().ltrim(marks);
  line.consume_front(" ");
  return line;
}

std::string commentAbove(StringRef before) {
  if (!popLine(before).trim().empty())
    return "";
  llvm::SmallVector<StringRef> lines;
  StringRef line = popLine(before).trim();
  if (!line.starts_with("//") && line.consume_back("*/")) {
    for (; !line.contains("/*") && !before.empty(); line = popLine(before).trim())
      lines.push_back(withoutMarks(line, "*"));
    if (!line.consume_front("/*"))
      return "";
    lines.push_back(withoutMarks(line, "*"));
  } else {
    for (; line.starts_with("//"); line = popLine(before).trim())
      lines.push_back(withoutMarks(line, "/"));
  }
  return StringRef(llvm::join(llvm::reverse(lines), "\n")).trim().str();
}

} // namespace

std::string showDeclaration(const Analysis &analysis, NodeRef declaration) {
  Source source = analysis.source(*declaration.declaration);
  if (isVariableOrValue(declaration.kind()))
    return showVariableOrValue(analysis, source, declaration);
  if (declaration.kind() == NodeKind::Function)
    return showFunction(source, declaration.node);
  if (declaration.kind() == NodeKind::Struct)
    return showStruct(source, declaration.node);
  return StringRef(oneLine(source, declaration.node)).rtrim("; ").str();
}

std::string showType(const Analysis &analysis, NodeRef declaration) {
  Source source = analysis.source(*declaration.declaration);
  if (declaration.kind() == NodeKind::Struct)
    return "";
  if (declaration.kind() == NodeKind::Function) {
    llvm::SmallVector<std::string> parameters;
    for (NodeId parameter : source.tree.parts(declaration.node))
      parameters.push_back(showPart(analysis, declaration.with(parameter)));
    NodeId result = source.tree.function(declaration.node).returnType;
    return format("fn({0}){1}{2}", llvm::join(parameters, ", "), result ? " -> " : "",
                  result ? oneLine(source, result) : "");
  }
  if (NodeId written = writtenType(declaration))
    return oneLine(source, written);
  TypeId type = valueType(analysis, declaration);
  return type == errorType ? "" : analysis.stores().types.name(type);
}

std::string showPart(const Analysis &analysis, NodeRef part) {
  NodeId name = part.tree().declaredName(part.node);
  return format("{0}: {1}", name ? analysis.spelling(part.tree()[name].symbol) : "_",
                showType(analysis, part));
}

std::string commentOf(const Analysis &analysis, NodeRef declaration) {
  Span span = analysis.span(*declaration.declaration, declaration.node);
  std::string above = commentAbove(analysis.text().take_front(span.begin));
  StringRef after = analysis.text().drop_front(span.end).ltrim(" \t,");
  if (!above.empty() || !after.starts_with("//"))
    return above;
  return withoutMarks(after.take_front(after.find_first_of("\r\n")), "/").str();
}

std::optional<Overload> chosenOverload(const Analysis &analysis, NodeRef call) {
  if (!call.info().builtin)
    return std::nullopt;
  NodeList children = call.tree().children(call.node);
  llvm::SmallVector<TypeId> arguments;
  bool isConst = true;
  for (NodeId argument : llvm::drop_begin(children)) {
    arguments.push_back(valueType(analysis, call.with(argument)));
    isConst &= call.with(argument).info().stage == Stage::Const;
  }
  NodeList templateArguments = call.tree().children(children.front());
  return resolveOverload(
      analysis.stores().types, builtin(call.info().builtin),
      {arguments, isConst,
       templateArguments.empty() ? TypeId() : call.with(templateArguments[0]).info().type});
}

std::string showOverload(const TypeStore &types, StringRef name, const Overload &overload) {
  llvm::SmallVector<std::string> parameters;
  for (auto [parameter, type] : llvm::zip(overload.signature->parameters, overload.parameters))
    parameters.push_back(format("{0}: {1}", parameter.name, types.name(type)));
  return format("fn {0}({1}){2}", name, llvm::join(parameters, ", "),
                overload.result == voidType ? "" : format(" -> {0}", types.name(overload.result)));
}

} // namespace wgsld
