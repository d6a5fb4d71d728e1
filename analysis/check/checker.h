// The state and functions that the files of this folder share. Private to it.
//
// Functions recurse over the tree, whose depth the parser limits. Whatever has been reported gets
// the error type or no value, and every rule lets those pass: one slip gives one error.

#pragma once

#include "analysis/base/differences.h"
#include "analysis/builtins/predeclared.h"
#include "analysis/check/check.h"
#include "analysis/types/conversion.h"

#include <forward_list>

namespace wgsld {

/// The value of an expression, loaded if the expression is a reference.
struct Operand {
  NodeId node;
  TypeId type = errorType;
  ConstantId value;
  Stage stage = Stage::Const;
  NodeId cause;
};

using Operands = llvm::SmallVector<Operand, 4>;

class Checker : public Reporter {
public:
  Checker(Source source, Stores &stores, const Environment &environment, Checked &result)
      : Reporter(source, stores, result.findings), environment(environment), result(result) {}

  NodeInfo &info(NodeId node) { return result.nodes[node.index]; }
  bool isUnknown(TypeId type) const { return types[type].has(Trait::Error); }
  bool anyUnknown(llvm::ArrayRef<Operand> operands) const;
  /// Whether a hole or a flag decides how many arguments a call, attribute or template has.
  bool hasUnknownCount(NodeId list) const;
  bool isEnabled(Extension extension) const {
    return environment.directives.extensions.contains(extension) || environment.directives.hasGap;
  }
  void requireExtension(Extension extension, NodeId user);
  bool hasErrorSince(size_t earlier) const;

  /// Whether the target is a naga that differs from a browser in this way.
  bool nagaHas(Difference difference) const { return holds(difference, environment.conventions); }
  /// For a feature of naga's, which gets no advice since nobody uses it by mistake.
  bool mayUse(Difference difference) const {
    return nagaHas(difference) && !environment.conventions.isPortable;
  }
  /// Returns whether naga allows what was found. The check must then go on as if it were right.
  bool excuse(Finding &finding, Difference difference) const {
    return wgsld::excuse(finding, difference, environment.conventions);
  }
  void excuseSince(size_t earlier, Difference difference) {
    for (Finding &finding : llvm::drop_begin(result.findings, earlier))
      excuse(finding, difference);
  }
  /// Runs a computation on values, and reports the `EvaluationError` that it may throw.
  bool evaluate(NodeId at, llvm::ArrayRef<Operand> operands, llvm::function_ref<void()> compute);

  const Environment &environment;
  Checked &result;
  /// False on the side of `&&` or `||` that a constant has cut off.
  bool isEvaluating = true;
  /// None outside a function's body.
  TypeId returnType;
  /// What `Resolved::global` points to where several declarations may be meant.
  std::forward_list<Interface> mergedInterfaces;
};

// names.cpp

/// What an identifier stands for. If it is nothing, it is unknown or has been reported.
struct Resolved {
  NodeId local;
  const Interface *global = nullptr;
  const Predeclared *predeclared = nullptr;

