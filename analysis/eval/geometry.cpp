// Functions of whole vectors and matrices. Every intermediate result must be finite, so the order
// of operations is part of their meaning.

#include "analysis/eval/functions.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld::eval {
namespace {

Number dotOf(llvm::ArrayRef<Number> left, llvm::ArrayRef<Number> right) {
  Number sum = left[0] * right[0];
  for (size_t i = 1; i < left.size(); ++i)
    sum = sum + left[i] * right[i];
  return sum;
}

Lanes scaled(const Lanes &vector, Number factor) { return each<multiply>({vector, Lanes{factor}}); }

Lanes transposed(const Lanes &matrix) {
  Lanes result;
  for (uint32_t row = 0; row < matrix.rows(); ++row)
    for (uint32_t column = 0; column < matrix.columns; ++column)
      result.push_back(matrix[column * matrix.rows() + row]);
  result.columns = matrix.rows();
  return result;
}

llvm::ArrayRef<Number> columnOf(const Lanes &matrix, size_t column) {
  return llvm::ArrayRef<Number>(matrix).slice(column * matrix.rows(), matrix.rows());
}

/// Expands along the first row.
Number determinantOf(const Lanes &matrix) {
  if (matrix.size() == 1)
    return matrix.front();
  Number sum = matrix.front().like(0);
  for (uint32_t skipped = 0; skipped < matrix.columns; ++skipped) {
    Lanes minor;
    minor.columns = matrix.columns - 1;
    for (uint32_t column = 0; column < matrix.columns; ++column)
      if (column != skipped)
        llvm::append_range(minor, columnOf(matrix, column).drop_front());
    Number term = columnOf(matrix, skipped).front() * determinantOf(minor);
    sum = skipped % 2 == 0 ? sum + term : sum - term;
  }
  return sum;
}

} // namespace

Lanes dot(Operands operands) { return {dotOf(operands[0], operands[1])}; }
Lanes transpose(Operands operands) { return transposed(operands[0]); }
Lanes determinant(Operands operands) { return {determinantOf(operands[0])}; }
Lanes distance(Operands operands) { return length(each<subtract>(operands)); }

Lanes length(Operands operands) {
  const Lanes &vector = operands[0];
  return {vector.size() == 1 ? abs(vector[0]) : sqrt(dotOf(vector, vector))};
}

Lanes normalize(Operands operands) {
  Lanes size = length(operands);
  if (!size[0].asBool())
    throw EvaluationError("a vector of length 0 cannot be normalized", 0);
  return each<divide>({operands[0], size});
}

Lanes cross(Operands operands) {
  const Lanes &a = operands[0];
  const Lanes &b = operands[1];
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Lanes faceForward(Operands operands) {
  return dotOf(operands[1], operands[2]).asReal() < 0 ? operands[0]
                                                      : each<negate>(operands.take_front());
}

Lanes reflect(Operands operands) {
  Number cosine = dotOf(operands[1], operands[0]);
  return each<subtract>({operands[0], scaled(operands[1], cosine.like(2) * cosine)});
}

Lanes refract(Operands operands) {
  Number ratio = operands[2].front();
  Number one = ratio.like(1);
  Number cosine = dotOf(operands[1], operands[0]);
  Number k = one - ratio * ratio * (one - cosine * cosine);
  if (k.asReal() < 0)
    return scaled(operands[0], ratio.like(0));
  return each<subtract>(
      {scaled(operands[0], ratio), scaled(operands[1], ratio * cosine + sqrt(k))});
}

Lanes product(Operands operands) {
  const Lanes &left = operands[0];
  const Lanes &right = operands[1];
  if (left.size() == 1 || right.size() == 1 || (left.columns == 1 && right.columns == 1))
    return each<multiply>(operands);
  // A vector on the left is already a single row.
  Lanes rows = left.columns == 1 ? left : transposed(left);
  Lanes result;
  for (uint32_t column = 0; column < right.columns; ++column)
    for (uint32_t row = 0; row < rows.columns; ++row)
      result.push_back(dotOf(columnOf(rows, row), columnOf(right, column)));
  return result;
}

} // namespace wgsld::eval
