#include "analysis/imports/variant.h"

#include "analysis/imports/sketch.h"

namespace wgsld::imports {
namespace {

std::vector<Span> merged(std::vector<Span> spans) {
  std::ranges::sort(spans);
  std::vector<Span> apart;
  for (Span span : spans) {
    if (apart.empty() || apart.back().end < span.begin)
      apart.push_back(span);
    apart.back().end = std::max(apart.back().end, span.end);
  }
  return apart;
}

Item describe(const DialectFile &file, const Sketch &sketch, uint32_t start) {
  auto wordAt = [&](Span relative) {
    Span span = relative.shiftedBy(start);
    return WrittenName{file.text.slice(span.begin, span.end), span};
  };
  Item item{sketch.kind, {start, start + sketch.length}};
  if (!sketch.name.empty())
    item.name = wordAt(sketch.name);
  if (!sketch.stage.empty())
    item.stage = sketch.stage.shiftedBy(start);
  if (!sketch.body.empty())
    item.body = sketch.body.shiftedBy(start);
  item.locals.reserve(sketch.locals.size());
  for (Span local : sketch.locals)
    item.locals.push_back(wordAt(local).text);
  item.uses.reserve(sketch.freeNames.size());
  for (Span name : sketch.freeNames) {
    Use use{wordAt(name)};
    if (const Path *path = file.pathAt(use.word.span.begin);
        path != nullptr && spanOf(*path) == use.word.span)
      use.path = path;
    item.uses.push_back(use);
  }
  return item;
}

} // namespace

Variant::Variant(const DialectFile &file, Superposition branches)
    : Superposition(std::move(branches)), file(file), hidden(file.directives) {
  for (auto [index, branch] : llvm::enumerate(file.branches))
    if (!isActive(index))
      hidden.push_back(branch.body);
  hidden = merged(std::move(hidden));
  for (const Import &import : file.imports)
    if (isActive(import.branch))
      imports.try_emplace(import.name.text, &import);

  std::string plain = file.asPlainText(hidden);
  // The directive that ends a chain of branches leaves room for its hole.
  for (const Hole &hole : holes)
    if (hole.offset + hole.text.size() < plain.size() && plain[hole.offset] == ' ')
      plain.replace(hole.offset, hole.text.size(), hole.text);
  sketchDeclarations(plain, [&](const Sketch &sketch, uint32_t start) {
    items.push_back(describe(file, sketch, start));
    isOpen |= sketch.opensModule;
  });
  for (size_t index = items.size(); index-- > 0;) {
    if (items[index].name.text.empty())
      continue;
    items[index].nextRival = find(items[index].name.text);
    itemsByName_[items[index].name.text] = index;
  }
}

const Item &Variant::itemAt(uint32_t offset) const {
  auto item =
      llvm::partition_point(items, [&](const Item &each) { return each.extent.end <= offset; });
  return item == items.end() ? items.back() : *item;
}

const Item *Variant::find(llvm::StringRef name) const {
  auto found = itemsByName_.find(name);
  return found == itemsByName_.end() ? nullptr : &items[found->second];
}

} // namespace wgsld::imports
