#include "server/workspace/symbol_index.h"

#include "analysis/ide/symbols.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using llvm::StringRef;

std::vector<IndexedSymbol> symbolsOf(const FileRef &file) {
  if (!file || !file->document.update() || !file->document.module())
    return {};
  std::vector<IndexedSymbol> symbols;
  auto add = [&](const DeclaredSymbol &symbol, const std::string &container) {
    symbols.push_back(
        {symbol.name, symbol.kind, FileSpan{file, symbol.nameSpan}.location(), container});
  };
  for (const DeclaredSymbol &symbol : documentSymbols(*file->document.module())) {
    add(symbol, "");
    for (const DeclaredSymbol &member : symbol.children)
      add(member, symbol.name);
  }
  return symbols;
}

enum class Match : uint8_t { Exact, Prefix, Substring, Scattered, None };

Match matchOf(StringRef name, StringRef query) {
  if (name.starts_with_insensitive(query))
    return name.size() == query.size() ? Match::Exact : Match::Prefix;
  if (name.contains_insensitive(query))
    return Match::Substring;
  for (char letter : name)
    if (!query.empty() && llvm::toLower(letter) == llvm::toLower(query.front()))
      query = query.drop_front();
  return query.empty() ? Match::Scattered : Match::None;
}

} // namespace

void SymbolIndex::refresh() {
  if (!isCurrent())
    return;
  filesToRead_ = 0;
  for (auto &[path, entry] : entries_)
    entry.isFound = false;
  for (const std::string &folder : workspace_.folders)
    walks_.emplace_back(folder, Languages{Language::Wgsl},
                        [this](StringRef path) { return settings_.excludes(path); });
}

void SymbolIndex::step() {
  if (walks_.empty()) {
    std::string path = std::move(unread_.back());
    unread_.pop_back();
    // An open file is searched as it is then, and its file on disk is read once it is closed.
    if (FileRef file = workspace_.fileAt(path); !file || !file->isOpen)
      entries_[path] = {FileStamp::of(path), symbolsOf(file)};
    return;
  }
  if (std::optional<FolderWalk::Entry> found = walks_.back().step(); found && !found->error)
    visit(found->path);
  if (walks_.back().isDone())
    walks_.pop_back();
  if (walks_.empty())
    filesToRead_ = unread_.size();
}

void SymbolIndex::visit(const std::string &path) {
  Entry &entry = entries_[path];
  entry.isFound = true;
  std::optional<FileStamp> stamp = FileStamp::of(path);
  if (!stamp || !entry.stamp || !stamp->showsNoChangeSince(*entry.stamp))
    unread_.push_back(path);
}

std::vector<IndexedSymbol> SymbolIndex::search(StringRef query) {
  std::erase_if(entries_, [](const auto &entry) { return !entry.second.isFound; });
  std::vector<std::pair<Match, const IndexedSymbol *>> matches;
  auto consider = [&](const std::vector<IndexedSymbol> &symbols) {
    for (const IndexedSymbol &symbol : symbols)
      if (Match match = matchOf(symbol.name, query); match != Match::None)
        matches.emplace_back(match, &symbol);
  };
  std::deque<std::vector<IndexedSymbol>> inOpenFiles;
  for (const FileRef &file : workspace_.openFiles())
    consider(inOpenFiles.emplace_back(symbolsOf(file)));
  for (const auto &[path, entry] : entries_)
    if (!workspace_.findOpenAt(path))
      consider(entry.symbols);

  std::ranges::stable_sort(matches, {}, [](const auto &match) { return match.first; });
  std::vector<IndexedSymbol> best;
  for (const auto &[match, symbol] : llvm::ArrayRef(matches).take_front(maxResults))
    best.push_back(*symbol);
  return best;
}

} // namespace wgsld
