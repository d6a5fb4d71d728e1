#pragma once

#include "analysis/pipeline/description.h"

namespace wgsld::pipeline {

/// The member of a layout's entry: `buffer`, `storageTexture` and so on.
llvm::StringRef keyOf(BindingKind kind);
/// The key of `BindingLayout::type` within that member.
llvm::StringRef typeKeyOf(BindingKind kind);
/// The values that it may have, the default first.
llvm::ArrayRef<llvm::StringRef> typesOf(BindingKind kind);
/// "a storage texture".
llvm::StringRef describe(BindingKind kind);

/// What a default layout gives a variable of this type (WebGPU § Default pipeline layout). A float
/// texture is `unfilterable-float`, since that depends on its use. None if WebGPU cannot bind it.
std::optional<BindingLayout> layoutFor(const TypeStore &types, TypeId id);

/// Whether a layout's `type`, `sampleType` or `access` serves a variable that needs `needed`.
/// Filtering has a rule of its own. The specification also lets `depth` serve a texture of `f32`,
/// but Dawn does not.
bool serves(llvm::StringRef given, llvm::StringRef needed);

/// Makes a default layout serve a second use of its binding too, if one layout can.
void widen(BindingLayout &layout, const BindingLayout &added);

/// A field that is known, and is written nowhere.
template <typename Value>
Field<Value> known(Value value) {
  return {{}, std::move(value)};
}

} // namespace wgsld::pipeline
