// Scalar arithmetic as WGSL does it before run time.

#pragma once

#include "analysis/base/target.h"
#include "analysis/types/type.h"

#include <bit>
#include <stdexcept>
#include <string>

namespace wgsld {

/// Thrown by an operation that has no result in WGSL, so that formulas can be written as formulas.
/// The checker catches it around each operation.
class EvaluationError : public std::runtime_error {
public:
  explicit EvaluationError(const std::string &reason, std::optional<unsigned> culprit = {})
      : std::runtime_error(reason), operand(culprit) {}

  /// The operand at fault, if there is just one.
  std::optional<unsigned> operand;
  /// The row of the table by which naga may have a result.
  std::optional<Difference> excuse;
};

/// A value of a scalar type. It is always finite and within the type's range.
class Number {
public:
  Number() = default;

  static Number boolean(bool value) { return {TypeKind::Bool, value}; }
  /// Wraps around to the width of the type.
  static Number integer(TypeKind kind, int64_t value);
  /// Rounds to the type. Throws if the value is not finite there.
  static Number real(TypeKind kind, double value);
  static Number fromBits(TypeKind kind, int64_t bits) { return {kind, bits}; }

  TypeKind kind() const { return kind_; }
  int64_t bits() const { return bits_; }
  bool asBool() const { return isFloat(kind_) ? asReal() != 0 : bits_ != 0; }
  /// A `u64` beyond `i64` comes out negative.
  int64_t asInteger() const { return bits_; }
  bool isNegative() const { return asReal() < 0; }
  double asReal() const {
    if (kind_ == TypeKind::U64)
      return static_cast<double>(static_cast<uint64_t>(bits_));
    return isFloat(kind_) ? std::bit_cast<double>(bits_) : static_cast<double>(bits_);
  }

  /// A number of the same type as this one.
  Number like(double value) const {
    return isFloat(kind_) ? real(kind_, value) : integer(kind_, static_cast<int64_t>(value));
  }

  /// As a value constructor converts it. Throws if the target cannot hold it.
  Number convertedTo(TypeKind target) const;

  /// The shortest literal, without a suffix, that gives this value.
  std::string toString() const;

private:
  Number(TypeKind kind, int64_t bits) : kind_(kind), bits_(bits) {}

  TypeKind kind_ = TypeKind::Bool;
  /// An integer, or the bits of a `double`.
  int64_t bits_ = 0;
};

/// Whether a finite value lies within a numeric type's range.
bool isInRange(TypeKind kind, double value);

/// Throws that a value is out of a type's range.
[[noreturn]] void failRange(const std::string &reason, TypeKind kind, double value);

// Both operands have one type, except for a shift's amount.
Number operator+(Number left, Number right);
Number operator-(Number left, Number right);
Number operator*(Number left, Number right);
Number operator/(Number left, Number right);
Number operator%(Number left, Number right);
Number operator<<(Number value, Number amount);
Number operator>>(Number value, Number amount);
Number operator-(Number value);
std::partial_ordering operator<=>(Number left, Number right);
inline bool operator==(Number left, Number right) { return std::is_eq(left <=> right); }

} // namespace wgsld
