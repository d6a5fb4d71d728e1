#include "analysis/builtins/builtin.h"

namespace wgsld {
namespace {

/// Indexed by token kind.
std::vector<BuiltinFunction> operatorTable(llvm::ArrayRef<Builtin> rows) {
  std::vector<BuiltinFunction> table(static_cast<size_t>(TokenKind::Underscore));
  for (size_t kind = 0; kind < table.size(); ++kind)
    for (const Builtin &row : rows)
      if (row.name == spelling(static_cast<TokenKind>(kind)))
        table[kind] = {row, parseSignatures(row.overloads), /*isOperator=*/true};
  return table;
}

} // namespace

llvm::ArrayRef<BuiltinFunction> allBuiltins() {
  static const std::vector<BuiltinFunction> functions = [] {
    std::vector<BuiltinFunction> all;
    for (auto rows : {numericRows(), textureRows(), memoryRows(), collectiveRows(), wgpuRows()})
      for (const Builtin &row : rows)
        all.push_back({row, parseSignatures(row.overloads)});
    return all;
  }();
  return functions;
}

const BuiltinFunction &unaryOperator(TokenKind op) {
  static const std::vector<BuiltinFunction> table = operatorTable(unaryOperatorRows());
  return table[static_cast<size_t>(op)];
}

const BuiltinFunction &binaryOperator(TokenKind op) {
  static const std::vector<BuiltinFunction> table = operatorTable(binaryOperatorRows());
  return table[static_cast<size_t>(op)];
}

} // namespace wgsld
