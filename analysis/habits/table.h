// The words of GLSL, HLSL and older WGSL, and what stands for them in today's WGSL.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace wgsld::habits {

struct Habit {
  enum class Kind : uint8_t {
    Type,
    Function,
    /// Its spelling is a function that takes the object first.
    Method,
    /// A built-in variable that a shader reads, or writes.
    Input,
    Output,
    Attribute,
    /// It begins a statement, declaration or parameter.
    Keyword,
  };

  bool isPattern() const { return spelling.contains('{'); }

  Kind kind{};
  llvm::StringRef language;
  /// Each `#` stands for a size from 2 to 4.
  llvm::StringRef word;
  /// A name, or a pattern for a whole call in which `{0}` is the first argument. For a variable it
  /// is the name of the `@builtin`. Empty if WGSL has nothing that simply takes its place.
  llvm::StringRef spelling;
  /// How the meaning differs, or what to do if there is no spelling.
  llvm::StringRef remark;
  /// The spelling may compute something else, so its fix needs a reader's consent.
  bool differs = false;
  /// The function makes floats of integer arguments, which its pattern would not do.
  bool takesFloats = false;
};

llvm::ArrayRef<Habit> allHabits();

/// Null if there is none of that kind.
const Habit *findHabit(Habit::Kind kind, llvm::StringRef word);

/// A habit's spelling, with the sizes that the written word has.
std::string spellingFor(const Habit &habit, llvm::StringRef word);

} // namespace wgsld::habits
