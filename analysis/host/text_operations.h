// The methods of strings that JavaScript and Rust share.

#pragma once

#include "analysis/host/budget.h"
#include "analysis/host/shader_maker.h"

namespace wgsld::host {

Value trim(const Text &text, bool atStart, bool atEnd, ShaderMaker &maker);

/// `place` stands for the parts that are unknown.
Value join(llvm::ArrayRef<Value> parts, const Value &separator, SourceSpan place, Budget &budget);

struct Replacement {
  llvm::StringRef sought;
  Value given;
  bool isOfAll = true;
};

Value replace(const Text &text, const Replacement &replacement, ShaderMaker &maker, Budget &budget);

} // namespace wgsld::host
