#include "analysis/base/limits.h"
#include "analysis/base/wording.h"
#include "server/lsp/features.h"
#include "server/lsp/hover_markup.h"

namespace wgsld::lsp {
namespace {

std::optional<protocol::Location> locationOf(Session &session, std::optional<SourceSpan> place) {
  return place ? std::optional(session.locationOf(*place)) : std::nullopt;
}

protocol::DocumentHighlight::Kind highlightKindOf(Reference::Role role) {
  using Kind = protocol::DocumentHighlight::Kind;
  if (role == Reference::Role::Declaration)
    return Kind::Text;
  return role == Reference::Role::Write ? Kind::Write : Kind::Read;
}

} // namespace

std::optional<protocol::Hover> hover(Session &session, const DocumentPositionParams &params) {
  SourceOffset at = session.analysedOffset(params);
  std::optional<Hover> found = hover(session.project, at);
  if (!found)
    return std::nullopt;
  protocol::MarkupKind kind = session.client.hoverFormat;
  return protocol::Hover{kind, renderHover(*found, kind), session.rangeOf({at.file, found->span})};
}

std::optional<protocol::Location> definition(Session &session,
                                             const DocumentPositionParams &params) {
  return locationOf(session, definition(session.project, session.analysedOffset(params)));
}

std::optional<protocol::Location> typeDefinition(Session &session,
                                                 const DocumentPositionParams &params) {
  return locationOf(session, typeDefinition(session.project, session.analysedOffset(params)));
}

std::vector<protocol::Location> references(Session &session,
                                           const protocol::ReferenceParams &params) {
  if (!session.client.registersFileWatchers)
    session.needsReview |= session.workspace.files.recheckAll();
  auto [found, shortfall] = references(session.project, session.analysedOffset(params.at));
  if (found.size() > limits::results)
    shortfall = format("Only the first {0:N} are listed.", limits::results);
  if (!shortfall.empty())
    session.warn("some references are missing. " + shortfall);
  std::vector<protocol::Location> locations;
  for (const Reference &reference : llvm::ArrayRef(found).take_front(limits::results))
    if (params.includeDeclaration || reference.role != Reference::Role::Declaration)
      locations.push_back(session.locationOf(reference.place));
  return locations;
}

std::optional<std::vector<protocol::DocumentHighlight>>
highlights(Session &session, const DocumentPositionParams &params) {
  std::vector<Reference> words = highlights(session.project, session.analysedOffset(params));
  std::vector<protocol::DocumentHighlight> found;
  for (const Reference &word : llvm::ArrayRef(words).take_front(limits::results))
    found.push_back({session.rangeOf(word.place), highlightKindOf(word.role)});
  return nullIfEmpty(std::move(found));
}

} // namespace wgsld::lsp
