#include "tests/analysis/marked_text.h"

#include "analysis/base/text_edit.h"

#include <algorithm>

namespace wgsld {

MarkedText::MarkedText(llvm::StringRef marked) {
  std::vector<size_t> open;
  while (!marked.empty()) {
    auto here = static_cast<uint32_t>(text.size());
    if (marked.consume_front("‸")) {
      cursor = here;
    } else if (marked.consume_front("«")) {
      open.push_back(spans.size());
      spans.push_back({here, here});
    } else if (marked.consume_front("»")) {
      spans.at(open.at(open.size() - 1)).end = here;
      open.pop_back();
    } else {
      text += marked.front();
      marked = marked.drop_front();
    }
  }
}

std::string mark(llvm::StringRef text, llvm::ArrayRef<Span> spans) {
  std::vector<TextEdit> marks;
  for (Span span : spans) {
    marks.push_back({{span.begin, span.begin}, "«"});
    marks.push_back({{span.end, span.end}, "»"});
  }
  std::ranges::stable_sort(marks, {}, &TextEdit::span);
  return applyEdits(text, marks);
}

} // namespace wgsld
