#include "analysis/eval/functions.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld::eval {

Number add(Number left, Number right) { return left + right; }
Number subtract(Number left, Number right) { return left - right; }
Number multiply(Number left, Number right) { return left * right; }
Number divide(Number left, Number right) { return left / right; }
Number remainder(Number left, Number right) { return left % right; }
Number negate(Number value) { return -value; }

Number complement(Number value) {
  return value.kind() == TypeKind::Bool ? Number::boolean(!value.asBool())
                                        : Number::integer(value.kind(), ~value.asInteger());
}

Number bitAnd(Number left, Number right) {
  return Number::integer(left.kind(), left.asInteger() & right.asInteger());
}

Number bitOr(Number left, Number right) {
  return Number::integer(left.kind(), left.asInteger() | right.asInteger());
}

Number bitXor(Number left, Number right) {
  return Number::integer(left.kind(), left.asInteger() ^ right.asInteger());
}

Number shiftLeft(Number value, Number amount) { return value << amount; }
Number shiftRight(Number value, Number amount) { return value >> amount; }

Number equal(Number left, Number right) { return Number::boolean(left == right); }
Number notEqual(Number left, Number right) { return Number::boolean(left != right); }
Number less(Number left, Number right) { return Number::boolean(left < right); }
Number lessOrEqual(Number left, Number right) { return Number::boolean(left <= right); }
Number greater(Number left, Number right) { return Number::boolean(left > right); }
Number greaterOrEqual(Number left, Number right) { return Number::boolean(left >= right); }

Number select(Number ifFalse, Number ifTrue, Number condition) {
  return condition.asBool() ? ifTrue : ifFalse;
}

Lanes all(Operands operands) {
  return {Number::boolean(llvm::all_of(operands[0], [](Number lane) { return lane.asBool(); }))};
}

Lanes any(Operands operands) {
  return {Number::boolean(llvm::any_of(operands[0], [](Number lane) { return lane.asBool(); }))};
}

} // namespace wgsld::eval
