#include "analysis/types/type_store.h"

#include "analysis/base/limits.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>

namespace wgsld {

constexpr uint32_t uniformAlignment = 16;

TypeStore::TypeStore(SymbolTable &symbols) : symbols_(symbols) {
  types_.reserve(64);
  for (uint32_t kind = 0; kind <= boolType.index; ++kind)
    addDerived({.kind = static_cast<TypeKind>(kind)});
}

TypeId TypeStore::add(const Type &type) { return types_.add(new (arena_) Type(type)); }

[[gnu::noinline]] TypeId TypeStore::addDerived(const Type &type) {
  Type *added = new (arena_) Type(type);
  derive(*added);
  return types_.add(added);
}

TypeId TypeStore::intern(const Type &type) {
  auto bits = [](auto field, unsigned shift) { return static_cast<uint64_t>(field) << shift; };
  std::pair key(bits(type.element.index, 32) | type.count,
                bits(type.sizedBy.index, 32) | bits(type.kind, 24) | bits(type.format, 16) |
                    bits(type.role, 14) | bits(type.texture, 8) | bits(type.space, 4) |
                    bits(type.access, 2) | bits(type.extent, 0));
  auto known = ids_.find(key);
  return known != ids_.end() ? known->second : ids_[key] = addDerived(type);
}

/// WGSL § Alignment and Size.
void TypeStore::derive(Type &type) const {
  const Type &element = type.element ? (*this)[type.element] : type;
  type.traits = type.element ? element.traits : Traits();
  switch (type.kind) {
  case TypeKind::Error:
    type.traits = {Trait::Error};
    break;
  case TypeKind::Void:
  case TypeKind::Struct:
    break;
  case TypeKind::AbstractInt:
  case TypeKind::AbstractFloat:
    type.traits = {Trait::Abstract};
    break;
  case TypeKind::Bool:
    type.traits = {Trait::Bool};
    [[fallthrough]];
  case TypeKind::I32:
  case TypeKind::U32:
  case TypeKind::F32:
    type.size = type.alignment = 4;
    break;
  case TypeKind::I16:
  case TypeKind::U16:
  case TypeKind::F16:
    type.traits = {Trait::Narrow};
    type.size = type.alignment = 2;
    break;
  case TypeKind::I64:
  case TypeKind::U64:
  case TypeKind::F64:
    type.traits = {Trait::Wide};
    type.size = type.alignment = 8;
    break;
  case TypeKind::Vector:
    type.nesting = 1;
    type.size = element.size * type.count;
    type.alignment = element.alignment * (type.count == 2 ? 2 : 4);
    break;
  case TypeKind::Array:
    type.traits.insert(Trait::Array);
    if (llvm::alignTo(element.size, element.alignment) % uniformAlignment != 0)
      type.traits.insert(Trait::Packed);
    if (type.extent == Extent::Fixed && type.count > limits::arrayElementsOutsideStorage)
      type.traits.insert(Trait::LongArray);
    [[fallthrough]];
  case TypeKind::Matrix:
    type.nesting = element.nesting + 1;
    type.alignment = element.alignment;
    type.size = llvm::alignTo(std::min(element.size, limits::typeBytes), element.alignment) *
                (type.extent == Extent::Fixed ? type.count : 1);
    break;
  case TypeKind::Atomic:
    type.traits.insert(Trait::Atomic);
    if (element.is(TypeKind::Vector))
      type.traits.insert(Trait::WideAtomic);
    type.size = element.size;
    type.alignment = element.alignment;
    break;
  case TypeKind::CooperativeMatrix:
    type.size = element.size * type.count * type.count;
    type.alignment = element.alignment;
    break;
  case TypeKind::BindingArray:
    type.traits.insert(Trait::Opaque);
    return;
  case TypeKind::Buffer:
    type.size = type.extent == Extent::Fixed ? type.count : 0;
    [[fallthrough]];
  default:
    type.traits = (type.traits & Traits{Trait::Error}) | Traits{Trait::Opaque};
  }
  if (type.kind >= TypeKind::Sampler)
    type.traits.insert(Trait::Handle);
  if (type.extent == Extent::Unknown ||
      (type.is(TypeKind::Pointer) && type.space == AddressSpace::Unknown))
    type.traits.insert(Trait::Error);
  else if (type.extent != Extent::Fixed)
    type.traits.insert(type.extent == Extent::Runtime ? Trait::RuntimeSized : Trait::OverrideSized);
}

TypeId TypeStore::internVector(uint32_t width, TypeId scalar) {
  auto make = [&] { return intern({.kind = TypeKind::Vector, .element = scalar, .count = width}); };
  if (scalar > boolType || width >= vectors_.front().size())
    return make();
  TypeId &known = vectors_[scalar.index][width];
  return known ? known : known = make();
}

TypeId TypeStore::matrix(uint32_t columns, uint32_t rows, TypeId scalar) {
  return intern({.kind = TypeKind::Matrix, .element = vector(rows, scalar), .count = columns});
}

TypeId TypeStore::array(TypeId element, uint32_t count) {
  return intern({.kind = TypeKind::Array, .element = element, .count = count});
}

TypeId TypeStore::pointer(AddressSpace space, TypeId stored, Access access) {
  return intern({.kind = TypeKind::Pointer, .element = stored, .space = space, .access = access});
}

TypeId TypeStore::reference(AddressSpace space, TypeId stored, Access access) {
  return intern({.kind = TypeKind::Reference, .element = stored, .space = space, .access = access});
}

TypeId TypeStore::storageTexture(TextureKind kind, TexelFormat format, Access access) {
  llvm::StringRef name = formatName(format);
  TypeId channel = f32Type;
  if (format == r64uint)
    channel = scalarType(TypeKind::U64);
  else if (name.ends_with("int"))
    channel = name.ends_with("uint") ? u32Type : i32Type;
  return intern({.kind = TypeKind::Texture,
                 .element = channel,
                 .access = access,
                 .texture = kind,
                 .format = format});
}

TypeId TypeStore::structure(StructType type) {
  Type layout{.kind = TypeKind::Struct, .count = static_cast<uint32_t>(structs_.size())};
  if (type.isIncomplete || type.origin == StructType::Origin::Merged)
    layout.traits.insert(Trait::Error);
  uint64_t endOfPadding = 0;
  for (Member &member : type.members) {
    const Type &memberType = (*this)[member.type];
    member.offset = llvm::alignTo(layout.size, member.alignment);
    layout.size = member.offset + member.size;
    layout.alignment = std::max(layout.alignment, member.alignment);
    layout.nesting = std::max<uint16_t>(layout.nesting, memberType.nesting + 1);
    layout.traits |= member.guard.isAlways() ? memberType.traits : Traits{Trait::Conditional};
    bool isNested = memberType.is(TypeKind::Array) || memberType.is(TypeKind::Struct);
    if ((isNested && member.offset % uniformAlignment != 0) || member.offset < endOfPadding)
      layout.traits.insert(Trait::Packed);
    if (memberType.is(TypeKind::Struct))
      endOfPadding = member.offset + llvm::alignTo(memberType.size, uniformAlignment);
  }
  layout.size = llvm::alignTo(layout.size, layout.alignment);

  llvm::SmallVector<TypeId, 1> &namesakes = structsByName_[type.name];
  for (TypeId known : namesakes)
    if (structOf(known) == type)
      return known;
  TypeId id = namesakes.emplace_back(add(layout));
  if (type.members.size() >= fewestIndexedMembers)
    for (unsigned i = 0; i < type.members.size(); ++i)
      memberIndices_.try_emplace({id, type.members[i].name}, i);
  structs_.push_back(std::move(type));
  return id;
}

Member TypeStore::member(llvm::StringRef name, TypeId type) {
  return {symbols_.intern(name).symbol, type, (*this)[type].alignment, (*this)[type].size};
}

TypeId TypeStore::rayStruct(RayStruct which) {
  TypeId point = vector(3, f32Type);
  if (which == RayStruct::Description)
    return structure({.name = symbols_.intern("RayDesc").symbol,
                      .origin = StructType::Origin::Ray,
                      .members = {member("flags", u32Type), member("cull_mask", u32Type),
                                  member("tmin", f32Type), member("tmax", f32Type),
                                  member("origin", point), member("dir", point)}});
  TypeId transform = matrix(4, 3, f32Type);
  return structure(
      {.name = symbols_.intern("RayIntersection").symbol,
       .origin = StructType::Origin::Ray,
       .members = {member("kind", u32Type), member("t", f32Type),
                   member("instance_custom_data", u32Type), member("instance_index", u32Type),
                   member("sbt_record_offset", u32Type), member("geometry_index", u32Type),
                   member("primitive_index", u32Type), member("barycentrics", vector(2, f32Type)),
                   member("front_face", boolType), member("object_to_world", transform),
                   member("world_to_object", transform)}});
}

TypeId TypeStore::resultStruct(StructType::Origin origin, TypeId value) {

  bool isAbstract = (*this)[value].has(Trait::Abstract);
  StructType result{.origin = origin};
  std::string prefix;
  if (origin == StructType::Origin::Frexp) {
    prefix = "__frexp_result_";
    TypeId exponent = withScalar(value, isAbstract ? scalarType(TypeKind::AbstractInt) : i32Type);
    result.members = {member("fract", value), member("exp", exponent)};
  } else if (origin == StructType::Origin::Modf) {
    prefix = "__modf_result_";
    result.members = {member("fract", value), member("whole", value)};
  } else {
    prefix = "__atomic_compare_exchange_result_";
    result.members = {member("old_value", value), member("exchanged", boolType)};
  }
  if (kind(value) == TypeKind::Vector)
    prefix += "vec" + std::to_string((*this)[value].count) + "_";
  result.name = symbols_.intern(prefix + (isAbstract ? "abstract" : name(scalarOf(value)))).symbol;
  return structure(std::move(result));
}

std::optional<unsigned> TypeStore::findMember(TypeId structure, Symbol name) const {
  llvm::ArrayRef<Member> members = structOf(structure).members;
  if (members.size() < fewestIndexedMembers) {
    const Member *found = std::ranges::find(members, name, &Member::name);
    return found == members.end() ? std::nullopt : std::optional<unsigned>(found - members.begin());
  }
  auto found = memberIndices_.find({structure, name});
  return found == memberIndices_.end() ? std::nullopt : std::optional(found->second);
}

TypeId TypeStore::withScalar(TypeId id, TypeId scalar) {
  const Type &type = (*this)[id];
  if (!isHomogeneous(type.kind))
    return scalar;
  TypeId element = withScalar(type.element, scalar);
  return element == type.element
             ? id
             : intern({type.kind, element, type.count, type.extent, type.sizedBy});
}

uint32_t TypeStore::scalarCount(TypeId id) const {
  const Type &type = (*this)[id];
  return isHomogeneous(type.kind) ? type.count * scalarCount(type.element) : 1;
}

uint32_t TypeStore::partCount(TypeId id) const {
  return kind(id) == TypeKind::Struct ? structOf(id).members.size() : (*this)[id].count;
}

TypeId TypeStore::partType(TypeId id, uint32_t index) const {
  return kind(id) == TypeKind::Struct ? structOf(id).members[index].type : (*this)[id].element;
}

uint64_t TypeStore::stride(TypeId array) const {
  const Type &element = (*this)[(*this)[array].element];
  return llvm::alignTo(element.size, element.alignment);
}

} // namespace wgsld
