#include "analysis/project/module_moves.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/files/paths.h"
#include "analysis/imports/resolver.h"
#include "analysis/syntax/lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using imports::Dialect;
using imports::Path;
using llvm::StringRef;

StringRef parentOf(StringRef module) {
  return module.contains("::") ? module.rsplit("::").first : "";
}
StringRef packageOf(StringRef module) { return module.split("::").first; }

std::string joinWords(const Path &path, size_t from = 0) {
  return llvm::join(
      llvm::map_range(llvm::drop_begin(path, from), [](const auto &word) { return word.text; }),
      "::");
}

/// Empty if the file leaves its package, or gets a name that no path can hold.
std::string moduleAfterMove(StringRef module, StringRef oldPath, StringRef newPath) {
  StringRef root = oldPath;
  for (size_t depth = module.count("::"); depth > 0; --depth)
    root = folderOf(root);
  std::optional<StringRef> relative = pathWithin(root, newPath);
  if (!relative || languageOfPath(newPath) != Language::Wgsl)
    return "";
  StringRef stem = relative->rsplit('.').first;
  auto canBeWritten = [](StringRef word) {
    return imports::isModuleName(word) &&
           !llvm::is_contained({"as", "import", "package", "self", "super"}, word);
  };
  if (!llvm::all_of(llvm::split(stem, '/'), canBeWritten))
    return "";
  return format("{0}::{1}", packageOf(module), llvm::join(llvm::split(stem, '/'), "::"));
}

/// What stands between the keyword of an import and its `;`.
struct ImportedPaths {
  Span span;
  std::vector<Span> comments;
};

ImportedPaths pathsOfStatement(StringRef text, Span statement) {
  ImportedPaths paths;
  SymbolTable symbols;
  Lexer lexer(text.take_front(statement.end), symbols);
  lexer.resumeAt(statement.begin);
  lexer.collectComments(paths.comments);
  Token token = lexer.next();
  while (token.kind != TokenKind::EndOfText &&
         text.slice(token.span.begin, token.span.end) != "import")
    token = lexer.next();
  token = lexer.next();
  paths.span = token.span;
  for (; token.kind != TokenKind::EndOfText && token.kind != TokenKind::Semicolon;
       token = lexer.next())
    paths.span.end = token.span.end;
  std::erase_if(paths.comments, [&](Span comment) { return !paths.span.contains(comment); });
  return paths;
}

/// Where all the modules in a folder have gone, if they have gone together. Empty otherwise.
std::string folderAfterMoves(StringRef folder, const imports::Catalog &catalog,
                             const ModuleMoves::NewNames &names) {
  std::string newFolder;
  for (StringRef child : catalog.children(Dialect::Wesl, folder)) {
    std::string moved = names.lookup(format("{0}::{1}", folder, child));
    StringRef parent = moved;
    if (!parent.consume_back(format("::{0}", child)) || (!newFolder.empty() && parent != newFolder))
      return "";
    newFolder = parent;
  }
  // An import cannot name a package alone.
  return StringRef(newFolder).contains("::") ? newFolder : "";
}

/// An import may name a folder, which has no file of its own.
void addMovedFolders(const imports::Catalog &catalog, ModuleMoves::NewNames &names) {
  // From the back, so that a folder comes after those within it.
  std::set<std::string, std::greater<>> folders;
  for (StringRef module : names.keys())
    for (StringRef folder = parentOf(module); folder.contains("::"); folder = parentOf(folder))
      folders.insert(folder.str());
  for (const std::string &folder : folders)
    if (std::string moved = folderAfterMoves(folder, catalog, names);
        !moved.empty() && catalog.filesOf(Dialect::Wesl, folder).empty())
      names[folder] = moved;
}

/// The paths of one file.
class PathRewriter {
public:
  PathRewriter(const imports::DialectFile &file, const imports::Catalog &catalog,
               const ModuleMoves::NewNames &newNames, std::vector<SourceEdit> &edits)
      : file_(file), catalog_(catalog), newNames_(newNames), edits_(edits),
        oldModule_(catalog.moduleOf(Dialect::Wesl, file.id)), newModule_(afterMoves(oldModule_)) {}

  void run() {
    for (Span statement : file_.importStatements)
      rewriteStatement(statement);
    for (const Path &path : file_.paths)
      rewriteInCode(path);
  }

private:
  /// From the package on, as the catalog has it.
  std::string absolute(const Path &path, StringRef own) const {
    StringRef first = path.front().text;
    StringRef base =
        first == "package" ? packageOf(own) : catalog_.packageMeant(packageOf(own), first);
    size_t used = 1;
    if (first == "super")
      for (base = own, used = 0; used < path.size() && path[used].text == "super"; ++used)
        base = parentOf(base);
    return used == path.size() ? base.str() : format("{0}::{1}", base, joinWords(path, used));
  }

  /// For the name of a module, or of an item in one.
  std::string afterMoves(StringRef name) const {
    if (auto module = newNames_.find(name); module != newNames_.end())
      return module->second;
    auto holder = newNames_.find(parentOf(name));
    bool isItem = holder != newNames_.end() && catalog_.filesOf(Dialect::Wesl, name).empty();
    return isItem ? holder->second + name.drop_front(parentOf(name).size()).str() : name.str();
  }

  /// It begins as `written` does, where that is possible.
  std::string spell(StringRef name, const Path &written) const {
    StringRef first = written.front().text;
    if (StringRef rest = name;
        first == "super" && rest.consume_front(parentOf(newModule_)) && rest.starts_with("::"))
      return ("super" + rest).str();
    StringRef package = packageOf(name);
    bool isOwnPackage = first == "package" || first == "super";
    return ((isOwnPackage ? "package" : first) + name.drop_front(package.size())).str();
  }

