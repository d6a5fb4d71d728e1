#include "analysis/host/name_uses.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

bool isValueOf(Node node, StringRef key) {
  return node.parent().is("pair") && node.parent()["key"].text().trim("'\"") == key;
}

Node literalAround(const Script &script, Span spelling) {
  for (Node node : script.root().subtree())
    if (node.is("string", "template_string") && node.span().size() == spelling.size() + 2 &&
        node.span().contains(spelling))
      return node;
  return {};
}

/// The routes of some mentions, and the uses that branch off them.
class Routes {
public:
  explicit Routes(llvm::ArrayRef<const Mention *> mentions) {
    for (const Mention *mention : mentions)
      llvm::append_range(steps_, mention->route);
  }

  Node findBranch(Node literal) const {
    for (Node step : steps_)
      if (Node other = step.is("member_expression") ? otherAccess(step) : otherUseOfVariable(step))
        return other;
    return otherUseOfContainer(literal);
  }

private:
  /// A label means nothing to the program.
  bool isAccountedFor(Node use) const {
    if (use.parent().is("template_substitution"))
      return isValueOf(use.parent().parent(), "label");
    return llvm::is_contained(steps_, use) || isValueOf(use, "label") ||
           use.parent().is("type_query");
  }

  /// Any file may import what is exported.
  Node otherUseOfVariable(Node name) const {
    const Variable *variable = name.script().variableOf(name);
    if (variable == nullptr)
      return {};
    if (Node statement = variable->name.parent().parent().parent();
        statement.is("export_statement") && variable->name.parent().is("variable_declarator"))
      return variable->name;
    for (Node use : variable->uses)
      if (!isAccountedFor(use) || use.parent().is("export_specifier"))
        return use;
    return {};
  }

  Node otherAccess(Node access) const {
    for (Node other : access.script().membersNamed(access["property"].text()))
      if (other.is("member_expression") && other.field() != "left" && !isAccountedFor(other))
        return other;
    return {};
  }

  /// A string in a list or an object goes wherever that goes.
  static Node otherUseOfContainer(Node literal) {
    if (isValueOf(literal, "entryPoint") || literal.field() == "key" ||
        literal.parent().is("computed_property_name"))
      return {};
    Node container = literal;
    while (container.parent().is("array", "object", "pair") || container.parent().isWrapper())
      container = container.parent();
    Node holder =
        container.parent().is("variable_declarator") ? container.parent()["name"] : Node();
    const Variable *variable = holder ? literal.script().variableOf(holder) : nullptr;
    if (variable == nullptr || container.unwrapped() == literal)
      return {};
    if (holder.parent().parent().parent().is("export_statement"))
      return holder;
    for (Node use : variable->uses) {
      bool readsOneProperty =
          container.unwrapped().is("object") && use.parent().is("member_expression");
      if (variable->uses.size() > 1 && !readsOneProperty)
        return use;
    }
    return {};
  }

  std::vector<Node> steps_;
};

bool isInDescriptor(Node node) {
  for (; node && !node.isFunction(); node = node.parent())
    if (isValueOf(node, "entryPoint") || isValueOf(node, "constants"))
      return true;
  return false;
}

/// The descriptors of C++ and Python are not read, so any such string may be in one.
std::vector<NameUse> findQuoted(const SourceFile &host, StringRef name) {
  std::vector<NameUse> uses;
  std::string quoted = format("\"{0}\"", name);
  for (size_t at = host.text().find(quoted); at != StringRef::npos;
       at = host.text().find(quoted, at + 1))
    uses.push_back({{host.id(), Span{0, static_cast<uint32_t>(name.size())}.shiftedBy(at + 1)},
                    /*isInDescriptor=*/true});
  return uses;
}

bool isWholeString(Node node) {
  return node.is("string_fragment") && node.parent().text().size() == node.text().size() + 2;
}

/// As `fs${kind}` or `'fs' + kind` may be to `fs2d`.
bool mayBeCompletedTo(Node start, StringRef name) {
  if (!start.is("string_fragment") || start.text() == name || !name.starts_with(start.text()))
    return false;
  Node literal = start.parent();
  if (literal.is("template_string"))
    return literal.text().drop_front().starts_with((start.text() + "${").str());
  return isWholeString(start) && literal.field() == "left" && literal.parent()["operator"].is("+");
}

