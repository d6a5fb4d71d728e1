#include "analysis/ide/symbols.h"
#include "analysis/ide/call_hierarchy.h"
#include "server/lsp/features.h"

namespace wgsld::lsp {
namespace {

protocol::DocumentSymbol toProtocol(const DeclaredSymbol &symbol, const File &file,
                                    const protocol::ClientCapabilities &client) {
  protocol::DocumentSymbol result{
      .name = symbol.name,
      .kind = symbolKindOf(symbol.kind, client.acceptsAnyDocumentSymbolKind),
      .detail = symbol.detail,
      .range = file.document.rangeOf(symbol.span),
      .selectionRange = file.document.rangeOf(symbol.nameSpan)};
  for (const DeclaredSymbol &child : symbol.children)
    result.children.push_back(toProtocol(child, file, client));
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

std::vector<protocol::Calls> callsAt(Session &session, const DocumentPositionParams &at,
                                     bool areIncoming) {
  FileRef file = session.analysedFile(at.uri);
  const Document &document = file->document;
  if (!document.module())
    return {};
  auto *find = areIncoming ? wgsld::incomingCalls : wgsld::outgoingCalls;
  std::vector<protocol::Calls> result;
  for (const Calls &calls : find(*document.module(), document.offsetOf(at.position))) {
    result.push_back(
        {areIncoming, {file->name, toProtocol(calls.function, *file, session.client)}});
    for (Span site : calls.sites)
      result.back().fromRanges.push_back(document.rangeOf(site));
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
  FileRef file = session.analysedFile(params.uri);
  std::vector<protocol::DocumentSymbol> symbols;
  if (const Module *module = file->document.module())
    for (const DeclaredSymbol &symbol : wgsld::documentSymbols(*module))
      symbols.push_back(toProtocol(symbol, *file, session.client));
  if (!session.client.nestsSymbols)
    return flatten(symbols, file->name);
  return symbols;
}

std::optional<std::vector<protocol::CallHierarchyItem>>
prepareCallHierarchy(Session &session, const DocumentPositionParams &params) {
  FileRef file = session.analysedFile(params.uri);
  const Module *module = file->document.module();
  std::optional<DeclaredSymbol> function =
      module ? functionAt(*module, file->document.offsetOf(params.position)) : std::nullopt;
  if (!function)
    return std::nullopt;
  protocol::CallHierarchyItem item{file->name, toProtocol(*function, *file, session.client)};
  return std::vector{std::move(item)};
}

std::vector<protocol::Calls> incomingCalls(Session &session, const protocol::CallsParams &params) {
  return callsAt(session, params.at, /*areIncoming=*/true);
}

std::vector<protocol::Calls> outgoingCalls(Session &session, const protocol::CallsParams &params) {
  return callsAt(session, params.at, /*areIncoming=*/false);
}

} // namespace wgsld::lsp
