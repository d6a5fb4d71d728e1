#include "analysis/rust/padding.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/rust/names.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

struct Filler {
  std::string name;
  /// Of `u32`s, or of bytes where those do not fit.
  StringRef element;
  uint64_t count = 0;
};

/// What goes between two fields like `last`: a line break and its indent, or a space.
std::string separatorAfter(Node last) {
  StringRef text = last.script().text();
  StringRef before = text.slice(lineAt(text, last.span().begin).begin, last.span().begin);
  return before.trim().empty() ? format(",{0}{1}", lineEnding(text), before) : ", ";
}

/// A comma or a comment after the field then follows the new one.
SourceEdit insertAfter(Node field, const std::string &added) {
  return {{field.place().file, {field.span().end, field.span().end}},
          separatorAfter(field) + added};
}

class Padder {
public:
  Padder(Node structure, Sources &sources) : structure_(structure), names_(sources, budget_) {}

  bool padDeclaration(llvm::ArrayRef<uint64_t> gaps) {
    llvm::SmallVector<Node, 4> fields = operandsOf(structure_["body"]);
    // Data that is stored would lack the new fields.
    if (fields.size() + 1 != gaps.size() || gaps.front() != 0 || derives(structure_, "Deserialize"))
      return false;
    bool isOfWords = llvm::all_of(gaps, [](uint64_t gap) { return gap % 4 == 0; });
    for (auto [field, gap] : llvm::zip(fields, gaps.drop_front())) {
      if (gap == 0)
        continue;
      const Filler &filler = fillers_.emplace_back(
          Filler{freeName(), isOfWords ? "u32" : "u8", isOfWords ? gap / 4 : gap});
      Node visibility = field.firstChild().is("visibility_modifier") ? field.firstChild() : Node();
      edits.push_back(insertAfter(field, format("{0}{1}{2}: [{3}; {4}]", visibility.text(),
                                                visibility ? " " : "", filler.name, filler.element,
                                                filler.count)));
    }
    return true;
  }

  bool padUses(const SourceFile &source) {
    StringRef name = structure_["name"].text();
    if (!source.text().contains(name))
      return true;
    if (!host::Script::isWorthParsing(source.text()))
      return false;
    return llvm::all_of(source.parsed<File>().root().subtree(), [&](Node node) {
      budget_.startQuestion();
      if (node.is("struct_expression", "struct_pattern"))
        return padIfOurs(node);
      return !hidesUses(node);
    });
  }

  std::vector<SourceEdit> edits;

private:
  bool isOurs(Node type) { return names_.ofType(type).item == structure_; }

  /// Under another name or among a macro's tokens, the struct may be made where we do not see it.
  bool hidesUses(Node node) {
    if (node.is("type_item"))
      return isOurs(node["type"]);
    if (node.is("use_as_clause"))
      return lastNameOf(node["path"]) == structure_["name"].text();
    Node name = node.is("token_tree") && node.text().starts_with("{") ? node.previous() : Node();
    return name.text() == structure_["name"].text() || (name.text() == "Self" && isOurs(name));
  }

  bool padIfOurs(Node use) {
    Node path = use[use.is("struct_pattern") ? "type" : "name"];
    // Its attributes would keep their old offsets.
    if (lastNameOf(path) == "VertexBufferLayout")
      return llvm::none_of(use.subtree(),
                           [&](Node part) { return part.is("type_identifier") && isOurs(part); });
    Node type = names_.ofType(path).item;
    // It may be this struct, by a way that we do not follow.
    if (!type)
      return lastNameOf(path) != structure_["name"].text();
    if (type != structure_)
      return true;
    if (use.is("struct_pattern") || use.field() == "left")
      return use.text().contains("..");
    return padExpression(use);
  }

  bool padExpression(Node use) {
    Node last = use["body"].lastChild();
    if (last.is("base_field_initializer"))
      return true;
    std::vector<std::string> zeroes;
    zeroes.reserve(fillers_.size());
    for (const Filler &filler : fillers_)
      zeroes.push_back(format("{0}: [0; {1}]", filler.name, filler.count));
    if (last)
      edits.push_back(insertAfter(last, llvm::join(zeroes, separatorAfter(last))));
    return bool(last);
  }

  std::string freeName() {
    std::string name;
    do
      name = format("_pad{0}", nextNumber_++);
    while (structure_.text().contains(name));
    return name;
  }

  Node structure_;
  host::Budget budget_;
  Names names_;
  std::vector<Filler> fillers_;
  unsigned nextNumber_ = 0;
};

} // namespace

std::optional<std::vector<SourceEdit>> addPadding(Node structure, llvm::ArrayRef<uint64_t> gaps,
                                                  Crate crate, Sources &sources) {
  Padder padder(structure, sources);
  if (!padder.padDeclaration(gaps) ||
      !llvm::all_of(crate, [&](const auto &file) { return padder.padUses(*file); }))
    return std::nullopt;
  std::ranges::sort(padder.edits, {}, &SourceEdit::place);
  return std::move(padder.edits);
}

} // namespace wgsld::rust
