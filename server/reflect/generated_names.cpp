#include "server/reflect/generated_names.h"

#include "analysis/compose/from_view.h"
#include "analysis/ide/struct_layout.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

std::string takeName(const std::string &base, llvm::StringSet<> &taken) {
  std::string name = base;
  for (unsigned number = 2; !taken.insert(name).second; ++number)
    name = base + std::to_string(number);
  return name;
}

} // namespace

StructNames nameStructs(const Analysis &analysis, llvm::StringSet<> &taken) {
  const TypeStore &types = analysis.stores().types;
  StructNames names;
  for (const Declaration &declaration : analysis.outline().all()) {
    TypeId type = declaration.checked.interface.type;
    // Two modules of one shader may each have a struct of one name.
    if (declaration.kind() == NodeKind::Struct && hasLayout(types[type]) &&
        !types[type].has(Trait::Bool))
      names[type] = takeName(fromView(types.name(type)), taken);
  }
  return names;
}

std::string nameConstantsType(llvm::StringRef entryPoint, llvm::StringSet<> &taken) {
  std::string base;
  for (llvm::StringRef word : llvm::split(entryPoint, '_'))
    base.append(word.take_front().upper()).append(word.substr(1));
  // What follows a leading `_` may not be fit to start a name.
  if (entryPoint.starts_with("_"))
    base.insert(0, 1, '_');
  return takeName(base + "Constants", taken);
}

} // namespace wgsld