  std::string wanted(const Path &path) const { return afterMoves(absolute(path, oldModule_)); }
  bool stillHolds(const Path &path) const { return absolute(path, newModule_) == wanted(path); }

  std::string rewritten(const imports::Import &import) const {
    std::string path =
        stillHolds(import.path) ? joinWords(import.path) : spell(wanted(import.path), import.path);
    // The code goes on calling a module by its old name.
    bool needsAlias =
        StringRef(path).rsplit("::").second != import.name.text && path != import.name.text;
    return needsAlias ? format("{0} as {1}", path, import.name.text) : path;
  }

  /// Changes only the words before a statement's braces, if that is enough. Its layout then stays.
  std::optional<SourceEdit> rewriteStart(llvm::ArrayRef<const imports::Import *> held) const {
    Path start = held.front()->path;
    start.pop_back();
    while (!start.empty() &&
           file_.text.slice(spanOf(start).begin, spanOf(start).end) != joinWords(start))
      start.pop_back();
    std::set<std::string> newStarts;
    for (const imports::Import *import : held) {
      if (start.empty() || import->path.front().span != start.front().span)
        return std::nullopt;
      std::string whole = spell(wanted(import->path), import->path);
      StringRef newStart = whole;
      if (!newStart.consume_back("::" + joinWords(import->path, start.size())))
        return std::nullopt;
      newStarts.insert(newStart.str());
    }
    if (newStarts.size() != 1)
      return std::nullopt;
    return SourceEdit{{file_.id, spanOf(start)}, *newStarts.begin()};
  }

  void rewriteStatement(Span statement) {
    llvm::SmallVector<const imports::Import *> held;
    for (const imports::Import &import : file_.imports)
      if (statement.contains(import.name.span))
        held.push_back(&import);
    if (llvm::all_of(held, [&](const imports::Import *import) { return stillHolds(import->path); }))
      return;
    if (std::optional<SourceEdit> edit = rewriteStart(held)) {
      edits_.push_back(std::move(*edit));
      return;
    }
    auto [paths, comments] = pathsOfStatement(file_.text, statement);
    // The paths are grouped anew, so the comments among them go above.
    std::string above;
    for (Span comment : comments)
      above +=
          format("{0}{1}", file_.text.slice(comment.begin, comment.end), lineEnding(file_.text));
    if (!above.empty())
      edits_.push_back({{file_.id, {statement.begin, statement.begin}}, above});
    llvm::SmallVector<std::string> each(
        llvm::map_range(held, [&](const imports::Import *import) { return rewritten(*import); }));
    edits_.push_back({{file_.id, paths}, collect(each)});
  }

  /// Puts what the paths do not share into braces. `package` and `super` may not stand in those.
  std::string collect(llvm::SmallVector<std::string> paths) const {
    if (paths.size() == 1)
      return paths.front();
    auto sharedByAll = [&](StringRef prefix) {
      return llvm::all_of(paths, [&](StringRef path) {
        return path.consume_front(prefix) && path.starts_with("::");
      });
    };
    if (!sharedByAll(packageOf(paths.front())))
      for (std::string &path : paths)
        path = withoutSuper(path);
    StringRef shared = parentOf(paths.front());
    while (!shared.empty() && !sharedByAll(shared))
      shared = parentOf(shared);
    std::string prefix = shared.empty() ? "" : shared.str() + "::";
    for (std::string &path : paths)
      path.erase(0, prefix.size());
    return format("{0}{{{1}}", prefix, llvm::join(paths, ", "));
  }

  std::string withoutSuper(StringRef path) const {
    StringRef base = newModule_;
    if (!path.starts_with("super::"))
      return path.str();
    while (path.consume_front("super::"))
      base = parentOf(base);
    return format("package{0}::{1}", base.drop_front(packageOf(base).size()), path);
  }

  void rewriteInCode(const Path &path) {
    llvm::ArrayRef<const imports::Import *> imported = file_.importsOf(path.front().text);
    Path whole = imported.empty() ? Path{path.front()} : imported.front()->path;
    // An imported first word follows its import, which is put right in any case.
    std::string meaningAfter = imported.empty()
                                   ? absolute(path, newModule_)
                                   : format("{0}::{1}", wanted(whole), joinWords(path, 1));
    llvm::append_range(whole, llvm::drop_begin(path));
    if (meaningAfter != wanted(whole))
      edits_.push_back({{file_.id, spanOf(path)}, spell(wanted(whole), whole)});
  }

  const imports::DialectFile &file_;
  const imports::Catalog &catalog_;
  const ModuleMoves::NewNames &newNames_;
  std::vector<SourceEdit> &edits_;
  StringRef oldModule_;
  std::string newModule_;
};

} // namespace

ModuleMoves::NewNames ModuleMoves::newNamesIn(const imports::Catalog &catalog) const {
  NewNames names;
  for (auto [file, newPath] : newPaths_) {
    StringRef module = catalog.moduleOf(Dialect::Wesl, file);
    if (std::string moved =
            module.empty() ? "" : moduleAfterMove(module, files_.pathOf(file), newPath);
        !moved.empty())
      names[module] = moved;
  }
  addMovedFolders(catalog, names);
  return names;
}

void ModuleMoves::follow(const SourceFile &user, const imports::Catalog &catalog,
                         std::vector<SourceEdit> &edits) {
  auto [known, isNew] = newNames_.try_emplace(&catalog);
  if (isNew)
    known->second = newNamesIn(catalog);
  const auto &file = user.parsed<imports::DialectFile>(Dialect::Wesl);
  if (file.errors.empty() && catalog.holds(user.id()))
    PathRewriter(file, catalog, known->second, edits).run();
}

} // namespace wgsld
