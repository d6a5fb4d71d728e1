#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <optional>
#include <stdexcept>
#include <vector>

namespace wgsld {

class UsageError : public std::runtime_error {
public:
  explicit UsageError(const llvm::Twine &message) : std::runtime_error(message.str()) {}
};

/// The words after a command's name. The command takes out the options that it knows, and then
/// the operands. Misuse throws `UsageError`.
///
/// LLVM's `cl::opt` is not used: its options are global, and it adds LLVM's own to ours.
class Arguments {
public:
  explicit Arguments(llvm::ArrayRef<llvm::StringRef> words);

  bool takeFlag(llvm::StringRef name);

  /// Every value given as `--name VALUE` or `--name=VALUE`, in order.
  std::vector<llvm::StringRef> takeValues(llvm::StringRef name);
  /// For an option that may be given once.
  std::optional<llvm::StringRef> takeValue(llvm::StringRef name);
  /// The value must be one of `choices`. The first is the default.
  llvm::StringRef takeChoice(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> choices);

  /// What is left, which must hold no option.
  std::vector<llvm::StringRef> takeOperands();

private:
  std::vector<llvm::StringRef> words_;
  /// What follows `--`: operands, whatever they look like.
  std::vector<llvm::StringRef> verbatim_;
};

} // namespace wgsld
