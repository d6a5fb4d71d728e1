#include "server/workspace/neighbours.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/compose/paths.h"
#include "analysis/module/analysis.h"
#include "analysis/syntax/parse.h"
#include "server/workspace/diagnose.h"
#include "server/workspace/folder_walk.h"
#include "server/workspace/module_queries.h"

#include "llvm/Support/FileSystem.h"

#include <toml++/toml.h>

#include <filesystem>
#include <sstream>

namespace wgsld {
namespace {

using llvm::StringRef;

/// In the same folder, and then in the one above.
std::vector<std::string> shadersNear(StringRef path) {
  constexpr size_t mostEntries = 500;
  std::vector<std::string> paths;
  for (StringRef folder : {folderOf(path), folderOf(folderOf(path))}) {
    size_t first = paths.size();
    size_t entries = 0;
    std::error_code error;
    for (llvm::sys::fs::directory_iterator entry(folder, error), end;
         !error && entry != end && ++entries <= mostEntries; entry.increment(error))
      if (StringRef(entry->path()).ends_with_insensitive(".wgsl") && entry->path() != path)
        paths.push_back(entry->path());
    std::sort(paths.begin() + static_cast<ptrdiff_t>(first), paths.end());
  }
  return paths;
}

std::string tomlString(StringRef text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text.str()), toml::format_flags::allow_unicode_strings);
  return out.str();
}

/// A pattern that matches just this path.
std::string patternOf(StringRef relative) {
  std::string pattern = relative.contains('/') ? "" : "/";
  for (char byte : relative)
    pattern.append(StringRef("*?[]{}\\").contains(byte), '\\') += byte;
  return pattern;
}

class NeighbourQueries final : public ModuleQueries {
public:
  NeighbourQueries(const FileRef &file, Neighbours &neighbours)
      : ModuleQueries(file), neighbours_(neighbours) {}

  std::optional<FileSpan> definition(uint32_t offset) override {
    if (std::optional<FileSpan> own = ModuleQueries::definition(offset))
      return own;
    // Only the first use of a name in each declaration has the diagnostic.
    std::vector<FileReference> uses = nearReferences(offset);
    std::vector<FileDiagnostic> diagnostics = diagnoseAlone(file(), {});
    std::erase_if(diagnostics, [&](const FileDiagnostic &each) {
      return uses.empty() || each.place.span != uses[0].place.span;
    });
    std::vector<Neighbours::Match> found = neighbours_.match(*file(), diagnostics);
    return found.empty() ? std::nullopt : std::optional(found[0].declaration);
  }

  std::vector<FileAction> codeActions(Span within) override {
    std::vector<FileAction> actions = ModuleQueries::codeActions(within);
    std::vector<FileDiagnostic> diagnostics = diagnoseAlone(file(), {});
    neighbours_.explain(file(), diagnostics);
    for (const auto &[diagnostic, declaration] : neighbours_.match(*file(), diagnostics)) {
      Span span = diagnostic->place.span;
      if (span.end < within.begin || span.begin > within.end)
        continue;
      if (std::optional<FileAction> fix = neighbours_.addPrelude(*file(), *declaration.file))
        actions.insert(actions.begin(), std::move(*fix))->fixes = *diagnostic;
      break;
    }
    return actions;
  }

private:
  Neighbours &neighbours_;
};

} // namespace

const llvm::StringMap<Span> &Neighbours::namesIn(const std::string &path) {
  Names &names = names_[path];
  std::optional<FileStamp> stamp = workspace_.findOpenAt(path) ? std::nullopt : FileStamp::of(path);
  if (stamp && names.stamp && stamp->showsNoChangeSince(*names.stamp))
    return names.spans;
  names = {stamp};
  FileRef file = workspace_.fileAt(path);
  StringRef text = file ? file->document.text() : "";
  SymbolTable symbols;
  for (uint32_t start = 0; start < text.size();) {
    Tree tree = parseDeclaration(text.substr(start), symbols);
    if (NodeId name = tree.declaredName(tree.root))
      names.spans.try_emplace(symbols[tree[name].symbol], tree.span(name).shiftedBy(start));
    start += std::max(1U, tree.length);
  }
  return names.spans;
}

