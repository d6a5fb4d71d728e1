#include "analysis/project/import_completion.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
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
  std::optional<imports::Word> last;
  for (Token token = lexer.next(); token.kind != EndOfText; token = lexer.next()) {
    if (token.kind == ColonColon && last)
      path.push_back(*last);
    else if (token.kind == LeftBrace)
      bases.push_back(path.size());
    else if (token.kind == RightBrace && bases.size() > 1)
      bases.pop_back();
    else if (!token.symbol || last)
      path.resize(std::min(path.size(), bases.back()));
    last =
        token.symbol
            ? std::optional(imports::Word{text.slice(token.span.begin, token.span.end), token.span})
            : std::nullopt;
  }
  if (last && last->span.end == typed.end)
    typed.begin = last->span.begin;
  return path;
}

NameKind kindOf(NodeKind kind) {
  switch (kind) {
  case NodeKind::Function:
    return NameKind::Function;
  case NodeKind::Struct:
    return NameKind::Struct;
  case NodeKind::Alias:
    return NameKind::Alias;
  case NodeKind::Var:
    return NameKind::Variable;
  default:
    return NameKind::Const;
  }
}

} // namespace

std::optional<Completions> completePath(imports::LinkedShader &shader, uint32_t offset) {
  const imports::Variant &root = shader.root();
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

  if (const imports::Variant *module = shader.resolver().moduleAt(root, prefix))
    for (const imports::Item &item : module->items)
      if (!item.name.text.empty())
        found.items.push_back({item.name.text.str(), kindOf(item.kind)});
  std::vector<StringRef> modules = shader.resolver().modulesIn(root, prefix);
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
  for (StringRef path : project.modulesMentioning(file.path, name)) {
    const imports::Variant *module = path == file.path ? nullptr : shader.resolver().load(path);
    std::string prefix = module != nullptr && module->find(name) != nullptr
                             ? shader.resolver().pathTo(root, path)
                             : "";
    if (!prefix.empty())
      fixes.push_back({format("Import `{0}::{1}`", prefix, name),
                       {{{file.path, {at, at}},
                         format(file.dialect == imports::Dialect::Wesl ? "import {0}::{1};{2}"
                                                                       : "#import {0}::{1}{2}",
                                prefix, name, lineEnding(file.text))}}});
  }
  return fixes;
}

} // namespace wgsld
