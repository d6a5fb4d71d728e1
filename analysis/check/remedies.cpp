// The helps and fixes for a value that is not of the type that its place wants.

#include "analysis/check/checker.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

constexpr llvm::StringLiteral positionLetters = "xyzw";

/// Whether a text that is put at an offset would run together with what stands before it, as in
/// `return-x` or `a/*p`.
bool wouldFuse(const Checker &checker, uint32_t offset, llvm::StringRef added) {
  char before = checker.text[offset - 1];
  return added.starts_with("*") ? before == '/' : llvm::isAlpha(before) && added.ends_with("(");
}

/// `opener` is a prefix operator, or the start of a call.
Remedy surround(Checker &checker, NodeId expression, llvm::StringRef reason,
                llvm::StringRef opener) {
  NodeId node = checker.tree.withoutParentheses(expression);
  Span span = checker.tree.span(node);
  llvm::StringRef closer = opener.ends_with("(") ? ")" : "";
  llvm::StringRef space = wouldFuse(checker, span.begin, opener) ? " " : "";
  return {checker.say("{0} write `{1}{2}{3}`", reason, opener, node, closer),
          Fix(span, (space + opener + checker.spelling(node) + closer).str())};
}

Remedy addressAdvice(Checker &checker, const Operand &operand, const Type &pointer) {
  const NodeInfo &info = checker.info(operand.node);
  const Type &view = checker.types[info.type];
  bool hasSuchAddress = view.is(TypeKind::Reference) && view.space == pointer.space &&
                        view.access == pointer.access && !info.isVectorComponent &&
                        !info.isSwizzled;
  if (hasSuchAddress)
    return surround(checker, operand.node, "to pass its address,", "&");
  return {checker.say("pass the address of a `{0}` variable", nameOf(pointer.space))};
}

/// GLSL takes two vectors to be unequal if any component is, and equal if all are.
Remedy reductionAdvice(Checker &checker, NodeId expression) {
  NodeId test = checker.tree.withoutParentheses(expression);
  if (checker.tree.kind(test) == NodeKind::Binary && checker.tree[test].op == TokenKind::BangEqual)
    return surround(checker, test, "to ask whether it holds for any component,", "any(");
  return surround(checker, test, "to ask whether it holds for all components,", "all(");
}

/// The text of an expression, in a form that `.` or `[` can follow.
std::string asAccessBase(const Checker &checker, NodeId node) {
  bool hasOperator =
      llvm::is_contained({NodeKind::Unary, NodeKind::Binary}, checker.tree.kind(node));
  return format(hasOperator ? "({0})" : "{0}", checker.spelling(node));
}

/// A fix that writes an operand several times has to leave out one that may hold a call.
Remedy replaceOperand(Checker &checker, const Operand &operand, llvm::StringRef reason,
                      llvm::ArrayRef<std::string> arguments) {
  if (arguments.size() > 1 && checker.spelling(operand.node).contains('('))
    return {checker.say("{0} keep this value in a `let`, and list the parts", reason)};
  std::string text = llvm::join(arguments, ", ");
  return {checker.say("{0} write `{1}` as the {2}", reason, excerpt(text),
                      llvm::StringRef(arguments.size() > 1 ? "arguments" : "argument")),
          Fix(checker.tree.span(operand.node), text)};
}

Remedy diagonalAdvice(Checker &checker, const Operand &scalar, uint32_t columns, uint32_t rows) {
  llvm::SmallVector<std::string> elements;
  for (uint32_t column = 0; column < columns; ++column)
    for (uint32_t row = 0; row < rows; ++row)
      elements.emplace_back(row == column ? checker.spelling(scalar.node) : "0.0");
  return replaceOperand(checker, scalar, "to put it on the diagonal, as GLSL does,", elements);
}

Remedy cornerAdvice(Checker &checker, const Operand &matrix, uint32_t columns, uint32_t rows) {
  llvm::SmallVector<std::string> kept;
  for (uint32_t column = 0; column < columns; ++column)
    kept.push_back(format("{0}[{1}].{2}", asAccessBase(checker, matrix.node), column,
                          positionLetters.take_front(rows)));
  return replaceOperand(checker, matrix, "to keep its upper left part,", kept);
}

Remedy matrixAdvice(Checker &checker, const Operand &operand, TypeId made) {
  TypeStore &types = checker.types;
  if (!convertsTo(types, types.scalarOf(operand.type), types.scalarOf(made)))
    return {};
  uint32_t columns = types[made].count;
  uint32_t rows = types[types[made].element].count;
  const Type &given = types[operand.type];
  if (isScalar(given.kind))
    return diagonalAdvice(checker, operand, columns, rows);
  if (given.is(TypeKind::Matrix) && given.count >= columns && types[given.element].count >= rows)
    return cornerAdvice(checker, operand, columns, rows);
  return {};
}

} // namespace

Remedy conversionAdvice(Checker &checker, const Operand &operand, TypeId wanted) {
  TypeStore &types = checker.types;
  const Type &from = types[operand.type];
  const Type &to = types[wanted];
  if (from.is(TypeKind::Pointer) && from.element == wanted)
    return surround(checker, operand.node, "to read what it points to,", "*");
  if (to.is(TypeKind::Pointer) && to.element == operand.type)
    return addressAdvice(checker, operand, to);
  if (from.is(TypeKind::Atomic))
    return {"read an atomic with `atomicLoad`, and change it with `atomicStore` or `atomicAdd`"};
  if (types.name(operand.type) == types.name(wanted))
    return {"arrays sized by an override-expression are the same type only through one `alias`"};
  if (wanted == boolType && from.is(TypeKind::Vector) && from.element == boolType)
    return reductionAdvice(checker, operand.node);
  bool isNumeric = to.kind >= TypeKind::AbstractInt && to.kind <= TypeKind::Matrix &&
                   from.kind <= TypeKind::Matrix && !to.has(Trait::Abstract);
  if (isNumeric && types.withScalar(operand.type, types.scalarOf(wanted)) == wanted)
    return surround(checker, operand.node, "WGSL does not convert this by itself;",
                    types.name(wanted) + "(");
  return {};
}

Remedy reshapingAdvice(Checker &checker, const Operand &operand, TypeId made) {
  TypeStore &types = checker.types;
  if (types.kind(made) == TypeKind::Matrix)
    return matrixAdvice(checker, operand, made);
  uint32_t width = types.scalarCount(made);
  if (types.kind(operand.type) != TypeKind::Vector || types[operand.type].count < width)
    return {};
  std::string leading =
      format("{0}.{1}", asAccessBase(checker, operand.node), positionLetters.take_front(width));
  return replaceOperand(checker, operand, "to drop the other components,", leading);
}

Remedy swizzleAdvice(Checker &checker, NodeId name, TypeId vector) {
  uint32_t width = checker.types[vector].count;
  llvm::StringRef letters = checker.spelling(name);
  llvm::StringRef glslLetters = llvm::StringRef("stpq").take_front(width);
  if (letters.size() > positionLetters.size() ||
      letters.find_first_not_of(glslLetters) != llvm::StringRef::npos)
    return {checker.say("pick up to four of `{0}`, or of `{1}`", positionLetters.take_front(width),
                        llvm::StringRef("rgba").take_front(width))};
  std::string respelt;
  for (char letter : letters)
    respelt += positionLetters[glslLetters.find(letter)];
  // A single letter may as well be a slip.
  return {checker.say("`stpq` is from GLSL; in WGSL write `{0}`", respelt),
          Fix(checker.tree.span(name), respelt, /*isCertain=*/letters.size() > 1)};
}

} // namespace wgsld
