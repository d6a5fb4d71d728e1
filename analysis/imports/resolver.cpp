#include "analysis/imports/resolver.h"

#include "analysis/base/wording.h"
#include "analysis/compose/paths.h"

namespace wgsld::imports {

using llvm::StringRef;

const Variant *Resolver::load(StringRef path) {
  if (auto known = loaded_.find(std::string_view(path)); known != loaded_.end())
    return known->second;
  const SourceFile *file = path.empty() ? nullptr : sources_.read(path);
  return loaded_[path.str()] =
             file == nullptr ? nullptr
                             : &file->parsed<DialectFile>(setup_.dialect).variant(assignment_);
}

/// Bevy reads such a path from a folder `assets`.
const Variant *Resolver::loadAsset(const Variant &from, StringRef relative) {
  constexpr unsigned mostAncestors = 8;
  StringRef folder = folderOf(from.file.path);
  for (unsigned count = 0; count < mostAncestors && !folder.empty();
       ++count, folder = folderOf(folder))
    for (const std::string &path :
         {joinPath(folder, relative), joinPath(folder, "assets/" + relative)})
      if (const Variant *found =
              llvm::StringRef(path).ends_with_insensitive(".wgsl") ? load(path) : nullptr)
        return found;
  return nullptr;
}

std::string Resolver::nameOf(const Variant &from, llvm::ArrayRef<Word> path) const {
  StringRef own = setup_.catalog->moduleOf(Dialect::Wesl, from.file.path);
  std::string name;
  for (auto [index, word] : llvm::enumerate(path)) {
    if (setup_.dialect == Dialect::Wesl && word.text == "super")
      name = (index == 0 ? own : StringRef(name)).rsplit("::").first.str();
    else if (index > 0)
      name += format("::{0}", word.text);
    else if (StringRef package = own.split("::").first; setup_.dialect == Dialect::Wesl)
      name = word.text == "package" ? package : setup_.catalog->packageMeant(package, word.text);
    else
      name = word.text;
  }
  return name;
}

const Variant *Resolver::moduleAt(const Variant &from, llvm::ArrayRef<Word> path,
                                  StringRef wanted) {
  if (path.size() == 1 && path[0].text.starts_with("\""))
    return loadAsset(from, path[0].text.trim('"'));
  const Variant *found = nullptr;
  for (StringRef file : setup_.catalog->filesOf(setup_.dialect, nameOf(from, path)))
    if (const Variant *module = load(file);
        module != nullptr && (found == nullptr || (module->file.declared.contains(wanted) &&
                                                   !found->file.declared.contains(wanted))))
      found = module;
  return found;
}

std::vector<StringRef> Resolver::modulesIn(const Variant &from, llvm::ArrayRef<Word> path) const {
  return setup_.catalog->children(setup_.dialect, nameOf(from, path));
}

std::string Resolver::pathTo(const Variant &from, StringRef file) const {
  StringRef module = setup_.catalog->moduleOf(setup_.dialect, file);
  auto [package, rest] = module.split("::");
  if (setup_.dialect == Dialect::Wesl &&
      package == setup_.catalog->moduleOf(Dialect::Wesl, from.file.path).split("::").first)
    return format("package::{0}", rest);
  return package.contains('/') ? "" : module.str();
}

Path Resolver::expand(const Variant &from, llvm::ArrayRef<Word> path) {
  const Import *import = from.imports.lookup(path.front().text);
  Path whole = import != nullptr ? import->path : Path{path.front()};
  llvm::append_range(whole, path.drop_front());
  return whole;
}

Resolution Resolver::resolve(const Variant &from, llvm::ArrayRef<Word> path) {
  using enum Resolution::Kind;
  const Word &last = path.back();
  const Variant *holder = moduleAt(from, path.drop_back(), last.text);
  if (const auto *item = holder != nullptr ? holder->find(last.text) : nullptr)
    return {Item, holder, item, last};
  if (const Variant *module = moduleAt(from, path))
    return {Module, module, nullptr, last};
  if (StringRef first = setup_.catalog->firstFileWithin(setup_.dialect, nameOf(from, path));
      !first.empty())
    return {.kind = Module, .word = last, .firstFile = first};
  if (holder != nullptr) {
    if (llvm::any_of(holder->file.declared.lookup(last.text), [&](DeclaredWord each) {
          return each.isModuleScope && !holder->isActive(each.branch);
        }))
      return {InactiveItem, holder, nullptr, last};
    Resolution missing{MissingItem, holder, nullptr, last, modulesIn(from, path.drop_back())};
    for (const auto &item : holder->items)
      if (!item.name.text.empty())
        missing.choices.push_back(item.name.text);
    return missing;
  }
  if (path.front().text == "constants" && setup_.dialect == Dialect::Wesl && path.size() <= 2)
    return {path.size() == 2 ? Flag : Module, nullptr, nullptr, last};

  size_t found = 0;
  while (found + 1 < path.size() && (moduleAt(from, path.take_front(found + 1)) != nullptr ||
                                     !modulesIn(from, path.take_front(found + 1)).empty()))
    ++found;
  Resolution missing{MissingModule, nullptr, nullptr, path[found],
                     modulesIn(from, path.take_front(found))};
  for (StringRef file :
       setup_.catalog->filesOf(setup_.dialect, nameOf(from, path.take_front(found + 1))))
    missing.whyUnread = sources_.whyUnread(file);
  return missing;
}

} // namespace wgsld::imports
