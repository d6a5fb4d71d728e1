#include "analysis/host/script.h"

namespace wgsld::host {

using llvm::StringRef;

bool Script::isWorthParsing(StringRef text) {
  constexpr size_t smallSize = 20 << 10;
  constexpr size_t longestAverageLine = 500;
  auto hasShortLines = [&](char ending) {
    size_t lines = 0;
    for (size_t at = text.find(ending); at != StringRef::npos; at = text.find(ending, at + 1))
      if (text.size() <= longestAverageLine * ++lines)
        return true;
    return false;
  };
  return text.size() <= smallSize ||
         (text.size() <= maxSize && (hasShortLines('\n') || hasShortLines('\r')));
}

Script::Script(const SourceFile &file) : file_(file), text_(file.text()) {
  parseSyntax(*this);
  if (file.language() != Language::Rust)
    resolveScopes(*this);
}

llvm::ArrayRef<Node> Script::membersNamed(StringRef name) const {
  auto found = members_.find(name);
  return found == members_.end() ? llvm::ArrayRef<Node>() : llvm::ArrayRef(found->second);
}

StringRef Node::kind() const { return *this ? script_->entries_[index_].kind : ""; }
StringRef Node::field() const { return *this ? script_->entries_[index_].field : ""; }
Span Node::span() const { return *this ? script_->entries_[index_].span : Span(); }
SourceSpan Node::place() const { return {*this ? script_->file() : FileId(), span()}; }
StringRef Node::text() const { return *this ? script_->text_.slice(span().begin, span().end) : ""; }
bool Node::isMarked() const { return *this && script_->entries_[index_].isMarked; }
uint32_t Node::subtreeEnd() const { return *this ? script_->entries_[index_].subtreeEnd : 0; }

bool Node::isFunction() const {
  return is("arrow_function", "function_declaration", "function_expression", "method_definition",
            "generator_function", "generator_function_declaration", "function_item",
            "closure_expression");
}

bool Node::isWrapper() const {
  return is("parenthesized_expression", "await_expression", "as_expression", "satisfies_expression",
            "non_null_expression", "type_assertion");
}

Node Node::parent() const {
  return index_ == 0 ? Node() : Node(*script_, script_->entries_[index_].parent);
}

Node Node::previous() const {
  uint32_t index = *this ? script_->entries_[index_].previous : 0;
  return index == 0 ? Node() : Node(*script_, index);
}

Node Node::function() const {
  uint32_t index = *this ? script_->entries_[index_].function : 0;
  return index == 0 ? Node() : Node(*script_, index);
}

Node Node::operator[](StringRef field) const {
  for (uint32_t child = index_ + 1; child < subtreeEnd();
       child = script_->entries_[child].subtreeEnd)
    if (script_->entries_[child].field == field)
      return {*script_, child};
  return {};
}

llvm::SmallVector<Node, 4> Node::children() const {
  llvm::SmallVector<Node, 4> found;
  for (uint32_t child = index_ + 1; child < subtreeEnd();
       child = script_->entries_[child].subtreeEnd)
    if (script_->entries_[child].isNamed)
      found.emplace_back(*script_, child);
  return found;
}

Node Node::firstChild() const {
  for (uint32_t child = index_ + 1; child < subtreeEnd();
       child = script_->entries_[child].subtreeEnd)
    if (script_->entries_[child].isNamed)
      return {*script_, child};
  return {};
}

Node Node::lastChild() const {
  llvm::SmallVector<Node, 4> all = children();
  return all.empty() ? Node() : all.back();
}

bool Node::hasElision() const {
  bool followsElement = false;
  for (uint32_t child = index_ + 1; child < subtreeEnd();
       child = script_->entries_[child].subtreeEnd) {
    if (script_->entries_[child].kind == "," && !followsElement)
      return true;
    followsElement = script_->entries_[child].isNamed;
  }
  return false;
}

bool Node::hasToken(StringRef token) const {
  for (uint32_t child = index_ + 1; child < subtreeEnd();
       child = script_->entries_[child].subtreeEnd)
    if (!script_->entries_[child].isNamed && script_->entries_[child].kind == token)
      return true;
  return false;
}

bool Node::contains(Node other) const {
  return script_ == other.script_ && index_ <= other.index_ && other.index_ < subtreeEnd();
}

Node Node::innermost(Span held) const {
  uint32_t found = index_;
  for (uint32_t next = index_ + 1; next < Node(*script_, found).subtreeEnd();) {
    const Script::Entry &entry = script_->entries_[next];
    if (entry.isNamed && entry.span.contains(held))
      found = next++;
    else
      next = entry.subtreeEnd;
  }
  return {*script_, found};
}

Node Node::unwrapped() const {
  Node node = *this;
  while (node.isWrapper())
    node = node.is("type_assertion") ? node.children().back() : node.firstChild();
  return node;
}

} // namespace wgsld::host
