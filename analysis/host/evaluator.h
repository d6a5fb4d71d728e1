// Follows what is knowable in scripts, and answers "unknown" for the rest. It runs nothing, and its
// work is bounded. Its parts are in the files named below.

#pragma once

#include "analysis/files/sources.h"
#include "analysis/host/aliases.h"
#include "analysis/host/budget.h"
#include "analysis/host/gpu_calls.h"
#include "analysis/host/shader_maker.h"

#include <map>

namespace wgsld::host {

class Evaluator : public Budget {
public:
  /// `page` is the script whose elements `document` finds. The texts of the modules that are
  /// created on the way are given to `maker`.
  Evaluator(Sources &sources, const Script &page, const imports::Setup &setup, ShaderMaker &maker)
      : sources_(sources), page_(page), setup_(setup), maker_(maker) {}

  const imports::Setup &setup() const { return setup_; }

  // expressions.cpp
  Value evaluate(Closure expression);
  /// For a call that only might lead to WebGPU, as every call might. It passes over the large
  /// scripts that have no use for a device, since parsing those is most of the cost of a search.
  Value evaluateCallee(Closure callee);

  // conditions.cpp
  /// False if the conditions around a node are known to keep its function from reaching it.
  bool mayRun(Closure code);
  /// Whether some callers of `function` may reach a node and others not, in a way that is unknown.
  bool mayBeForOtherCallers(Closure code, Node function);

  // objects.cpp
  Value property(const Value &holder, llvm::StringRef key);
  Value property(const Object &holder, const Property &property);

  // classes.cpp
  /// For the call or `new` of a function of the project. Otherwise null.
  const Frame *frameOf(Closure call);

  // calls.cpp
  const Frame *makeFrame(const Function &function, std::vector<Value> arguments,
                         bool hasSpread = false);

  // imports.cpp
  /// What `import * as x from specifier` gives.
  Value import(const Script &importer, llvm::StringRef specifier);
  /// The paths that it may stand for, the likeliest first.
  std::vector<std::string> placesOfImport(const Script &importer, llvm::StringRef specifier);

private:
  // expressions.cpp
  /// What depends on itself is unknown.
  Value once(Closure key, llvm::function_ref<Value()> compute);
  Value evaluateUnwrapped(Closure expression);
  Value evaluateTemplate(Closure literal, bool isRaw = false);
  Value evaluateTernary(Closure expression);
  Value evaluateUnary(Closure expression);
  Value evaluateBinary(Closure expression);
  Value evaluateSum(Closure expression);
  Value add(const Value &left, const Value &right, Node leftNode, Node rightNode);

  // conditions.cpp
  /// A condition, and the value that it must have for some code to be reached.
  struct Condition {
    Node test;
    /// None if it only may keep the code from being reached.
    std::optional<bool> needed;
  };
  /// Within the node's own function.
  std::vector<Condition> conditionsFor(Node node);
  llvm::ArrayRef<Node> exitsIn(Node block);

  // variables.cpp
  Value evaluateName(Closure name);
  Value evaluateVariable(const Variable &variable, Closure use);
  Value declaredValue(Closure pattern);
  Value argumentFor(Closure parameter);
  bool isSetByFirstCaller(const Variable &variable, Node write);
  Value withAppended(const Variable &variable, llvm::ArrayRef<Node> writes, Closure use);
  Value evaluateThis(Closure keyword);

  // mutation.cpp
  /// Unknown as far as the uses of a variable may change the object that it holds.
  Value unlessChanged(Value value, llvm::ArrayRef<Node> uses);
  /// Makes the objects and lists that come from these literals unknown, at any depth.
  Value withoutParts(Value value, llvm::ArrayRef<Node> literals);
  bool mayChange(const Value &value, Node use, bool isWithin = false);
  bool mayChangeAt(const Value &value, Node use, bool isWithin);
  bool mayChangeAsHolder(const Value &value, Node access, bool isWithin);
  bool mayChangeAsArgument(const Value &value, Node use, bool isWithin);
  bool mayChangeAsReceiver(const Value &value, Node call, bool isWithin);
  bool mayChangeAsMember(const Value &value, Node target, bool isWithin);
  bool mayChangeThrough(const Value &value, Node pattern, bool isWithin);
  bool hasObjectPart(const Value &value);

