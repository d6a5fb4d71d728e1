#include "analysis/check/reporter.h"

#include "analysis/base/hole.h"
#include "analysis/base/limits.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {

void Reporter::reportDisabled(NodeId user, llvm::StringRef extension) {
  report(DiagnosticKind::ExtensionNotEnabled, user, "`{0}` needs the extension `{1}`", user,
         extension)
      .advise(say("add `enable {0};` at the top of the file", extension))
      .trail = {Trail::Kind::Extension, symbols.intern(extension).symbol};
}

NodeId Reporter::nameOrWhole(NodeId declaration) const {
  NodeId name = tree.declaredName(declaration);
  return name ? name : declaration;
}

Span Reporter::keyword(NodeId statement) const {
  Span span = tree.span(statement);
  llvm::StringRef rest = spelling(statement);
  if (NodeId attributes = tree.attributes(statement))
    rest = text.slice(tree.span(attributes).end, span.end).ltrim();
  auto begin = static_cast<uint32_t>(span.end - rest.size());
  size_t length = rest.take_while(llvm::isAlpha).size();
  return length == 0 ? span : Span{begin, static_cast<uint32_t>(begin + length)};
}

Finding &Reporter::add(DiagnosticKind kind, Anchor place, std::string message) {
  Finding finding{kind, place, std::move(message)};
  // Only what the parser has found missing has no text.
  bool isEcho = !place.declaration && (place.span.empty() || tree.isDamaged(place.span));
  // Nothing can be said of a word that is unknown.
  llvm::StringRef word = place.declaration ? "" : text.slice(place.span.begin, place.span.end);
  isEcho |= hasHole(word) && llvm::all_of(word, [](char byte) {
              return byte == holeByte || byte == '_' || llvm::isAlnum(byte);
            });
  // Warnings must not crowd out the first error.
  bool isSurplus =
      findings_.size() > limits::diagnostics && findings_.back().severity == Severity::Error;
  return isEcho || isSurplus ? dropped_.emplace(std::move(finding))
                             : findings_.emplace_back(std::move(finding));
}

} // namespace wgsld
