#include "analysis/builtins/builtin.h"
#include "analysis/builtins/rules.h"

namespace wgsld {
namespace {

using eval::each;

constexpr llvm::StringLiteral division =
    "T: number; (a: V, b: V) -> V;"
    "(a: vecN<T>, b: T) -> vecN<T>; (a: T, b: vecN<T>) -> vecN<T>";
constexpr llvm::StringLiteral sum = "T: number; (a: V, b: V) -> V;"
                                    "(a: vecN<T>, b: T) -> vecN<T>; (a: T, b: vecN<T>) -> vecN<T>;"
                                    "T: float; (a: matCxR<T>, b: matCxR<T>) -> matCxR<T>";
constexpr llvm::StringLiteral product =
    "T: number; (a: V, b: V) -> V;"
    "(a: vecN<T>, b: T) -> vecN<T>; (a: T, b: vecN<T>) -> vecN<T>;"
    "T: float; (a: matCxR<T>, b: vecC<T>) -> vecR<T>; (a: vecR<T>, b: matCxR<T>) -> vecC<T>;"
    "(a: matKxR<T>, b: matCxK<T>) -> matCxR<T>;"
    "(a: matCxR<T>, b: T) -> matCxR<T>; (a: T, b: matCxR<T>) -> matCxR<T>";
constexpr llvm::StringLiteral equality = "T: number|bool; (a: V, b: V) -> V<bool>";
constexpr llvm::StringLiteral ordering = "T: number; (a: V, b: V) -> V<bool>";
constexpr llvm::StringLiteral bitwise = "T: integer|bool; (a: V, b: V) -> V";
constexpr llvm::StringLiteral shift = "T: integer; (a: V, b: V<u32>) -> V";
constexpr llvm::StringLiteral logical = "(a: bool, b: bool) -> bool";

} // namespace

llvm::ArrayRef<Builtin> unaryOperatorRows() {
  static constexpr Builtin rows[] = {
      {"-", "T: signed; (a: V) -> V", "", each<eval::negate>},
      {"!", "T: bool; (a: V) -> V", "", each<eval::complement>},
      {"~", "T: integer; (a: V) -> V", "", each<eval::complement>},
  };
  return rows;
}

llvm::ArrayRef<Builtin> binaryOperatorRows() {
  static constexpr Builtin rows[] = {
      {"+", sum, "", each<eval::add>},
      {"-", sum, "", each<eval::subtract>},
      {"*", product, "", eval::product},
      {"/", division, "", each<eval::divide>, rules::nonZeroDivisor},
      {"%", division, "", each<eval::remainder>, rules::nonZeroDivisor},
      {"==", equality, "", each<eval::equal>},
      {"!=", equality, "", each<eval::notEqual>},
      {"<", ordering, "", each<eval::less>},
      {"<=", ordering, "", each<eval::lessOrEqual>},
      {">", ordering, "", each<eval::greater>},
      {">=", ordering, "", each<eval::greaterOrEqual>},
      {"&", bitwise, "", each<eval::bitAnd>},
      {"|", bitwise, "", each<eval::bitOr>},
      {"^", "T: integer; (a: V, b: V) -> V", "", each<eval::bitXor>},
      {"<<", shift, "", each<eval::shiftLeft>, rules::shiftWithinWord},
      {">>", shift, "", each<eval::shiftRight>, rules::shiftWithinWord},
      {"&&", logical, "", each<eval::bitAnd>},
      {"||", logical, "", each<eval::bitOr>},
  };
  return rows;
}

} // namespace wgsld
