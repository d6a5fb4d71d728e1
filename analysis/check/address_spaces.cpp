// Which types may live where (WGSL § Address Spaces, § Constructible Types).

#include "analysis/base/limits.h"
#include "analysis/check/checker.h"

namespace wgsld {
namespace {

struct Refusal {
  const char *reason;
  const char *help = "";
  std::optional<Difference> excuse;
};

std::optional<Refusal> refusalToStore(const Checker &checker, const Type &type, AddressSpace space,
                                      Access access) {
  using enum AddressSpace;
  bool isSharedWithHost = space == Uniform || space == Storage || space == Immediate;
  bool isBufferLike = space == Uniform || space == Storage || space == Workgroup;
  if (type.isHandle())
    return {{"it is a texture or sampler", "declare it at module scope, with no address space"}};
  if (type.is(TypeKind::Pointer))
    return {{"a pointer cannot be stored", "name a pointer with `let`"}};
  if (type.is(TypeKind::Buffer) && !isBufferLike)
    return {{"a buffer belongs in `storage`, `uniform` or `workgroup`"}};
  if (type.has(Trait::Bool) && isSharedWithHost)
    return {{"`bool` cannot be shared with the host", "use `u32`, and compare it with 0"}};
  if (type.has(Trait::WideAtomic) && space != Storage)
    return {{"a 64-bit atomic belongs in `storage`"}};
  if (type.has(Trait::Atomic) && space != Storage && space != Workgroup && !isPayload(space))
    return {{"an atomic belongs in `storage` or `workgroup`"}};
  if (type.has(Trait::Atomic) && access != Access::ReadWrite)
    return {{"an atomic needs to be writable", "write `storage, read_write`",
             Difference::ReadOnlyAtomic}};
  if (type.has(Trait::RuntimeSized) && !isBufferLike)
    return {{"it has no fixed size", "give the array a size, or use `storage`"}};
  if (type.has(Trait::Array) && space == Immediate && !checker.mayUse(Difference::ImmediateArray))
    return {{"that holds no arrays"}};
  return std::nullopt;
}

bool checkArrayLengths(Checker &checker, NodeId node, TypeId type) {
  // Overrides are held only to the device's limit on workgroup storage.
  if (!checker.types[type].has(Trait::LongArray) || checker.environment.isPipeline)
    return true;
  return checker.excuse(
      checker.report(DiagnosticKind::LimitExceeded, node,
                     "`{0}` has more than {1} elements in an array, the limit outside `storage`",
                     type, limits::arrayElementsOutsideStorage),
      Difference::LongArray);
}

} // namespace

std::optional<Access> checkAccessMode(Checker &checker, NodeId node, AddressSpace space) {
  if (!node)
    return defaultAccess(space);
  std::optional<uint32_t> index = checkEnumerant(checker, node, Predeclared::Kind::Access);
  if (!index)
    return std::nullopt;
  auto access = static_cast<Access>(*index);
  if (space != AddressSpace::Storage)
    checker.report(DiagnosticKind::AddressSpace, node,
                   "only `storage` takes an access mode; `{0}` is always `{1}`", nameOf(space),
                   nameOf(defaultAccess(space)));
  else if (access == Access::Write)
    checker.report(DiagnosticKind::AddressSpace, node, "`storage` cannot be write-only")
        .advise({"use `read_write`", Fix::certain(checker.tree.span(node), "read_write")});
  else
    return access;
  return std::nullopt;
}

bool checkStorable(Checker &checker, NodeId node, TypeId type, AddressSpace space, Access access) {
  if (checker.types[type].has(Trait::OverrideSized) && space != AddressSpace::Workgroup) {
    reportOverrideSized(checker, node, format("in the `{0}` address space", nameOf(space)));
    return false;
  }
  if (std::optional<Refusal> refusal =
          refusalToStore(checker, checker.types[type], space, access)) {
    Finding &finding = checker
                           .report(DiagnosticKind::AddressSpace, node,
                                   "`{0}` cannot be in the `{1}` address space: {2}", type,
                                   nameOf(space), refusal->reason)
                           .advise(refusal->help);
    return refusal->excuse && checker.excuse(finding, *refusal->excuse);
  }
  return space == AddressSpace::Storage || checkArrayLengths(checker, node, type);
}

bool requireConstructible(Checker &checker, NodeId node, TypeId id, llvm::StringRef where) {
  const Type &type = checker.types[id];
  if (type.isConstructible())
    return checkArrayLengths(checker, node, id);
  if (type.has(Trait::OverrideSized)) {
    reportOverrideSized(checker, node, where);
    return false;
  }
  Refusal refusal{"it is not plain data"};
  if (type.has(Trait::Atomic))
    refusal = {"an atomic cannot be copied", "use `atomicLoad` and `atomicStore`, or a pointer"};
  else if (type.has(Trait::RuntimeSized))
    refusal = {"it has no fixed size", "use a pointer to it"};
  checker
      .report(DiagnosticKind::InvalidType, node, "`{0}` cannot be used {1}: {2}", id, where,
              refusal.reason)
      .advise(refusal.help);
  return false;
}

} // namespace wgsld
