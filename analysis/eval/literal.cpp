#include "analysis/eval/literal.h"

#include "analysis/base/decimal.h"
#include "analysis/base/wording.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"

#include <cmath>
#include <limits>

namespace wgsld {
namespace {

[[noreturn]] void doesNotFit(llvm::StringRef literal, TypeKind kind, double value) {
  failRange(format("`{0}` does not fit in `{1}`", excerpt(literal), scalarName(kind)), kind, value);
}

bool isHexadecimal(llvm::StringRef text) { return text.starts_with_insensitive("0x"); }

Number integerLiteral(llvm::StringRef text) {
  llvm::StringRef digits = text;
  TypeKind kind = TypeKind::AbstractInt;
  if (digits.consume_back("i"))
    kind = digits.consume_back("l") ? TypeKind::I64 : TypeKind::I32;
  else if (digits.consume_back("u"))
    kind = digits.consume_back("l") ? TypeKind::U64 : TypeKind::U32;
  uint64_t value = 0;
  if (digits.consumeInteger(/*Radix=*/0, value) || !digits.empty() ||
      !llvm::isUIntN(bitWidth(kind) - (isUnsigned(kind) ? 0 : 1), value))
    doesNotFit(text, kind, INFINITY);
  return Number::integer(kind, static_cast<int64_t>(value));
}

llvm::APFloat parse(const llvm::fltSemantics &semantics, const llvm::Twine &digits) {
  llvm::APFloat value(semantics);
  llvm::consumeError(
      value.convertFromString(digits.str(), llvm::APFloat::rmNearestTiesToEven).takeError());
  return value;
}

double decimalValue(llvm::StringRef digits) {
  // This way is fast, but cannot tell underflow from overflow.
  if (std::optional<double> value = parseDecimal(digits))
    return *value;
  return parse(llvm::APFloat::IEEEdouble(), digits).convertToDouble();
}

/// Tint has room for 64 bits after the first 1, or for 63 if that comes after the point. Only the
/// zeros that end the fraction need none.
bool isMantissaTooLong(llvm::StringRef mantissa) {
  auto [whole, fraction] = mantissa.split('.');
  whole = whole.ltrim('0');
  fraction = (whole.empty() ? fraction.ltrim('0') : fraction).rtrim('0');
  if (whole.empty() && fraction.empty())
    return false;
  unsigned first = llvm::hexDigitValue((whole.empty() ? fraction : whole).front());
  size_t bits = 4 * (whole.size() + fraction.size() - 1) + llvm::Log2_32(first);
  if (!fraction.empty())
    bits -= llvm::countr_zero(llvm::hexDigitValue(fraction.back()));
  return bits > (whole.empty() ? 63 : 64);
}

/// Tint cuts off the bits that a double cannot hold, where a decimal is rounded.
double hexadecimalValue(llvm::StringRef digits) {
  llvm::StringRef mantissa = digits.take_front(digits.find_insensitive('p'));
  if (isMantissaTooLong(mantissa.drop_front(2)))
    throw EvaluationError(format("`{0}` has too many digits: a hexadecimal float has at most 64 "
                                 "significant bits",
                                 excerpt(digits)));
  llvm::APFloat value = parse(llvm::APFloat::IEEEquad(), digits + (mantissa == digits ? "p0" : ""));
  if (ilogb(value) >= std::numeric_limits<double>::max_exponent)
    return std::numeric_limits<double>::infinity();
  bool losesBits = false;
  value.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmTowardZero, &losesBits);
  return value.convertToDouble();
}

Number floatLiteral(llvm::StringRef text) {
  llvm::StringRef digits = text;
  bool isHex = isHexadecimal(text);
  TypeKind kind = TypeKind::AbstractFloat;
  if (!isHex || text.contains_insensitive('p')) {
    if (digits.consume_back("f"))
      kind = digits.consume_back("l") ? TypeKind::F64 : TypeKind::F32;
    else if (digits.consume_back("h"))
      kind = TypeKind::F16;
  }
  double value = isHex ? hexadecimalValue(digits) : decimalValue(digits);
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