std::vector<Neighbours::Match>
Neighbours::match(const File &file, llvm::MutableArrayRef<FileDiagnostic> diagnostics) {
  std::vector<std::pair<FileDiagnostic *, StringRef>> unknown;
  for (FileDiagnostic &each : diagnostics)
    if (each.kind == DiagnosticKind::UnknownName)
      unknown.emplace_back(&each,
                           file.document.text().slice(each.place.span.begin, each.place.span.end));
  if (unknown.empty() || file.path.empty())
    return {};

  std::vector<Match> best;
  const Analysis &analysis = file.document.module()->analysis();
  for (const std::string &path : shadersNear(file.path)) {
    const llvm::StringMap<Span> &names = namesIn(path);
    std::vector<Match> found;
    for (auto [diagnostic, name] : unknown)
      if (names.contains(name))
        found.push_back({diagnostic, {nullptr, names.lookup(name)}});
    // Two files that declare the same name cannot be joined.
    auto isDeclaredHere = [&](StringRef name) {
      return analysis.names().owner(analysis.stores().symbols.find(name)) != nullptr;
    };
    if (found.size() <= best.size() || llvm::any_of(names.keys(), isDeclaredHere))
      continue;
    if (FileRef neighbour = workspace_.fileAt(path)) {
      best = std::move(found);
      for (Match &each : best)
        each.declaration.file = neighbour;
    }
  }
  return best;
}

void Neighbours::explain(const FileRef &file, llvm::MutableArrayRef<FileDiagnostic> diagnostics) {
  std::vector<Match> found = match(*file, diagnostics);
  if (found.empty())
    return;
  auto &[diagnostic, declaration] = found.front();
  diagnostic->notes.push_back({declaration, "a file nearby declares it"});
  diagnostic->help = format("if `{0}` is joined to this file, make it a `prelude` in `wgsld.toml`",
                            llvm::sys::path::filename(declaration.file->path));
}

std::unique_ptr<Queries> Neighbours::extend(const FileRef &file) {
  return std::make_unique<NeighbourQueries>(file, *this);
}

std::optional<FileAction> Neighbours::addPrelude(const File &file, const File &prelude) {
  FileRef settings = settings_.fileFor(file.path);
  FileAction action{
      .title = format("Check this file after `{0}`", llvm::sys::path::filename(prelude.path)),
      .createsFile = !settings};
  if (!settings) {
    auto shown = llvm::find_if(workspace_.folders, [&](StringRef folder) {
      return FolderWalk::reaches(folder, prelude.path);
    });
    settings = workspace_.blankAt(joinPath(
        shown != workspace_.folders.end() ? *shown : folderOf(prelude.path), settingsFileName));
  }
  auto relative = [&](StringRef path) {
    return std::filesystem::path(path.str())
        .lexically_relative(folderOf(settings->path).str())
        .generic_string();
  };
  StringRef text = settings->document.text();
  std::string entry = format("{0} = [{1}]", tomlString(patternOf(relative(file.path))),
                             tomlString(relative(prelude.path)));
  size_t table = text.find("[prelude]");
  auto at = static_cast<uint32_t>(table == StringRef::npos ? text.size() : lineAt(text, table).end);
  TextEdit edit{{at, at},
                table == StringRef::npos
                    ? format("{0}[prelude]{1}{2}{1}", text.empty() ? "" : lineEnding(text),
                             lineEnding(text), entry)
                    : format("{0}{1}", lineEnding(text), entry)};
  if (parseSettingsFile(applyEdits(text, edit)).problems.size() >
          readSettings(*settings).problems.size() ||
      settings->document.fileProblem())
    return std::nullopt;
  action.edits = placeEdits(edit, settings);
  return action;
}

} // namespace wgsld
