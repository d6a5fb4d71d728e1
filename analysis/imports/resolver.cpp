#include "analysis/imports/resolver.h"

#include "analysis/base/wording.h"
#include "analysis/files/paths.h"
#include "analysis/syntax/lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace wgsld::imports {

using llvm::StringRef;

namespace {

bool isQuoted(llvm::ArrayRef<WrittenName> path) {
  return path.size() == 1 && path[0].text.starts_with("\"");
}

} // namespace

bool isModuleName(StringRef text) {
  SymbolTable symbols;
  Token token = Lexer(text, symbols).next();
  return token.symbol && !isKeyword(token.kind) && token.span.size() == text.size();
}

const Variant *Resolver::load(FileId file) {
  auto [known, isNew] = loaded_.try_emplace(file);
  if (const SourceFile *source = isNew ? sources_.read(file) : nullptr)
    known->second = &source->parsed<DialectFile>(setup_.dialect).variant(assignment_);
  return known->second;
}

const Variant *Resolver::loadPath(StringRef path) {
  const SourceFile *file = sources_.read(path);
  return file != nullptr ? load(file->id()) : nullptr;
}

/// Bevy reads such a path from a folder `assets`.
FileId Resolver::findAsset(const DialectFile &from, StringRef relative) {
  constexpr unsigned mostAncestors = 8;
  if (!relative.ends_with_insensitive(".wgsl"))
    return {};
  // `embedded://crate/a/b.wgsl` is that crate's `src/a/b.wgsl`, as the module `crate::a::b` is.
  if (relative.consume_front("embedded://")) {
    std::string module = llvm::join(llvm::split(relative.rsplit('.').first, '/'), "::");
    std::vector<FileId> embedded = setup_.catalog->filesOf(Dialect::Wesl, module);
    return embedded.empty() ? FileId() : embedded.front();
  }
  StringRef folder = folderOf(from.path);
  for (unsigned count = 0; count < mostAncestors && !folder.empty();
       ++count, folder = folderOf(folder))
    for (const std::string &path :
         {joinPath(folder, relative), joinPath(folder, "assets/" + relative)})
      if (const SourceFile *found = sources_.read(path))
        return found->id();
  return {};
}

std::string Resolver::nameOf(const DialectFile &from, llvm::ArrayRef<WrittenName> path) const {
  StringRef own = setup_.catalog->moduleOf(Dialect::Wesl, from.id);
  std::string name;
  for (auto [index, word] : llvm::enumerate(path)) {
    if (setup_.dialect == Dialect::Wesl && word.text == "super")
      name = (index == 0 ? own : StringRef(name)).rsplit("::").first.str();
    else if (index > 0)
      name.append("::").append(word.text);
    else if (StringRef package = own.split("::").first; setup_.dialect == Dialect::Wesl)
      name = word.text == "package" ? package : setup_.catalog->packageMeant(package, word.text);
    else
      name = word.text;
  }
  return name;
}

std::vector<FileId> Resolver::filesAt(const DialectFile &from, llvm::ArrayRef<WrittenName> path) {
  if (!isQuoted(path))
    return setup_.catalog->filesOf(setup_.dialect, nameOf(from, path));
  FileId asset = findAsset(from, path[0].text.trim('"'));
  return asset ? std::vector{asset} : std::vector<FileId>();
}

std::vector<const DialectFile *> Resolver::declarersOf(const DialectFile &from,
                                                       llvm::ArrayRef<WrittenName> path) {
  std::vector<const DialectFile *> declarers;
  for (FileId file : filesAt(from, path.drop_back()))
    if (const SourceFile *source = sources_.read(file))
      if (const auto &module = source->parsed<DialectFile>(setup_.dialect);
          llvm::any_of(module.declarationsOf(path.back().text),
                       std::mem_fn(&DeclaredWord::isModuleScope)) ||
          llvm::any_of(module.importsOf(path.back().text), std::mem_fn(&Import::isPublic)))
        declarers.push_back(&module);
  return declarers;
}

bool Resolver::isModule(const DialectFile &from, llvm::ArrayRef<WrittenName> path) {
  return !filesAt(from, path).empty() ||
         setup_.catalog->firstFileWithin(setup_.dialect, nameOf(from, path));
}

std::vector<Path> Resolver::expansions(const DialectFile &from, llvm::ArrayRef<WrittenName> path) {
  std::vector<Path> found;
  bool isAlwaysImported = false;
  for (const Import *import : from.importsOf(path.front().text)) {
    llvm::append_range(found.emplace_back(import->path), path.drop_front());
    isAlwaysImported |= import->branch == Branch::none;
  }
  if (!isAlwaysImported)
    found.emplace_back(path.begin(), path.end());
  return found;
}

const Variant *Resolver::moduleAt(const Variant &from, llvm::ArrayRef<WrittenName> path,
                                  StringRef wanted) {
  const Variant *found = nullptr;
  for (FileId file : filesAt(from.file, path))
    if (const Variant *module = load(file);
        module != nullptr && (found == nullptr || (module->file.declared.contains(wanted) &&
                                                   !found->file.declared.contains(wanted))))
      found = module;
  return found;
}

