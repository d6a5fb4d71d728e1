#pragma once

#include "analysis/module/declaration.h"

namespace wgsld {

/// The statements and operands of a declaration that Chrome drops before it creates a pipeline.
class DeadCode {
public:
  explicit DeadCode(const Declaration &declaration);

  bool empty() const { return outermost_.empty(); }
  bool contains(Span span) const;

private:
  /// In the order of the text.
  std::vector<Span> outermost_;
};

} // namespace wgsld
