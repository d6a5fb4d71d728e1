// Where the files of a crate's modules are (The Rust Reference § Module source filenames).

#include "analysis/files/paths.h"
#include "analysis/rust/names.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

bool declares(Node root, StringRef name) {
  auto isHere = [&](Node item) { return item.parent() == root; };
  return root && llvm::any_of(File::of(root).itemsNamed(name), isHere);
}

/// A program or an example may have any name.
bool isCrateRoot(Node root) {
  return fileNameOf(root.script().path()) == "lib.rs" || declares(root, "main");
}

/// The folder that holds the files of the modules that a file declares.
StringRef folderOfChildren(Node root) {
  StringRef path = root.script().path();
  return isCrateRoot(root) || fileNameOf(path) == "mod.rs" ? folderOf(path)
                                                           : path.rsplit('.').first;
}

} // namespace

Node Names::readFile(StringRef path) {
  const SourceFile *file = sources_.read(path);
  bool isRead = file != nullptr && host::Script::isWorthParsing(file->text());
  return isRead ? file->parsed<File>().root() : Node();
}

Node Names::bodyOf(Node module) {
  if (module.is("source_file", "declaration_list"))
    return module;
  if (!module.is("mod_item") || module["body"])
    return module.is("mod_item") ? module["body"] : Node();
  if (findAttribute(module, "path") || findAttribute(module, "cfg_attr") ||
      module.script().path().empty())
    return {};

  std::string relative = module["name"].text().str();
  for (Node outer = module.parent(); outer; outer = outer.parent())
    if (outer.is("mod_item"))
      relative.insert(0, outer["name"].text().str() + "/");
  std::string stem = joinPath(folderOfChildren(File::of(module).root()), relative);
  Node body = readFile(stem + ".rs");
  return body ? body : readFile(stem + "/mod.rs");
}

Node Names::parentOf(Node module) {
  if (module.is("declaration_list"))
    return module.parent().parent();
  if (!module || isCrateRoot(module) || module.script().path().empty())
    return {};
  StringRef stem = folderOfChildren(module);
  for (const char *ending : {".rs", "/mod.rs", "/lib.rs", "/main.rs"})
    if (Node parent = readFile(folderOf(stem).str() + ending); declares(parent, fileNameOf(stem)))
      return parent;
  return {};
}

Node Names::crateRootFor(Node from, StringRef name) {
  if (Node own = File::of(from).root(); isCrateRoot(own))
    return own;
  StringRef package = crateFolderOf(from);
  for (StringRef folder = folderOf(from.script().path());
       !package.empty() && folder.size() >= package.size(); folder = folderOf(folder))
    for (StringRef fileName : {"lib.rs", "main.rs"})
      if (Node root = readFile(joinPath(folder, fileName));
          root &&
          (name.empty() || findIn(root, name, Space::Types) || findIn(root, name, Space::Values)))
        return root;
  return {};
}

StringRef Names::crateFolderOf(Node node) {
  StringRef folder = folderOf(node.script().path());
  while (!folder.empty() && !sources_.find(joinPath(folder, "Cargo.toml")))
    folder = folderOf(folder);
  return folder;
}

} // namespace wgsld::rust
