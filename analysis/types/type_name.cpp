#include "analysis/base/wording.h"
#include "analysis/types/type_store.h"

namespace wgsld {

const char *scalarName(TypeKind kind) {
  static constexpr const char *names[] = {"AbstractInt",   "i32", "u32", "i64", "u64", "i16", "u16",
                                          "AbstractFloat", "f32", "f16", "f64", "bool"};
  return names[static_cast<size_t>(kind) - static_cast<size_t>(TypeKind::AbstractInt)];
}

std::string TypeStore::sizeName(const Type &type) const {
  if (type.extent == Extent::Fixed)
    return std::to_string(type.count);
  if (type.extent == Extent::Unknown)
    return "…";
  return type.count == 0 ? symbols_[type.sizedBy].str() : "an override-expression";
}

std::string TypeStore::name(TypeId id) const {
  const Type &type = (*this)[id];
  switch (type.kind) {
  case TypeKind::Error:
    return "unknown";
  case TypeKind::Void:
    return "nothing";
  case TypeKind::AbstractInt:
  case TypeKind::I32:
  case TypeKind::U32:
  case TypeKind::AbstractFloat:
  case TypeKind::F32:
  case TypeKind::F16:
  case TypeKind::I64:
  case TypeKind::U64:
  case TypeKind::I16:
  case TypeKind::U16:
  case TypeKind::F64:
  case TypeKind::Bool:
    return scalarName(type.kind);
  case TypeKind::Vector:
    return format("vec{0}<{1}>", type.count, name(type.element));
  case TypeKind::Matrix:
    return format("mat{0}x{1}<{2}>", type.count, (*this)[type.element].count, name(scalarOf(id)));
  case TypeKind::Array:
  case TypeKind::BindingArray:
    return format(type.extent == Extent::Runtime ? "{0}<{1}>" : "{0}<{1}, {2}>",
                  type.is(TypeKind::Array) ? "array" : "binding_array", name(type.element),
                  type.extent == Extent::Runtime ? "" : sizeName(type));
  case TypeKind::CooperativeMatrix:
    return format("coop_mat{0}x{0}<{1}, {2}>", type.count, name(type.element), nameOf(type.role));
  case TypeKind::RayQuery:
    return "ray_query";
  case TypeKind::AccelerationStructure:
    return "acceleration_structure";
  case TypeKind::Struct:
    return symbols_[structOf(id).name].str();
  case TypeKind::Atomic:
    return format("atomic<{0}>", name(type.element));
  case TypeKind::Buffer:
    return type.extent == Extent::Runtime ? "buffer" : format("buffer<{0}>", sizeName(type));
  case TypeKind::Pointer:
  case TypeKind::Reference:
    return format("{0}<{1}, {2}{3}>", type.is(TypeKind::Pointer) ? "ptr" : "ref",
                  nameOf(type.space), name(type.element),
                  type.space == AddressSpace::Storage ? format(", {0}", nameOf(type.access)) : "");
  case TypeKind::Sampler:
    return "sampler";
  case TypeKind::ComparisonSampler:
    return "sampler_comparison";
  case TypeKind::Texture:
    if (isStorage(type.texture))
      return format("{0}<{1}, {2}>", nameOf(type.texture), formatName(type.format),
                    nameOf(type.access));
    return hasSampledType(type.texture)
               ? format("{0}<{1}>", nameOf(type.texture), name(type.element))
               : nameOf(type.texture).str();
  }
  llvm_unreachable("every kind returns");
}

} // namespace wgsld
