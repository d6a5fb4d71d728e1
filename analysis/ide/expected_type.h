// Which types would suit the expression that is being typed.

#pragma once

#include "analysis/ide/open_call.h"

namespace wgsld {

class ExpectedType {
public:
  explicit ExpectedType(const Cursor &cursor);

  /// False for every type if nothing is expected.
  bool isMetBy(TypeId type);

private:
  void expectArgument(const OpenCall &call);

  const Analysis &analysis_;
  TypeId type_ = errorType;
  /// Set instead of the type for an argument of a builtin.
  std::optional<OpenCall> builtinCall_;
  bool isIndex_ = false;
  llvm::DenseMap<TypeId, bool> verdicts_;
};

} // namespace wgsld
