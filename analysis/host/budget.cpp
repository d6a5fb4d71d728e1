#include "analysis/host/budget.h"

namespace wgsld::host {

void Budget::startQuestion() {
  lastStep_ = std::min(steps_ + maxStepsOfQuestion, maxStepsInAll);
  limitMet_ = "";
}

Value Budget::finish(TextBuilder builder) {
  constexpr size_t bytesInStep = 64;
  Value value = std::move(builder).finish();
  const Text *text = value.as<Text>();
  if (text == nullptr && limitMet_.empty())
    limitMet_ = "4 MiB or 50,000 pieces in a string";
  spend(text == nullptr ? TextBuilder::maxSize / bytesInStep
                        : text->view->text().size() / bytesInStep + text->view->segments().size());
  return value;
}

} // namespace wgsld::host
