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

} // namespace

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
  const imports::Variant &root = shader.root();
  const imports::DialectFile &file = root.file;
  // Among the others, unless those are conditional.
  uint32_t at = 0;
  for (Span statement : file.importStatements)
    if (llvm::none_of(file.branches,
                      [&](const imports::Branch &each) { return each.body.contains(statement); }))
      at = statement.begin;

  std::vector<SourceAction> fixes;
  Sources sources = project.sources();
  const imports::Setup &setup = project.layout().setupOf(file.id);
  imports::Resolver resolver(sources, setup, shader.assignment());
  for (FileId other : setup.catalog->files()) {
    bool mayDeclareIt = other != file.id && project.textOf(other).contains(name);
    const imports::Variant *module = mayDeclareIt ? resolver.load(other) : nullptr;
    std::string prefix =
        module != nullptr && module->find(name) != nullptr ? resolver.pathTo(root, other) : "";
    if (!prefix.empty())
      fixes.push_back({format("Import `{0}::{1}`", prefix, name),
                       {{{file.id, {at, at}},
                         format(file.dialect == imports::Dialect::Wesl ? "import {0}::{1};{2}"
                                                                       : "#import {0}::{1}{2}",
                                prefix, name, lineEnding(file.text))}}});
  }
  return fixes;
}

} // namespace wgsld
