#include "analysis/rust/names.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

bool isModuleBody(Node node) {
  return node.is("source_file") || (node.is("declaration_list") && node.parent().is("mod_item"));
}

Node moduleAround(Node node) {
  while (node && !isModuleBody(node))
    node = node.parent();
  return node;
}

Node implAround(Node node) {
  while (node && !node.is("impl_item", "trait_item"))
    node = node.parent();
  return node;
}

} // namespace

Meaning Names::ofType(Node path) {
  return throughAliases(resolve(pathOf(path), path, Space::Types));
}

bool Names::isFromWgpu(Node macro) {
  auto namesWgpu = [](const Path &path) { return llvm::is_contained(path, "wgpu"); };
  Path path = ofValue(pathOf(macro), macro).foreign;
  return namesWgpu(path) || (path.size() == 1 && llvm::any_of(File::of(macro).importsNamed("*"),
                                                              [&](const Import &glob) {
                                                                return namesWgpu(glob.path);
                                                              }));
}

Meaning Names::throughAliases(Meaning type) {
  host::Budget::Step step(budget_);
  if (!type.item.is("type_item") || pathOf(type.item["type"]).empty())
    return type;
  return step ? ofType(type.item["type"]) : Meaning();
}

Meaning Names::resolve(llvm::ArrayRef<StringRef> path, Node from, Space space) {
  host::Budget::Step allowed(budget_);
  if (!allowed || path.empty())
    return {};
  auto spaceAt = [&](size_t index) { return index + 1 == path.size() ? space : Space::Types; };
  Meaning meaning = resolveStart(path, from, spaceAt(0));
  for (size_t index = 1; index < path.size() && meaning; ++index)
    meaning = step(std::move(meaning), path[index], from, spaceAt(index));
  return meaning;
}

Meaning Names::resolveStart(llvm::ArrayRef<StringRef> path, Node from, Space space) {
  StringRef name = path.front();
  if (name == "crate")
    return {crateRootFor(from, path.size() > 1 ? path[1] : "")};
  if (name == "self")
    return {moduleAround(from)};
  if (name == "super")
    return {parentOf(moduleAround(from))};
  if (name == "Self")
    return implAround(from)["type"].contains(from) ? Meaning() : ofType(implAround(from)["type"]);

  Node module = moduleAround(from);
  for (Node scope = from; scope && scope != module.parent(); scope = scope.parent()) {
    budget_.spend(1);
    if (scope != module && (!scope.is("block") || !File::of(from).declaresIn(scope)))
      continue;
    if (std::optional<Meaning> found = findIn(scope, name, space))
      return *found;
  }
  budget_.spend(File::of(from).importsNamed("*").size());
  for (const Import &glob : File::of(from).importsNamed("*"))
    if (path.size() == 1 && glob.scope.contains(from) && hasGlamTypes(glob.path.front()))
      return {.foreign = {glob.path.front(), "*", name}};
  return {.foreign = {name}};
}

Meaning Names::step(Meaning outer, StringRef name, Node from, Space space) {
  outer = throughAliases(std::move(outer));
  if (!outer.foreign.empty()) {
    outer.foreign.push_back(name);
    return outer;
  }
  if (outer.item.is("struct_item", "enum_item")) {
    for (Node variant : outer.item["body"].children())
      if (variant.is("enum_variant") && variant["name"].text() == name)
        return {variant};
    return {memberOf(outer.item, name, from)};
  }
  Node body = bodyOf(outer.item);
  if (name == "super")
    return {parentOf(body)};
  return body ? findIn(body, name, space).value_or(Meaning()) : Meaning();
}

std::optional<Meaning> Names::findIn(Node scope, StringRef name, Space space) {
  // Imports in a circle come back to a lookup that is under way, and find nothing there.
  auto [known, isNew] = lookups_.try_emplace({scope.key(), name.str(), space});
  if (isNew)
    known->second = lookUp(scope, name, space);
  return known->second;
}

std::optional<Meaning> Names::lookUp(Node scope, StringRef name, Space space) {
  const File &file = File::of(scope);
  budget_.spend(file.itemsNamed(name).size() + file.importsNamed(name).size());
  llvm::SmallVector<Meaning, 1> found;
  for (Node item : file.itemsNamed(name)) {
    bool isValue = item.is("function_item", "const_item", "static_item");
    if (item.parent() == scope && (item.is("struct_item") || isValue == (space == Space::Values)))
      found.push_back({item});
  }
  for (const Import &import : file.importsNamed(name))
    if (import.scope == scope)
      found.push_back(resolve(import.path, import.declaration, space));
  if (found.empty())
    return findThroughGlobs(scope, name, space);
  // Only `#[cfg]` can choose among several.
  return found.size() == 1 ? found.front() : Meaning();
}

std::optional<Meaning> Names::findThroughGlobs(Node scope, StringRef name, Space space) {
  for (const Import &glob : File::of(scope).importsNamed("*")) {
    if (!host::Budget::Step(budget_))
      return Meaning();
    if (glob.scope != scope)
      continue;
    Node body = bodyOf(resolve(glob.path, glob.declaration, Space::Types).item);
    if (std::optional<Meaning> found = body ? findIn(body, name, space) : std::nullopt)
      return isConditional(glob.declaration) ? Meaning() : *found;
  }
  return std::nullopt;
}

Node Names::memberOf(Node type, StringRef name, Node user) {
  llvm::SmallVector<const File *, 2> files{&File::of(type)};
  if (&File::of(user) != files.front())
    files.push_back(&File::of(user));
  Node found;
  for (const File *file : files) {
    budget_.spend(file->itemsNamed(name).size());
    for (Node item : file->itemsNamed(name)) {
      Node owner = item.parent().parent();
      if (!owner.is("impl_item") || lastNameOf(owner["type"]) != type["name"].text() ||
          ofType(owner["type"]).item != type)
        continue;
      if (found)
        return {};
      found = item;
    }
  }
  return found;
}

} // namespace wgsld::rust
