// Strings, the macros and methods that build them, and the shaders that they become.

#include "analysis/files/paths.h"
#include "analysis/host/text_operations.h"
#include "analysis/rust/evaluator.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

bool continuesLine(Node escape) {
  return escape.is("escape_sequence") && escape.text().substr(1).trim("\r\n").empty();
}

bool isTemplateOfFormat(Node literal) {
  return literal == literal.parent().firstChild() &&
         lastNameOf(literal.parent().parent()["macro"]) == "format";
}

} // namespace

Value Evaluator::evaluateString(Node literal) {
  StringRef written = literal.text();
  bool isRaw = literal.is("raw_string_literal");
  size_t opener = written.find_first_of("\"'") + 1;
  size_t closer = isRaw ? opener - 1 : 1;
  if (written.starts_with("b") || written.starts_with("c") || opener + closer > written.size())
    return {};
  Span rest =
      Span{static_cast<uint32_t>(opener), static_cast<uint32_t>(written.size() - closer)}.shiftedBy(
          literal.span().begin);
  char quote = isTemplateOfFormat(literal) ? '{' : '`';

  host::TextBuilder builder;
  for (Node escape : literal.children()) {
    if (!continuesLine(escape))
      continue;
    // Unlike JavaScript, Rust also skips the white space that the next line starts with.
    builder.appendLiteral(literal.script(), {rest.begin, escape.span().begin}, quote, isRaw);
    size_t next = literal.script().text().find_first_not_of(" \t\r\n", escape.span().end);
    rest.begin = std::min<size_t>(next, rest.end);
  }
  builder.appendLiteral(literal.script(), rest, quote, isRaw);
  return Value::from(finish(std::move(builder)));
}

Value Evaluator::evaluateTextMacro(StringRef name, Term invocation) {
  if (name == "include_str")
    return include(invocation);
  if (name == "format")
    return evaluateFormat(invocation);
  if (name == "env") {
    StringRef folder = names_.crateFolderOf(invocation.node);
    if (operand(invocation, 0).shared().string() != "CARGO_MANIFEST_DIR" || folder.empty())
      return {};
    TextView view;
    view.appendDerived(folder, invocation.node.place());
    return host::textOf(std::move(view));
  }
  host::TextBuilder builder;
  for (Node part : operandsOf(invocation.node))
    builder.append(part.is("float_literal") ? Text{host::viewOf(part)}
                                            : evaluate(invocation.with(part)).shared(),
                   part.place());
  return Value::from(finish(std::move(builder)));
}

Value Evaluator::include(Term invocation) {
  host::Value written = operand(invocation, 0).shared();
  StringRef from = invocation.node.script().path();
  std::optional<StringRef> path = written.string();
  if (!path || from.empty() || languageOfPath(*path) != Language::Wgsl)
    return {};
  const SourceFile *file = sources_.read(resolvePath(folderOf(from), *path));
  if (file == nullptr)
    return {};
  TextView view;
  view.appendVerbatim(file->text(), {file->id(), 0});
  return host::textOf(std::move(view));
}

/// `std::fmt` § Syntax. A field with a format of its own, as `{x:.2}` has, is unknown.
Value Evaluator::evaluateFormat(Term invocation) {
  Value pattern = operand(invocation, 0);
  if (!pattern.is<Text>())
    return {};
  const Text &text = *pattern.as<Text>();
  StringRef whole = maker_.read(text.view);
  host::TextBuilder builder;
  uint32_t copied = 0;
  size_t nextPosition = 0;
  for (size_t at = whole.find_first_of("{}"); at != StringRef::npos && Step(*this);
       at = whole.find_first_of("{}", copied)) {
    bool isDoubled = whole.substr(at + 1).starts_with(whole.substr(at, 1));
    size_t last = isDoubled ? at + 1 : whole.find('}', at);
    if (last == StringRef::npos || last == at)
      return {};
    builder.append(text, {copied, static_cast<uint32_t>(at + isDoubled)});
    copied = last + 1;
    if (isDoubled)
      continue;
    auto [name, style] = whole.slice(at + 1, last).split(':');
    SourceSpan place = text.view->toSource(Span{static_cast<uint32_t>(at), copied});
    // `.*` takes the precision from the arguments too.
    nextPosition += style.contains(".*");
    Value value =
        formatArgument(invocation, name.empty() ? std::to_string(nextPosition++) : name.str());
    builder.append(style.empty() ? value.shared() : host::Value(), place);
  }
  builder.append(text, {copied, static_cast<uint32_t>(whole.size())});
  return Step(*this) ? Value::from(finish(std::move(builder))) : Value();
}

Value Evaluator::formatArgument(Term invocation, StringRef name) {
  llvm::SmallVector<Node, 4> operands = operandsOf(invocation.node);
  auto valueOf = [&](Node given) {
    return evaluate(invocation.with(given.is("assignment_expression") ? given["right"] : given));
  };
  if (size_t position = 0; !name.getAsInteger(10, position))
    return position < operands.size() - 1 ? valueOf(operands[position + 1]) : Value();
  for (Node given : operands)
    if (given.is("assignment_expression") && given["left"].text() == name)
      return valueOf(given);
  return evaluateName(name, invocation);
}

Value Evaluator::callTextMethod(const Text &text, StringRef name, Term call) {
  if (name == "trim" || name == "trim_start" || name == "trim_end")
    return Value::from(host::trim(text, name != "trim_end", name != "trim_start", maker_));
  if (name != "replace" && name != "replacen")
    return {};
  Value sought = operand(call, 0);
  if (name == "replacen" || !sought.is<Text>() || !sought.as<Text>()->isFixed())
    return Text{text.view, host::Handling::Rewritten};
  host::Replacement replacement{maker_.read(sought.as<Text>()->view), operand(call, 1).shared()};
  return Value::from(host::replace(text, replacement, maker_, *this));
}

Value Evaluator::joinTexts(llvm::ArrayRef<Value> parts, const Value &separator, Node place) {
  std::vector<host::Value> shared;
  llvm::transform(parts, std::back_inserter(shared), std::mem_fn(&Value::shared));
  return Value::from(host::join(shared, separator.shared(), place.place(), *this));
}

Value Evaluator::textOfSource(const Value &source) {
  const auto *named = source.as<Named>();
  if (named == nullptr || named->declaration)
    return {};
  if (named->name == "include_wgsl")
    return include(named->written);
  return named->is("ShaderSource", "Wgsl") ? operand(named->written, 0) : Value();
}

Shader *Evaluator::addShaders(const Value &text, Trust trust) {
  if (!text.is<Text>())
    return nullptr;
  return maker_.add(*text.as<Text>(), trust, /*reachesCompiler=*/trust == Trust::Exact);
}

Value Evaluator::createModule(Term call) {
  Value descriptor = operand(call, 0);
  Value text = textOfSource(descriptor);
  if (!text.is<Text>())
    text = textOfSource(memberOf(descriptor, "source").value);
  Shader *shader = addShaders(text, Trust::Exact);
  return shader != nullptr ? Value(host::ShaderModule{call.node, shader}) : Value();
}

} // namespace wgsld::rust
