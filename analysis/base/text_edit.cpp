#include "analysis/base/text_edit.h"

namespace wgsld {

std::string applyEdits(llvm::StringRef text, llvm::ArrayRef<TextEdit> edits) {
  std::string edited;
  uint32_t copied = 0;
  for (const TextEdit &edit : edits) {
    edited += text.slice(copied, edit.span.begin);
    edited += edit.text;
    copied = edit.span.end;
  }
  edited += text.substr(copied);
  return edited;
}

} // namespace wgsld
