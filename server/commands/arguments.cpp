#include "server/commands/arguments.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {

using llvm::StringRef;

Arguments::Arguments(llvm::ArrayRef<StringRef> words)
    : words_(words.take_until([](StringRef word) { return word == "--"; })) {
  if (words_.size() < words.size())
    verbatim_ = words.drop_front(words_.size() + 1);
}

bool Arguments::takeFlag(StringRef name) { return std::erase(words_, name) > 0; }

std::vector<StringRef> Arguments::takeValues(StringRef name) {
  std::vector<StringRef> values;
  std::vector<StringRef> others;
  for (auto word = words_.begin(); word != words_.end(); ++word) {
    auto [option, value] = word->split('=');
    if (option != name)
      others.push_back(*word);
    else if (word->contains('='))
      values.push_back(value);
    else if (++word != words_.end() && !word->starts_with("--"))
      values.push_back(*word);
    else
      throw UsageError("`" + name + "` needs a value");
  }
  words_ = std::move(others);
  return values;
}

std::optional<StringRef> Arguments::takeValue(StringRef name) {
  std::vector<StringRef> values = takeValues(name);
  if (values.size() > 1)
    throw UsageError("`" + name + "` is given more than once");
  return values.empty() ? std::nullopt : std::optional(values.front());
}

StringRef Arguments::takeChoice(StringRef name, llvm::ArrayRef<StringRef> choices) {
  StringRef value = takeValue(name).value_or(choices.front());
  if (!llvm::is_contained(choices, value))
    throw UsageError("`" + name + "` must be " + quotedList(choices) + ", not `" + value + "`");
  return value;
}

std::vector<StringRef> Arguments::takeOperands() {
  for (StringRef word : words_)
    if (word.starts_with("-") && word != "-")
      throw UsageError("unknown option `" + word + "`");
  llvm::append_range(words_, std::exchange(verbatim_, {}));
  return std::exchange(words_, {});
}

} // namespace wgsld
