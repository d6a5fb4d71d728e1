#include "analysis/imports/dialect_file.h"

#include "analysis/base/hole.h"
#include "analysis/imports/dialect_reader.h"
#include "analysis/imports/variant.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::imports {

using llvm::StringRef;

DialectFile::DialectFile(const SourceFile &file, Dialect dialect)
    : id(file.id()), path(file.path()), text(file.text()), dialect(dialect) {
  // A template is read as naga_oil, which is near enough for its outline and its formatting.
  if (dialect == Dialect::Wesl)
    readWesl(*this);
  else
    readNagaOil(*this);
  for (const Import &import : imports)
    importsByName_[import.name.text].push_back(&import);
}

DialectFile::~DialectFile() = default;

const Variant &DialectFile::variant(const Assignment &assignment) const {
  if (assignment.leavesUnsetFlagsOpen && !branches.empty()) {
    std::unique_ptr<Variant> &open = openVariants_[assignment.flags];
    if (!open)
      open = std::make_unique<Variant>(*this, Superposition(branches, assignment.flags));
    return *open;
  }
  llvm::BitVector active = activeBranches(branches, assignment);
  auto known = llvm::find_if(variants_, [&](const auto &each) { return each->active == active; });
  return known != variants_.end() ? **known
                                  : *variants_.emplace_back(std::make_unique<Variant>(
                                        *this, Superposition(std::move(active))));
}

llvm::ArrayRef<DeclaredWord> DialectFile::declarationsOf(StringRef name) const {
  auto found = declared.find(name);
  return found == declared.end() ? llvm::ArrayRef<DeclaredWord>() : found->second;
}

llvm::ArrayRef<const Import *> DialectFile::importsOf(StringRef name) const {
  auto found = importsByName_.find(name);
  return found == importsByName_.end() ? llvm::ArrayRef<const Import *>() : found->second;
}

bool DialectFile::isCode(Span word) const {
  auto directive =
      llvm::partition_point(directives, [&](Span each) { return each.end < word.end; });
  auto placeholder = llvm::partition_point(
      placeholders, [&](const WrittenName &each) { return each.span.end < word.end; });
  return (directive == directives.end() || !directive->contains(word)) &&
         (placeholder == placeholders.end() || !placeholder->span.contains(word));
}

const Path *DialectFile::pathAt(uint32_t offset) const {
  auto found =
      llvm::partition_point(paths, [&](const Path &each) { return spanOf(each).end <= offset; });
  return found != paths.end() && spanOf(*found).begin <= offset ? &*found : nullptr;
}

std::string DialectFile::asPlainText(llvm::ArrayRef<Span> hidden) const {
  std::string plain = text.str();
  auto fill = [&](Span span, char byte) {
    std::fill_n(plain.begin() + span.begin, span.size(), byte);
  };
  for (const Path &each : paths)
    fill(spanOf(each), 'q');
  for (const WrittenName &placeholder : placeholders)
    fill(placeholder.span, holeByte);
  for (Span span : hidden)
    fill(span, ' ');
  return plain;
}

Assignment DialectFile::openAssignment(Flags flags) const {
  // One may depend on an earlier one.
  for (int round = 0; round < 2 && !defines.empty(); ++round) {
    llvm::BitVector active = activeBranches(branches, {flags});
    llvm::BitVector undecided = undecidedBranches(branches, flags);
    for (const Define &define : defines) {
      bool isOpen = false;
      for (uint32_t branch = define.branch; branch != Branch::none && !isOpen;
           branch = branches[branch].parent)
        isOpen = undecided[branch];
      if (isOpen)
        flags.erase(define.name.str());
      else if (define.branch == Branch::none || active[define.branch])
        flags[define.name.str()] = define.value;
    }
  }
  return {.flags = std::move(flags), .leavesUnsetFlagsOpen = true};
}

Assignment DialectFile::defaultAssignment(Flags flags) const {
  if (defines.empty())
    return {std::move(flags)};
  // One may depend on an earlier one.
  for (int round = 0; round < 2; ++round) {
    llvm::BitVector active = activeBranches(branches, {flags});
    for (const Define &define : defines)
      if (define.branch == Branch::none || active[define.branch])
        flags[define.name.str()] = define.value;
  }
  return {std::move(flags)};
}

} // namespace wgsld::imports