std::vector<StringRef> Resolver::modulesIn(const Variant &from,
                                           llvm::ArrayRef<WrittenName> path) const {
  return setup_.catalog->children(setup_.dialect, nameOf(from.file, path));
}

std::string Resolver::pathTo(const Variant &from, FileId file) const {
  StringRef module = setup_.catalog->moduleOf(setup_.dialect, file);
  auto [package, rest] = module.split("::");
  StringRef ownPackage = setup_.catalog->moduleOf(Dialect::Wesl, from.file.id).split("::").first;
  std::string path = setup_.dialect == Dialect::Wesl && package == ownPackage
                         ? format("package::{0}", rest)
                         : module.str();
  // A file's name may be no word, as `my-lib` is not.
  return llvm::all_of(llvm::split(path, "::"), isModuleName) ? path : "";
}

Path Resolver::expand(const Variant &from, llvm::ArrayRef<WrittenName> path) {
  const Import *import = from.imports.lookup(path.front().text);
  Path whole = import != nullptr ? import->path : Path{path.front()};
  llvm::append_range(whole, path.drop_front());
  return whole;
}

Resolution Resolver::followPublicImport(const Variant &holder, const Import &import,
                                        const WrittenName &word) {
  // They may lead round in a circle.
  constexpr unsigned longestChain = 16;
  llvm::SaveAndRestore depth(publicImportsFollowed_, publicImportsFollowed_ + 1);
  Resolution found =
      publicImportsFollowed_ < longestChain ? resolve(holder, import.path) : Resolution();
  // If it fails, that is reported where it is written.
  if (found.kind >= Resolution::Kind::InactiveItem)
    found = {Resolution::Kind::Unknown};
  found.word = word;
  return found;
}

Resolution Resolver::explainMissingItem(const Variant &from, const Variant &holder,
                                        llvm::ArrayRef<WrittenName> path) const {
  const WrittenName &last = path.back();
  auto isInactiveItem = [&](DeclaredWord each) {
    return each.isModuleScope && !holder.isActive(each.branch);
  };
  if (llvm::any_of(holder.file.declarationsOf(last.text), isInactiveItem))
    return {Resolution::Kind::InactiveItem, &holder, nullptr, last};
  Resolution missing{Resolution::Kind::MissingItem, &holder, nullptr, last,
                     modulesIn(from, path.drop_back())};
  for (const Item &item : holder.items)
    if (!item.name.text.empty())
      missing.choices.push_back(item.name.text);
  return missing;
}

/// Blames the first word that names no module.
Resolution Resolver::explainMissingModule(const Variant &from, llvm::ArrayRef<WrittenName> path) {
  auto exists = [&](llvm::ArrayRef<WrittenName> module) {
    return moduleAt(from, module) != nullptr || !modulesIn(from, module).empty();
  };
  size_t soundWords = 0;
  while (soundWords + 1 < path.size() && exists(path.take_front(soundWords + 1)))
    ++soundWords;
  Resolution missing{Resolution::Kind::MissingModule, nullptr, nullptr, path[soundWords],
                     modulesIn(from, path.take_front(soundWords))};
  // The module may have a file after all, which is too large or in another encoding.
  std::string module = nameOf(from.file, path.take_front(soundWords + 1));
  for (FileId file : setup_.catalog->filesOf(setup_.dialect, module))
    missing.whyUnread = sources_.whyUnread(file);
  return missing;
}

Resolution Resolver::resolve(const Variant &from, llvm::ArrayRef<WrittenName> path) {
  using enum Resolution::Kind;
  // An item wins over a module of the same name.
  const WrittenName &last = path.back();
  const Variant *holder = moduleAt(from, path.drop_back(), last.text);
  if (holder != nullptr) {
    if (const auto *item = holder->find(last.text))
      return {Item, holder, item, last};
    if (const Import *import = holder->imports.lookup(last.text);
        import != nullptr && import->isPublic)
      return followPublicImport(*holder, *import, last);
  }
  if (const Variant *module = moduleAt(from, path))
    return {Module, module, nullptr, last};
  if (FileId first = setup_.catalog->firstFileWithin(setup_.dialect, nameOf(from.file, path)))
    return {.kind = Module, .word = last, .firstFile = first};

  // Nothing is missing where there is text that we cannot see.
  if ((holder != nullptr && holder->isOpen) ||
      setup_.catalog->isUnread(setup_.dialect, nameOf(from.file, path.take_front())))
    return {Unknown, nullptr, nullptr, last};
  if (holder != nullptr)
    return explainMissingItem(from, *holder, path);
  if (path.front().text == "constants" && setup_.dialect == Dialect::Wesl && path.size() <= 2)
    return {path.size() == 2 ? Flag : Module, nullptr, nullptr, last};
  return explainMissingModule(from, path);
}

} // namespace wgsld::imports
