#include "analysis/eval/literal.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/Error.h"

#include <charconv>

namespace wgsld {
namespace {

[[noreturn]] void doesNotFit(llvm::StringRef literal, TypeKind kind, double value = 0) {
  failRange(format("`{0}` does not fit in `{1}`", excerpt(literal), scalarName(kind)), kind, value);
}

bool isHexadecimal(llvm::StringRef text) { return text.starts_with_insensitive("0x"); }

Number integerLiteral(llvm::StringRef text) {
  llvm::StringRef digits = text;
  TypeKind kind = TypeKind::AbstractInt;
  if (digits.consume_back("i"))
    kind = TypeKind::I32;
  else if (digits.consume_back("u"))
    kind = TypeKind::U32;
  int64_t value = 0;
  if (digits.getAsInteger(/*Radix=*/0, value) || !isInRange(kind, static_cast<double>(value)))
    doesNotFit(text, kind);
  return Number::integer(kind, value);
}

/// Exact, but slower than `from_chars`, which cannot tell underflow from overflow.
double parseSlowly(llvm::StringRef digits) {
  bool lacksExponent = isHexadecimal(digits) && !digits.contains_insensitive('p');
  llvm::APFloat value(llvm::APFloat::IEEEdouble());
  llvm::consumeError(value
                         .convertFromString((digits + (lacksExponent ? "p0" : "")).str(),
                                            llvm::APFloat::rmNearestTiesToEven)
                         .takeError());
  return value.convertToDouble();
}

Number floatLiteral(llvm::StringRef text) {
  llvm::StringRef digits = text;
  bool isHex = isHexadecimal(text);
  TypeKind kind = TypeKind::AbstractFloat;
  if (!isHex || text.contains_insensitive('p')) {
    if (digits.consume_back("f"))
      kind = TypeKind::F32;
    else if (digits.consume_back("h"))
      kind = TypeKind::F16;
  }
  double value = 0;
  if (isHex || std::from_chars(digits.begin(), digits.end(), value).ec != std::errc())
    value = parseSlowly(digits);
  if (!isInRange(kind, value))
    doesNotFit(text, kind, value);
  Number number = Number::real(kind, value);
  if (isHex && number.asReal() != value)
    throw EvaluationError(
        format("`{0}` has more precision than `{1}` can hold", excerpt(text), scalarName(kind)));
  return number;
}

} // namespace

Number evaluateLiteral(TokenKind kind, llvm::StringRef text) {
  if (kind == TokenKind::IntLiteral)
    return integerLiteral(text);
  return kind == TokenKind::FloatLiteral ? floatLiteral(text)
                                         : Number::boolean(kind == TokenKind::True);
}

} // namespace wgsld
