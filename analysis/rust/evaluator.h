// Follows what is knowable in Rust, and answers "unknown" for the rest. It runs no code and no
// macro of the project, and its work is bounded. Its parts are in the files named below.

#pragma once

#include "analysis/host/shader_maker.h"
#include "analysis/pipeline/host_struct.h"
#include "analysis/rust/names.h"
#include "analysis/rust/value.h"

namespace wgsld::rust {

/// Whether some code is reached.
enum class Reached : uint8_t { Never, Maybe, Surely };

class Evaluator : public host::Budget {
public:
  Evaluator(Sources &sources, host::ShaderMaker &maker) : sources_(sources), maker_(maker) {}

  Names &names() { return names_; }

  // expressions.cpp
  Value evaluate(Term expression);

  // control.cpp
  /// As far as the conditions within `function` go.
  Reached reach(Term code, Node function);

  // structs.cpp
  /// Where a struct expression gets a field from.
  struct Member {
    /// The `name: value` or the `name`. None if it is not written out.
    Node initializer;
    Value value;
    /// It comes from `Default::default()`.
    bool isDefault = false;
  };
  Member memberOf(const Value &holder, llvm::StringRef name);

  // calls.cpp
  /// For the call of a function of the crate that `isWanted` takes. Otherwise null.
  const Frame *frameOf(Term call, llvm::function_ref<bool(Node function)> isWanted);
  Value receiverIn(Term call);
  /// `operandsOf(call)[index]`, or unknown.
  Value operand(Term call, size_t index);

  // texts.cpp
  /// The text of a `ShaderSource::Wgsl` or of `include_wgsl!`.
  Value textOfSource(const Value &source);
  /// Gives the first of the shaders that a text makes, or null.
  Shader *addShaders(const Value &text, Trust trust);

  // layouts.cpp
  /// Null unless Rust promises one, and it is known.
  std::shared_ptr<const pipeline::HostType> layoutOf(Node type);
  /// That of its elements, for a list.
  std::shared_ptr<const pipeline::HostType> layoutOf(const Value &value);
  std::optional<uint64_t> sizeOf(const Value &value);

private:
  // expressions.cpp
  /// What depends on itself is unknown.
  Value once(Term key, llvm::function_ref<Value()> compute);
  Value evaluateUnwrapped(Term expression);
  Value evaluatePath(Term path);
  /// For a name that is no node of its own, as it is seen from `from`.
  Value evaluateName(llvm::StringRef name, Term from);
  Value valueOf(const Meaning &meaning, Term path);
  Value evaluateList(Term literal);
  Value evaluateIndex(Term access);
  Value evaluateUnary(Term expression);
  Value evaluateBinary(Term expression);

  // control.cpp
  Value evaluateBlock(Term block);
  Value evaluateIf(Term choice);
  Value evaluateMatch(Term choice);
  std::optional<bool> truthOf(Term condition);
  /// The arm that is taken. None if that is not known.
  Node armOf(Term choice);
  std::optional<bool> matches(Term pattern, const Value &value);
  Value resultOf(const Frame *frame);
  llvm::ArrayRef<Node> exitsOf(Node function);
  /// As `reach`, but it leaves earlier `return`s aside.
  Reached branchesTo(Term code, Node function);

  // variables.cpp
  struct LocalChange {
    Node mention;
    /// Of the whole assignment or call.
    uint32_t end = 0;
    /// It changes even one of wgpu's objects.
    bool changesHandle = false;
  };
  /// The mentions of a mutable variable that may change it, in the order of the text.
  llvm::ArrayRef<LocalChange> changesOf(Node local);
  Value evaluateLocal(Node local, Term use);
  Value boundValue(Term pattern);
  Value matchedValue(Term pattern);
  Value initialValue(Term declaration);
  static Value argumentFor(Term parameter);
  Value afterChange(const Value &before, Term change, Node local);
  Value afterListChange(const Value &before, Term change, Term added);
  /// What is left of a value that may have been changed.
  Value typeOnly(const Value &value);

  // structs.cpp
  Value evaluateStruct(Term literal);
  Value evaluateField(Term access);
  Value fieldOfAny(Node declaration, llvm::StringRef name);
  /// The crate's struct or enum that a value is of, or none.
  Node declarationOf(const Value &value);
  Node declarationOfType(Node type);

  // calls.cpp
  Value evaluateCall(Term call);
  Value calleeOf(Term call);
  const Frame *frameFor(const Function &function, Term call);
  Value apply(const Value &function, Value argument);

  // library.cpp
  Value callForeign(const Named &function, Term call);
  Value callMethod(const Value &receiver, llvm::StringRef name, Term call);
  Value callOptionMethod(const Optional &option, llvm::StringRef name, Term call);
  Value callListMethod(const List &list, llvm::StringRef name, Term call);
  Value evaluateMacro(Term invocation);
  static Value evaluateAttributes(Node tokens);

  // texts.cpp
  Value evaluateString(Node literal);
  Value evaluateFormat(Term invocation);
  Value formatArgument(Term invocation, llvm::StringRef name);
  Value evaluateTextMacro(llvm::StringRef name, Term invocation);
  Value callTextMethod(const Text &text, llvm::StringRef name, Term call);
  Value include(Term invocation);
  Value joinTexts(llvm::ArrayRef<Value> parts, const Value &separator, Node place);
  Value createModule(Term call);

  // layouts.cpp
  std::shared_ptr<const pipeline::HostType> layOutStruct(Node declaration);
  std::optional<uint64_t> offsetOf(Node invocation);

  Sources &sources_;
  host::ShaderMaker &maker_;
  Names names_{sources_, *this};
  std::deque<Frame> frames_;
  using Key = std::pair<const host::Script *, uint32_t>;
  llvm::DenseMap<std::pair<Key, const Frame *>, Value> known_;
  std::map<std::pair<Key, const Frame *>, const Frame *> framesOfCalls_;
  /// By function: its `return`s and `?`s.
  std::map<Key, std::vector<Node>> exits_;
  std::map<Key, std::vector<LocalChange>> changesOfLocals_;
  std::map<Key, std::shared_ptr<const pipeline::HostType>> layouts_;
};

/// Whether a mention of a variable or a field may change it. A call of a method that we do not know
/// may, unless the value `isHandle`, as wgpu's objects are.
bool mayChange(Node use, bool isHandle);

} // namespace wgsld::rust
