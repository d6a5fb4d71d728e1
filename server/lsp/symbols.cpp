
#include "analysis/base/limits.h"
#include "server/lsp/features.h"

namespace wgsld::lsp {
namespace {

protocol::DocumentSymbol toProtocol(const DeclaredSymbol &symbol, FileId file, Session &session) {
  protocol::DocumentSymbol result{
      .name = symbol.name,
      .kind = symbolKindOf(symbol.kind, session.client.acceptsAnyDocumentSymbolKind),
      .detail = symbol.detail,
      .range = session.rangeOf({file, symbol.span}),
      .selectionRange = session.rangeOf({file, symbol.nameSpan})};
  for (const DeclaredSymbol &child : symbol.children)
    result.children.push_back(toProtocol(child, file, session));
  return result;
}

std::vector<protocol::SymbolInformation> flatten(llvm::ArrayRef<protocol::DocumentSymbol> symbols,
                                                 const std::string &uri) {
  std::vector<protocol::SymbolInformation> flat;
  for (const protocol::DocumentSymbol &symbol : symbols) {
    flat.push_back({symbol.name, symbol.kind, {uri, symbol.range}});
    for (const protocol::DocumentSymbol &child : symbol.children)
      flat.push_back({child.name, child.kind, {uri, child.range}, symbol.name});
  }
  return flat;
}

protocol::CallHierarchyItem itemOf(const InFile<DeclaredSymbol> &function, Session &session) {
  return {session.documents.uriOf(function.file),
          toProtocol(function.result, function.file, session)};
}

std::vector<protocol::Calls> callsAt(Session &session, const DocumentPositionParams &params,
                                     bool areIncoming) {
  SourceOffset at = session.analysedOffset(params);
  std::vector<protocol::Calls> result;
  for (const auto &[function, sites] :
       areIncoming ? incomingCalls(session.project, at) : outgoingCalls(session.project, at)) {
    result.push_back({areIncoming, itemOf(function, session)});
    FileId caller = areIncoming ? function.file : at.file;
    for (Span site : sites)
      result.back().fromRanges.push_back(session.rangeOf({caller, site}));
  }
  return result;
}

} // namespace

protocol::SymbolKind symbolKindOf(NameKind kind, bool acceptsAnyKind) {
  using enum protocol::SymbolKind;
  switch (kind) {
  case NameKind::Const:
  case NameKind::Override:
    return Constant;
  case NameKind::Function:
  case NameKind::EntryPoint:
    return Function;
  case NameKind::Struct:
    return acceptsAnyKind ? Struct : Class;
  case NameKind::Alias:
    return acceptsAnyKind ? TypeParameter : Class;
  case NameKind::Member:
    return Field;
  default:
    return Variable;
  }
}

protocol::DocumentSymbols documentSymbols(Session &session, const DocumentParams &params) {
  FileId file = session.analysedFile(params.uri);
  std::vector<protocol::DocumentSymbol> symbols;
  std::vector<DeclaredSymbol> found = documentSymbols(session.project, file);
  for (const DeclaredSymbol &symbol : llvm::ArrayRef(found).take_front(limits::results))
    symbols.push_back(toProtocol(symbol, file, session));
  if (!session.client.nestsSymbols)
    return flatten(symbols, session.documents.uriOf(file));
  return symbols;
}

std::optional<std::vector<protocol::CallHierarchyItem>>
prepareCallHierarchy(Session &session, const DocumentPositionParams &params) {
  std::optional<InFile<DeclaredSymbol>> function =
      functionAt(session.project, session.analysedOffset(params));
  if (!function)
    return std::nullopt;
  return std::vector{itemOf(*function, session)};
}

std::vector<protocol::Calls> incomingCalls(Session &session, const protocol::CallsParams &params) {
  return callsAt(session, params.at, /*areIncoming=*/true);
}

std::vector<protocol::Calls> outgoingCalls(Session &session, const protocol::CallsParams &params) {
  return callsAt(session, params.at, /*areIncoming=*/false);
}

} // namespace wgsld::lsp
