#include "analysis/eval/constant_store.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {

ConstantId ConstantStore::scalar(Number number) {
  TypeId type = scalarType(number.kind());
  // DenseMap hashes only the low half, which is zero in most floats.
  auto bits = static_cast<uint64_t>(number.bits());
  auto [entry, isNew] = scalars_.try_emplace({type, static_cast<int64_t>(bits ^ (bits >> 32))});
  if (isNew)
    entry->second = constants_.add({type, number.bits()});
  return entry->second;
}

ConstantId ConstantStore::composite(TypeId type, llvm::ArrayRef<ConstantId> parts) {
  if (llvm::all_equal(parts))
    parts = parts.take_front();
  if (ConstantId known = composites_.lookup({type, parts}))
    return known;
  parts = parts.copy(arena_);
  return composites_[{type, parts}] = constants_.add({type, 0, parts});
}

ConstantId ConstantStore::zero(TypeId type) {
  TypeKind kind = types_.kind(type);
  if (isScalar(kind))
    return scalar(Number::fromBits(kind, 0));
  if (ConstantId known = zeros_.lookup(type))
    return known;
  llvm::SmallVector<ConstantId> parts(kind == TypeKind::Struct ? types_.partCount(type) : 1);
  for (uint32_t i = 0; i < parts.size(); ++i)
    parts[i] = zero(types_.partType(type, i));
  ConstantId value = composite(type, parts);
  return zeros_[type] = value;
}

ConstantId ConstantStore::assemble(TypeId type, llvm::ArrayRef<Number> scalars) {
  return assembleNext(type, scalars);
}

ConstantId ConstantStore::assembleNext(TypeId type, llvm::ArrayRef<Number> &scalars) {
  if (isScalar(types_.kind(type))) {
    Number next = scalars.front();
    scalars = scalars.drop_front();
    return scalar(next.convertedTo(types_.kind(type)));
  }
  llvm::SmallVector<ConstantId> parts(types_.partCount(type));
  for (uint32_t i = 0; i < parts.size(); ++i)
    parts[i] = assembleNext(types_.partType(type, i), scalars);
  return composite(type, parts);
}

Number ConstantStore::number(ConstantId id) const {
  return Number::fromBits(types_.kind(type(id)), constants_[id].bits);
}

ConstantId ConstantStore::part(ConstantId id, uint32_t index) const {
  llvm::ArrayRef<ConstantId> parts = constants_[id].parts;
  return parts[parts.size() == 1 ? 0 : index];
}

Lanes ConstantStore::lanes(ConstantId id) const {
  const Type &shape = types_[type(id)];
  if (isScalar(shape.kind))
    return {number(id)};
  Lanes all;
  for (uint32_t i = 0; i < shape.count; ++i)
    all.append(lanes(part(id, i)));
  all.columns = shape.is(TypeKind::Matrix) ? shape.count : 1;
  return all;
}

ConstantId ConstantStore::convert(ConstantId id, TypeId target) {
  if (type(id) == target)
    return id;
  TypeKind kind = types_.kind(target);
  if (isScalar(kind))
    return scalar(number(id).convertedTo(kind));
  if (ConstantId known = conversions_.lookup({id, target}))
    return known;
  llvm::SmallVector<ConstantId> parts(kind == TypeKind::Struct ? types_.partCount(target)
                                                               : constants_[id].parts.size());
  for (uint32_t i = 0; i < parts.size(); ++i)
    parts[i] = convert(part(id, i), types_.partType(target, i));
  ConstantId converted = composite(target, parts);
  return conversions_[{id, target}] = converted;
}

std::string ConstantStore::toString(ConstantId id, size_t budget) const {
  std::string text;
  print(id, budget, text);
  return text;
}

void ConstantStore::print(ConstantId id, size_t budget, std::string &text) const {
  if (isScalar(types_.kind(type(id)))) {
    text += number(id).toString();
    return;
  }
  std::string name = types_.name(type(id));
  text += name.substr(0, name.find('<')) + '(';
  for (uint32_t i = 0; i < types_.partCount(type(id)); ++i) {
    if (i > 0)
      text += ", ";
    if (text.size() > budget) {
      text += "…";
      break;
    }
    print(part(id, i), budget, text);
  }
  text += ')';
}

} // namespace wgsld