Node objectAround(const Script &script, Span property) {
  for (Node node : script.root().subtree())
    if (node.span() == property && node.parent().is("object"))
      return node.parent();
  return {};
}

/// Whether an expression is a global, or a variable that holds another object and no copy.
bool isOtherObject(Node expression, Node object) {
  const Variable *variable = expression.script().variableOf(expression.unwrapped());
  if (variable == nullptr)
    return expression.unwrapped().is("identifier");
  Node declarator = variable->name.parent();
  Node value = declarator.is("variable_declarator") ? declarator["value"].unwrapped() : Node();
  return value.is("object") && value != object &&
         llvm::none_of(value.children(), [](Node child) { return child.is("spread_element"); });
}

bool mayReadFrom(Node name, Node object) {
  Node parent = name.parent();
  if (parent.is("member_expression") && name.field() == "property")
    return !isOtherObject(parent["object"], object);
  return isWholeString(name) || name.is("shorthand_property_identifier_pattern") ||
         (parent.is("pair_pattern") && name.field() == "key") ||
         (parent.is("property_signature") && name.field() == "name");
}

void addWholeWords(const SourceFile &host, Span within, StringRef word,
                   std::vector<SourceSpan> &places) {
  StringRef text = host.text().take_front(within.end);
  auto isInWord = [&](size_t at) {
    return at < text.size() && (llvm::isAlnum(text[at]) || text[at] == '_');
  };
  for (size_t at = text.find(word, within.begin); at != StringRef::npos;
       at = text.find(word, at + 1))
    if (!isInWord(at - 1) && !isInWord(at + word.size()))
      places.push_back({host.id(), Span{0, static_cast<uint32_t>(word.size())}.shiftedBy(at)});
}

} // namespace

std::vector<SourceSpan> findKeyReads(const Script &reader, const Script &writer, const Mention &key,
                                     StringRef name) {
  Node object = objectAround(writer, key.property.span);
  if (isValueOf(object, "constants"))
    return {};
  std::vector<SourceSpan> reads;
  for (Node node : reader.root().subtree())
    if (node.text() == name && !key.property.contains(node.place()) && mayReadFrom(node, object))
      reads.push_back(node.place());
  return reads;
}

std::vector<SourceSpan> findInCodeStrings(const SourceFile &host, StringRef name) {
  std::vector<SourceSpan> places;
  if (isEvaluated(host.language()) && host.text().contains(name) &&
      Script::isWorthParsing(host.text()))
    for (Node node : host.parsed<Script>().root().subtree())
      if (node.is("regex_pattern") || (node.is("string_fragment", "string_content") &&
                                       node.text().find_first_of(";=") != StringRef::npos))
        addWholeWords(host, node.span(), name, places);
  return places;
}

std::optional<SourceSpan> findOtherUse(const Script &speller,
                                       llvm::ArrayRef<const Mention *> mentions) {
  for (const Mention *mention : mentions)
    if (mention->read)
      return mention->read;
  Node other =
      Routes(mentions).findBranch(literalAround(speller, mentions.front()->spelling->span));
  return other ? std::optional(other.place()) : std::nullopt;
}

std::vector<NameUse> findNameUses(const SourceFile &host, StringRef name, bool isKey) {
  if (!isEvaluated(host.language()))
    return findQuoted(host, name);
  if (!Script::isWorthParsing(host.text()))
    return {};
  std::vector<NameUse> uses;
  for (Node node : host.parsed<Script>().root().subtree()) {
    if (mayBeCompletedTo(node, name))
      uses.push_back({node.place(), /*isInDescriptor=*/false});
    if (node.text() != name)
      continue;
    bool selects = node.field() == "property" || (node.field() == "index" && node.is("number"));
    bool setsProperty = node.is("shorthand_property_identifier") || node.field() == "key" ||
                        (selects && node.parent().field() == "left");
    if (isWholeString(node) || (isKey && setsProperty))
      uses.push_back({node.place(), isInDescriptor(node)});
  }
  return uses;
}

} // namespace wgsld::host