  bool is(Entity entity) const { return global != nullptr && global->entity == entity; }
  bool is(Predeclared::Kind kind) const {
    return predeclared != nullptr && predeclared->kind == kind;
  }
};

Resolved resolve(Checker &checker, NodeId identifier);
/// Reports that a name is not the sort of thing that is `expected`, such as "a type".
void reportMisuse(Checker &checker, NodeId identifier, Resolved name, llvm::StringRef expected);
/// Returns whether there are any.
bool rejectTemplateArguments(Checker &checker, NodeId identifier);
void checkIdentifier(Checker &checker, NodeId identifier);
/// The index of the address space, access mode or texel format that an expression names.
std::optional<uint32_t> checkEnumerant(Checker &checker, NodeId node, Predeclared::Kind kind);

// rivals.cpp

/// What a module-scope name means where an identifier stands, under the flags that reach it. Null
/// if it is declared under none of them.
const Interface *globalInEffect(Checker &checker, NodeId identifier);
/// Widens the info of an identifier that names a local, by all else that it may name.
void mergeRivalLocals(Checker &checker, NodeId identifier);
/// The type of a member of a struct whose members flags decide. None if it has no such member
/// there.
TypeId memberInEffect(Checker &checker, const StructType &structure, NodeId name);

// stages.cpp

/// A place that needs its value early, in the words of a message.
struct EarlyUse {
  /// For an override there.
  DiagnosticKind kind;
  /// Follows "so it cannot".
  std::string purpose;
  /// What else the author can do about an override. May be empty.
  llvm::StringRef alternative;
};

bool requireConst(Checker &checker, const Operand &operand, const EarlyUse &use);
bool requireConstOrOverride(Checker &checker, const Operand &operand, llvm::StringRef purpose);
/// Reports that the type written at `node`, which an override sizes, cannot be `where` it is.
void reportOverrideSized(Checker &checker, NodeId node, llvm::StringRef where);
/// The override behind an identifier that is a `NodeInfo::cause`.
Symbol overrideBehind(Checker &checker, NodeId cause);
/// Gives an operation the latest stage among its operands.
inline void inheritStage(NodeInfo &info, llvm::ArrayRef<Operand> operands) {
  for (const Operand &operand : operands) {
    if (operand.stage > info.stage) {
      info.stage = operand.stage;
      info.cause = operand.cause;
    }
  }
}

// expressions.cpp

/// Leaves a reference as it is.
NodeInfo &checkExpression(Checker &checker, NodeId node);
/// Applies the load rule to an expression that has been checked.
Operand load(Checker &checker, NodeId node);
Operand checkValue(Checker &checker, NodeId node);
/// Gives an operand a type that it converts to.
void materialize(Checker &checker, Operand &operand, TypeId type);
void concretize(Checker &checker, Operand &operand);
/// Converts an operand, or reports that `subject` needs the type. `subject` is built only then.
bool convert(Checker &checker, Operand &operand, TypeId type,
             llvm::function_ref<std::string()> subject);
/// The value of an integer operand, if it is known and at least `lowest`; else reports `what`.
std::optional<uint32_t> integerAtLeast(Checker &checker, Operand operand, int64_t lowest,
                                       DiagnosticKind kind, llvm::StringRef what);

// remedies.cpp
/// How to turn a value of one type into another, if there is a usual way.
Remedy conversionAdvice(Checker &checker, const Operand &operand, TypeId wanted);
/// For a constructor's lone argument of another shape, which GLSL would take.
Remedy reshapingAdvice(Checker &checker, const Operand &operand, TypeId made);
Remedy swizzleAdvice(Checker &checker, NodeId name, TypeId vector);

// accessors.cpp
void checkIndex(Checker &checker, NodeId node);
void checkMemberAccess(Checker &checker, NodeId node);

// calls.cpp
void checkCall(Checker &checker, NodeId call, bool isStatement);

// builtin_calls.cpp
/// Checks and evaluates a use of a builtin function or operator, as the result of `node`.
void applyBuiltin(Checker &checker, NodeId node, const BuiltinFunction &function,
                  llvm::MutableArrayRef<Operand> operands, TypeId templateArgument = {});
void checkBitcast(Checker &checker, NodeId call, TypeId target,
                  llvm::MutableArrayRef<Operand> operands);

// naga_calls.cpp
/// Rewrites a call that only naga accepts into one that the table of builtins has.
void adaptCallForNaga(Checker &checker, NodeId call, const BuiltinFunction &function,
                      Operands &operands);
/// Returns whether the operation is one that cooperative matrices have. Then it has been checked.
bool checkCooperativeOperator(Checker &checker, NodeId node, const BuiltinFunction &function,
                              llvm::MutableArrayRef<Operand> operands);
/// What `bitcast<target>` gives in naga, for a numeric scalar or vector.
TypeId bitcastResultInNaga(TypeStore &types, TypeId operand, TypeId target);

// constructors.cpp
/// The type that `vec3(…)`, `mat2x2(…)` or `array(…)` makes of its arguments.
TypeId inferConstructedType(Checker &checker, NodeId call, const Predeclared &family,
                            llvm::ArrayRef<Operand> operands);
void checkConstruction(Checker &checker, NodeId call, TypeId type,
                       llvm::MutableArrayRef<Operand> operands);

// type_expressions.cpp
TypeId checkType(Checker &checker, NodeId node);
/// Reports a composite that is too deep or too large, and then gives the error type.
TypeId limitComposite(Checker &checker, NodeId node, TypeId type);
/// Whether the type written at `node` can be a member or an element, as `where` says.
bool checkNestable(Checker &checker, NodeId node, llvm::StringRef where);

// address_spaces.cpp
/// The access mode written at `node`, which may be none.
std::optional<Access> checkAccessMode(Checker &checker, NodeId node, AddressSpace space);
/// Whether memory of that space can hold a type. `node` is the type or the value that gave it.
bool checkStorable(Checker &checker, NodeId node, TypeId type, AddressSpace space, Access access);
/// For a value that is kept outside memory, as `where` says.
bool requireConstructible(Checker &checker, NodeId node, TypeId id, llvm::StringRef where);

// variables.cpp
void checkVariableOrValue(Checker &checker, NodeId declaration);

// statements.cpp
void checkStatement(Checker &checker, NodeId statement);

// structs.cpp
void checkStruct(Checker &checker, NodeId declaration);

// functions.cpp
void checkFunction(Checker &checker, NodeId declaration);

} // namespace wgsld
