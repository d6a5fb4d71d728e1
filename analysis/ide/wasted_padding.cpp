#include "analysis/ide/wasted_padding.h"

#include "analysis/ide/struct_layout.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

/// The search for an order takes the square of this.
constexpr size_t mostMembers = 64;

/// In a buffer, directly or as parts of others.
llvm::SetVector<TypeId> typesInBuffers(const Analysis &analysis) {
  const TypeStore &types = analysis.stores().types;
  llvm::SetVector<TypeId> found;
  for (const Declaration &declaration : analysis.outline().all())
    if (const Type &view = types[declaration.checked.interface.type];
        declaration.kind() == NodeKind::Var && declaration.checked.role.binding &&
        view.isMemoryView())
      found.insert(view.element);
  // NOLINTNEXTLINE(modernize-loop-convert): each type may add its parts.
  for (size_t next = 0; next < found.size(); ++next) {
    TypeId type = found[next];
    if (types.kind(type) == TypeKind::Array)
      found.insert(types[type].element);
    else if (types.kind(type) == TypeKind::Struct)
      for (const Member &member : types.structOf(type).members)
        found.insert(member.type);
  }
  return found;
}

/// Whether its author has seen to the layout, or other rules than alignment bear on it.
bool mustStay(const Analysis &analysis, const Member &member) {
  const Type &type = analysis.stores().types[member.type];
  llvm::StringRef name = analysis.spelling(member.name);
  bool isPadding = name.starts_with("_") || name.contains_insensitive("pad") ||
                   name.contains_insensitive("unused") || name.contains_insensitive("reserved");
  // In `uniform` memory a struct or array may have to begin at a multiple of 16.
  bool isNested = (type.is(TypeKind::Struct) || type.is(TypeKind::Array)) && type.alignment < 16;
  return isPadding || isNested || member.alignment != type.alignment || member.size != type.size ||
         member.io.location || member.io.builtin;
}

struct Packing {
  llvm::SmallVector<llvm::StringRef> names;
  uint64_t end = 0;
};

/// Takes at each step the member that needs the least padding, and of those the most aligned.
Packing packTightly(const Analysis &analysis, std::vector<Member> members) {
  Packing packing;
  while (!members.empty()) {
    auto next = std::ranges::min_element(members, {}, [&](const Member &member) {
      return std::pair(llvm::alignTo(packing.end, member.alignment), -int64_t{member.alignment});
    });
    packing.end = llvm::alignTo(packing.end, next->alignment) + next->size;
    packing.names.push_back(analysis.spelling(next->name));
    members.erase(next);
  }
  return packing;
}

} // namespace

std::vector<Diagnostic> findWastedPadding(const Analysis &analysis) {
  const TypeStore &types = analysis.stores().types;
  std::vector<Diagnostic> found;
  for (TypeId id : typesInBuffers(analysis)) {
    const Type &type = types[id];
    if (!type.is(TypeKind::Struct) || !hasLayout(type) || type.has(Trait::RuntimeSized))
      continue;
    const StructType &structure = types.structOf(id);
    const Declaration *declaration = analysis.names().owner(structure.name);
    if (declaration == nullptr || declaration->hasErrors() ||
        structure.members.size() > mostMembers ||
        llvm::any_of(structure.members, std::bind_front(mustStay, std::cref(analysis))))
      continue;
    Packing packing = packTightly(analysis, structure.members);
    uint64_t size = llvm::alignTo(packing.end, type.alignment);
    if (size * 5 <= type.size * 4)
      found.push_back(
          {.kind = DiagnosticKind::StructPadding,
           .severity = Severity::Info,
           .span = analysis.nameSpan(*declaration),
           .message =
               format("`{0}` takes {1} bytes, but would take {2} with its members in another order",
                      types.name(id), type.size, size),
           .help = format("the order is `{0}`; change the code that fills the buffer to match",
                          llvm::join(packing.names, ", "))});
  }
  return found;
}

} // namespace wgsld
