
#include "server/lsp/features.h"

namespace wgsld::lsp {

std::vector<protocol::InlayHint> inlayHints(Session &session, const DocumentRangeParams &params) {
  Subject subject = session.subject(params.uri);
  if (!subject)
    return {};
  Settings settings = session.settings.settingsFor(subject.file->path);
  std::vector<protocol::InlayHint> hints;
  for (InlayHint &found : subject->inlayHints(subject.document().spanOf(params.range))) {
    if (!settings.shownHints.contains(found.kind))
      continue;
    protocol::InlayHint hint{subject.document().positionOf(found.offset), std::move(found.label)};
    if (found.kind == InlayHint::Kind::Type) {
      hint.kind = protocol::InlayHint::Kind::Type;
    } else if (found.kind == InlayHint::Kind::Parameter) {
      hint.kind = protocol::InlayHint::Kind::Parameter;
      hint.paddingRight = true;
    } else {
      hint.paddingLeft = true;
    }
    hints.push_back(std::move(hint));
  }
  return hints;
}

std::vector<protocol::CodeLens> codeLenses(Session &session, const DocumentParams &params) {
  Subject subject = session.subject(params.uri);
  if (!subject || !session.settings.settingsFor(subject.file->path).codeLens)
    return {};
  std::vector<protocol::CodeLens> lenses;
  for (CodeLens &lens : subject->codeLenses()) {
    protocol::Range range = subject.rangeOf(lens.span);
    // LSP asks that a lens span a single line.
    if (range.end.line != range.start.line)
      range.end = range.start;
    lenses.push_back({range, std::move(lens.title)});
  }
  return lenses;
}

} // namespace wgsld::lsp