  // objects.cpp
  Value evaluateObject(Closure literal);
  std::optional<Property> readProperty(Closure part);
  Value evaluateEnum(Closure declaration);
  Value evaluateEnumerator(Closure member);
  Value evaluateList(Closure literal);
  /// Also tells `named`, if that is not null, how its key is written.
  std::optional<std::string> keyOf(Closure name, Property *named = nullptr);
  std::optional<std::string> accessedKey(Closure access);
  Value bind(Value method, const Value &receiver);

  // classes.cpp
  Value member(const Value &holder, Closure type, llvm::StringRef key);
  Value field(const Value &holder, Node type, llvm::StringRef key, Closure source);
  /// In the script of a class, and in the page's.
  llvm::SmallVector<Node> mentionsOfMember(Node type, llvm::StringRef key) const;
  /// The expressions that may give the value of a member.
  llvm::SmallVector<Node> readsOfMember(Node type, llvm::StringRef key);
  llvm::ArrayRef<Node> destructuredIn(Node type);
  Value evaluateNew(Closure construction);
  /// The class that is extended by the one that `super` stands in.
  Value evaluateSuper(Closure keyword);

  // calls.cpp
  Value evaluateCall(Closure call);
  Value evaluateTagged(Closure call);
  bool keepsText(const Value &tag);
  const Frame *frameFor(const Function &function, Closure call);
  std::vector<Value> evaluateElements(Closure list, bool &hasSpread);
  Value resultOf(const Frame *frame);
  Value createModule(Closure call);

  // library.cpp
  Value propertyOfGpuObject(const GpuObject &object, llvm::StringRef key);
  static Value globalMember(const Global &global, llvm::StringRef key);
  Value callGlobal(llvm::StringRef name, llvm::ArrayRef<Value> arguments, Node call);
  Value callMethod(const Value &receiver, llvm::StringRef name, llvm::ArrayRef<Value> arguments,
                   Node call);
  Value callLoader(llvm::StringRef name, llvm::ArrayRef<Value> arguments, Node call);
  Value callTextMethod(const Text &text, llvm::StringRef name, llvm::ArrayRef<Value> arguments,
                       Node call);
  Value callListMethod(const List &list, llvm::StringRef name, llvm::ArrayRef<Value> arguments,
                       Node call);
  Value listParts(const Object &object, llvm::StringRef parts, Node call);
  Value replace(const Text &text, llvm::ArrayRef<Value> arguments, Node call, bool replacesAll);

  // imports.cpp
  Value exportsOf(const SourceFile &script);
  Value importedValue(Node name);
  Value exportedValue(const Script &script, llvm::StringRef name);
  std::optional<Value> ownExport(Node statement, llvm::StringRef name);
  Value fetch(const Value &address, const Script &caller);
  Value readShader(llvm::StringRef path, Handling handling = Handling::AsIs);

  Value element(llvm::StringRef id);

  Sources &sources_;
  const Script &page_;
  const imports::Setup &setup_;
  Aliases aliases_{sources_};
  ShaderMaker &maker_;
  std::deque<Frame> frames_;
  llvm::DenseMap<std::pair<std::pair<const Script *, uint32_t>, const Frame *>, Value> known_;
  /// What is known only for want of a script that was passed over. It serves callees alone.
  decltype(known_) guessed_;
  /// By block: the `if` statements that may jump out of it.
  std::map<std::pair<const Script *, uint32_t>, std::vector<Node>> exits_;
  /// By class: the parts of its object patterns.
  decltype(exits_) destructured_;
  bool isSeekingCallee_ = false;
  unsigned scriptsPassedOver_ = 0;
  /// The uses that `mayChange` is looking at, further up the stack.
  std::vector<Node> followed_;
  /// The literals of the objects and lists that `mayChange` has seen assigned to.
  std::vector<Node> assigned_;
  unsigned choiceDepth_ = 0;
};

/// Whether a name or an access is assigned to, counted up or deleted.
bool isWritten(Node use);
/// Whether a node is under a condition that asks about features or limits.
bool isUnderDeviceTest(Node node);
/// `value` in `target = value`. Otherwise none.
Node assignedValue(Node target);
bool areOneVariable(Node first, Node second);
/// Whether a member of a class is declared so that other files are not meant to set it.
bool isClosedToOthers(Node declaration);

} // namespace wgsld::host
