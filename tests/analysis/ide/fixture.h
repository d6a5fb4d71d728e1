#pragma once

#include "analysis/module/module.h"
#include "tests/analysis/marked_text.h"

#include <catch2/catch.hpp>

namespace wgsld::testing {

/// A marked text and its analysis. Each failure within its lifetime shows the text.
struct Fixture : MarkedText {
  explicit Fixture(llvm::StringRef marked)
      : MarkedText(marked), module(text),
        context(Catch::MessageBuilder("INFO", {"", 0}, Catch::ResultWas::Info) << marked.str()) {
    module.update();
  }

  Span whole() const { return {0, static_cast<uint32_t>(text.size())}; }
  std::string at(Span span) const { return text.substr(span.begin, span.size()); }

  /// The spans that a feature found must be the marked ones.
  void checkSpans(llvm::ArrayRef<Span> found) const {
    CHECK(mark(text, found) == mark(text, spans));
  }

  Module module;
  Catch::ScopedMessage context;
};

using Texts = std::vector<std::string>;

} // namespace wgsld::testing
