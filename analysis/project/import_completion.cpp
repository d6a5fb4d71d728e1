#include "analysis/project/import_completion.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/ide/classify.h"
#include "analysis/syntax/lexer.h"

namespace wgsld {
namespace {

using imports::Path;
using llvm::StringRef;

/// The words that lead up to the one being typed, through any braces around it.
Path prefixAt(StringRef text, uint32_t start, Span &typed) {
  using enum TokenKind;
  SymbolTable symbols;
  Lexer lexer(text.take_front(typed.end), symbols);
  lexer.resumeAt(start);
  Path path;
  llvm::SmallVector<size_t> bases{0};
  std::optional<imports::WrittenName> last;
  for (Token token = lexer.next(); token.kind != EndOfText; token = lexer.next()) {
    if (token.kind == ColonColon && last)
      path.push_back(*last);
    else if (token.kind == LeftBrace)
      bases.push_back(path.size());
    else if (token.kind == RightBrace && bases.size() > 1)
      bases.pop_back();
    else if (!token.symbol || last)
      path.resize(std::min(path.size(), bases.back()));
    last = token.symbol ? std::optional(imports::WrittenName{
                              text.slice(token.span.begin, token.span.end), token.span})
                        : std::nullopt;
  }
  if (last && last->span.end == typed.end)
    typed.begin = last->span.begin;
  return path;
}

/// Among the other imports, unless those are conditional.
TextEdit importEdit(const imports::DialectFile &file, StringRef module, StringRef name) {
  uint32_t at = file.text.starts_with(utf8ByteOrderMark) ? utf8ByteOrderMark.size() : 0;
  for (Span statement : file.importStatements)
    if (llvm::none_of(file.branches,
                      [&](const imports::Branch &each) { return each.body.contains(statement); }))
      at = statement.begin;
  return {
      {at, at},
      format(file.dialect == imports::Dialect::Wesl ? "import {0}::{1};{2}" : "#import {0}::{1}{2}",
             module, name, lineEnding(file.text))};
}

/// Visits the other modules that hold some text, each with the path by which the shader names it.
void forEachModuleWith(Project &project, imports::LinkedShader &shader, StringRef text,
                       llvm::function_ref<void(const imports::Variant &, StringRef)> visit) {
  const imports::Variant &root = shader.root();
  Sources sources = project.sources();
  const imports::Setup &setup = project.layout().setupOf(root.file.id);
  imports::Resolver resolver(sources, setup, shader.assignment());
  for (FileId other : setup.catalog->files()) {
    if (other == root.file.id || !project.textOf(other).contains(text))
      continue;
    const imports::Variant *module = resolver.load(other);
    if (std::string path = resolver.pathTo(root, other); module != nullptr && !path.empty())
      visit(*module, path);
  }
}

bool mayStandIn(SiteKind site, const imports::Item &item) {
  bool isType = item.kind == NodeKind::Struct || item.kind == NodeKind::Alias;
  if (site == SiteKind::Statement)
    return item.kind == NodeKind::Function || item.kind == NodeKind::Var;
  return site == SiteKind::Expression || isType;
}

void addUnimportedNames(Project &project, imports::LinkedShader &link, Completions &found) {
  // A shorter word would have nearly every module of a large engine parsed.
  constexpr size_t shortestWord = 2;
  constexpr size_t mostAdded = 50;
  const imports::DialectFile &file = link.root().file;
  StringRef typed = file.text.slice(found.replaced.begin, found.replaced.end);
  found.isIncomplete |= typed.size() < shortestWord;
  if (typed.size() < shortestWord)
    return;

  llvm::StringSet<> inScope;
  for (const Completion &item : found.items)
    inScope.insert(item.label);
  size_t added = 0;
  forEachModuleWith(project, link, typed, [&](const imports::Variant &module, StringRef path) {
    for (const imports::Item &item : module.items) {
      StringRef name = item.name.text;
      bool isTaken = inScope.contains(name) || !file.importsOf(name).empty() ||
                     !file.declarationsOf(name).empty();
      if (!name.starts_with(typed) || isTaken || !mayStandIn(found.site, item) ||
          !item.stage.empty() || module.find(name) != &item ||
          module.file.privateNames.contains(name) || ++added > mostAdded)
        continue;
      found.items.push_back({.label = name.str(),
                             .kind = classify(item.kind),
                             .detail = format("import from {0}", path),
                             .import = importEdit(file, path, name)});
    }
  });
  found.isIncomplete |= added > mostAdded;
}

} // namespace

void addImportable(Project &project, FileId file, Completions &found) {
  imports::LinkedShader *link = project.linkOf(file);
  if (link == nullptr)
    return;
  if (found.site == SiteKind::ModuleScope && link->root().file.dialect == imports::Dialect::Wesl)
    found.items.push_back({.label = "import",
                           .kind = NameKind::Keyword,
                           .documentation = "Brings in names from another module."});
  else if (llvm::is_contained({SiteKind::Statement, SiteKind::Expression, SiteKind::Type},
                              found.site))
    addUnimportedNames(project, *link, found);
}

std::optional<Completions> completePath(Project &project, SourceOffset at) {
  std::vector<imports::LinkedShader *> links = project.linksAt(at);
  if (links.empty())
    return std::nullopt;
  const imports::Variant &root = links.front()->root();
  uint32_t offset = at.offset;
  StringRef text = root.file.text;
  Span line = lineAt(text, offset);
  auto statement = llvm::find_if(root.file.importStatements, [&](Span each) {
    StringRef passed = text.slice(each.begin, offset);
    return each.begin < offset &&
           (offset <= each.end ||
            (each.end >= line.begin && text.slice(each.end, offset).trim().empty())) &&
           !passed.rtrim().ends_with(";");
  });
  bool isInImport = statement != root.file.importStatements.end();
  Completions found{{offset, offset}};
  Path prefix = prefixAt(text, isInImport ? statement->begin : line.begin, found.replaced);
  if (!isInImport && (prefix.empty() || !text.take_front(found.replaced.begin).ends_with("::")))
    return std::nullopt;
  if (!isInImport)
    prefix = imports::Resolver::expand(root, prefix);

  Sources sources = project.sources();
  imports::Resolver resolver(sources, project.layout().setupOf(at.file),
                             links.front()->assignment());
  if (const imports::Variant *module = resolver.moduleAt(root, prefix))
    for (const imports::Item &item : module->items)
      if (!item.name.text.empty())
        found.items.push_back({item.name.text.str(), classify(item.kind)});
  std::vector<StringRef> modules = resolver.modulesIn(root, prefix);
  if (prefix.empty() && root.file.dialect == imports::Dialect::Wesl)
    modules.insert(modules.begin(), {"package", "super"});
  for (StringRef module : modules)
    found.items.push_back({module.str(), NameKind::Module});
  return found;
}

std::vector<SourceAction> importFixes(Project &project, imports::LinkedShader &shader,
                                      StringRef name) {
  const imports::DialectFile &file = shader.root().file;
  std::vector<SourceAction> fixes;
  forEachModuleWith(project, shader, name, [&](const imports::Variant &module, StringRef path) {
    if (module.find(name) == nullptr)
      return;
    TextEdit edit = importEdit(file, path, name);
    fixes.push_back({format("Import `{0}::{1}`", path, name), {{{file.id, edit.span}, edit.text}}});
  });
  return fixes;
}

} // namespace wgsld
