#include "tests/analysis/language/expectations.h"

#include "analysis/base/wording.h"
#include "tests/analysis/marked_text.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld::testing {
namespace {

/// In the order of their marks, so an outer span comes before those inside it.
std::vector<Span> placesOf(llvm::ArrayRef<Diagnostic> found) {
  std::vector<Span> places;
  for (const Diagnostic &diagnostic : found) {
    places.push_back(diagnostic.span);
    for (const Note &note : diagnostic.notes)
      places.push_back(note.span);
  }
  std::ranges::sort(places, {}, [](Span span) { return std::pair(span.begin, ~span.end); });
  places.erase(llvm::unique(places), places.end());
  return places;
}

} // namespace

std::vector<Diagnostic> diagnose(std::string text) {
  Module module(std::move(text));
  module.update();
  return module.diagnostics();
}

std::string labelOf(const Diagnostic &diagnostic) {
  constexpr const char *prefixes[] = {"", "warning ", "info ", "hint "};
  return prefixes[static_cast<size_t>(diagnostic.severity)] + describe(diagnostic.kind).code.str();
}

void checkMarks(llvm::StringRef label, llvm::StringRef marked, llvm::ArrayRef<Diagnostic> found) {
  std::vector<Span> spans;
  std::string strangers;
  std::string messages;
  for (const Diagnostic &diagnostic : found) {
    spans.push_back(diagnostic.span);
    messages += diagnostic.message + "\n";
    if (labelOf(diagnostic) != label)
      strangers += format(" [{0}]", labelOf(diagnostic));
  }
  INFO(messages);
  CHECK(mark(MarkedText(marked).text, spans) + strangers == marked.str());
}

void checkRule(llvm::StringRef label, Cases cases) { checkRule(label, "$", cases); }

void checkRule(llvm::StringRef label, llvm::StringRef frame, Cases cases) {
  for (const std::string &each : cases) {
    std::string marked = fill(frame, each);
    checkMarks(label, marked, diagnose(MarkedText(marked).text));
  }
}

void checkValid(llvm::StringRef frame, Cases cases) { checkRule("", frame, cases); }

void checkWording(llvm::StringRef marked, llvm::StringRef expected) {
  checkWording(marked, expected, diagnose(MarkedText(marked).text));
}

void checkWording(llvm::StringRef marked, llvm::StringRef expected,
                  llvm::ArrayRef<Diagnostic> found) {
  std::vector<Span> places = placesOf(found);
  auto numberOf = [&](Span span) { return llvm::find(places, span) - places.begin() + 1; };
  std::string actual;
  for (const Diagnostic &diagnostic : found) {
    actual += format("\n{0} {1}: {2}", numberOf(diagnostic.span), labelOf(diagnostic),
                     diagnostic.message);
    for (const Note &note : diagnostic.notes)
      actual += format("\n{0} note: {1}", numberOf(note.span), note.message);
    if (!diagnostic.help.empty())
      actual += "\nhelp: " + diagnostic.help;
  }
  CHECK(mark(MarkedText(marked).text, places) == marked.str());
  CHECK(llvm::StringRef(actual).trim().str() == expected.trim().str());
}

std::string fill(llvm::StringRef frame, llvm::StringRef text) {
  auto [before, after] = frame.split('$');
  return (before + text + after).str();
}

std::string repeat(llvm::StringRef text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) {
    for (char c : text) {
      if (c == '#' || c == '%')
        all += std::to_string(c == '#' ? i : i + 1);
      else
        all += c;
    }
  }
  return all;
}

} // namespace wgsld::testing
