#include "server/lsp/features.h"
#include "server/lsp/hover_markup.h"

namespace wgsld::lsp {
namespace {

std::optional<protocol::Location> follow(Session &session, const DocumentPositionParams &params,
                                         std::optional<FileSpan> (Queries::*find)(uint32_t)) {
  Subject subject = session.subject(params.uri);
  if (!subject)
    return std::nullopt;
  std::optional<FileSpan> found =
      std::invoke(find, subject.queries, subject.offsetOf(params.position));
  return found ? std::optional(found->location()) : std::nullopt;
}

protocol::DocumentHighlight::Kind highlightKindOf(Reference::Role role) {
  using Kind = protocol::DocumentHighlight::Kind;
  if (role == Reference::Role::Declaration)
    return Kind::Text;
  return role == Reference::Role::Write ? Kind::Write : Kind::Read;
}

} // namespace

std::optional<protocol::Hover> hover(Session &session, const DocumentPositionParams &params) {
  Subject subject = session.subject(params.uri);
  std::optional<Hover> found =
      subject ? subject->hover(subject.offsetOf(params.position)) : std::nullopt;
  if (!found)
    return std::nullopt;
  protocol::MarkupKind kind = session.client.hoverFormat;
  return protocol::Hover{kind, renderHover(*found, kind), subject.rangeOf(found->span)};
}

std::optional<protocol::Location> definition(Session &session,
                                             const DocumentPositionParams &params) {
  return follow(session, params, &Queries::definition);
}

std::optional<protocol::Location> typeDefinition(Session &session,
                                                 const DocumentPositionParams &params) {
  return follow(session, params, &Queries::typeDefinition);
}

std::vector<protocol::Location> references(Session &session,
                                           const protocol::ReferenceParams &params) {
  Subject subject = session.subject(params.at.uri, Patience::Full);
  if (!subject)
    return {};
  auto [found, shortfall] = subject->references(subject.offsetOf(params.at.position));
  if (!shortfall.empty())
    session.warn("some references are missing. " + shortfall);
  std::vector<protocol::Location> locations;
  for (const FileReference &reference : found)
    if (params.includeDeclaration || reference.role != Reference::Role::Declaration)
      locations.push_back(reference.place.location());
  return locations;
}

std::optional<std::vector<protocol::DocumentHighlight>>
highlights(Session &session, const DocumentPositionParams &params) {
  Subject subject = session.subject(params.uri);
  std::vector<protocol::DocumentHighlight> found;
  if (subject)
    for (const FileReference &reference :
         subject->nearReferences(subject.offsetOf(params.position)))
      if (reference.place.file == subject.file)
        found.push_back({reference.place.range(), highlightKindOf(reference.role)});
  return nullIfEmpty(std::move(found));
}

} // namespace wgsld::lsp
