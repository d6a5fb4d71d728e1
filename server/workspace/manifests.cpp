#include "server/workspace/manifests.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <toml++/toml.h>

namespace wgsld {
namespace {

using llvm::StringRef;

toml::table parse(StringRef text) {
  // toml++ recurses for each part of a dotted key, with no limit of its own.
  constexpr size_t mostDots = 1000;
  if (llvm::any_of(llvm::split(text, '\n'),
                   [](StringRef line) { return line.count('.') > mostDots; }))
    return {};
  try {
    return toml::parse(std::string_view(text));
  } catch (const toml::parse_error &) {
    return {};
  }
}

bool isShaderCompiler(StringRef crate) {
  return crate.starts_with("wgpu") || crate.starts_with("bevy") || crate.starts_with("naga");
}

std::string identifierOf(std::string crate) {
  std::ranges::replace(crate, '-', '_');
  return crate;
}

/// Dependencies may be within the tables `workspace` and `target.NAME`.
bool dependsOnWgpu(const toml::table &table, unsigned depth) {
  for (const auto &[key, node] : table) {
    const toml::table *inner = node.as_table();
    if (!inner)
      continue;
    if (!key.str().ends_with("dependencies")) {
      if (depth < 2 && dependsOnWgpu(*inner, depth + 1))
        return true;
      continue;
    }
    for (const auto &[name, dependency] : *inner)
      if (isShaderCompiler(toml::node_view(dependency)["package"].value_or(name.str())))
        return true;
  }
  return false;
}

} // namespace

CargoManifest::CargoManifest(StringRef text) {
  toml::table table = parse(text);
  crateName = identifierOf(table["package"]["name"].value_or(""));
  usesWgpu = isShaderCompiler(crateName) || dependsOnWgpu(table, 0);
}

std::vector<LockedCrate> shaderCratesIn(StringRef lockText) {
  toml::table table = parse(lockText);
  std::vector<LockedCrate> crates;
  for (size_t index = 0; auto package = table["package"][index]; ++index) {
    std::string name = package["name"].value_or("");
    StringRef source = package["source"].value_or(std::string_view());
    bool mayHaveShaders = StringRef(name).starts_with("bevy");
    for (size_t each = 0; auto dependency = package["dependencies"][each]; ++each) {
      StringRef needed = dependency.value_or(std::string_view());
      mayHaveShaders |= needed.starts_with("bevy") || needed.starts_with("wesl") ||
                        needed.starts_with("naga_oil");
    }
    if (mayHaveShaders && !source.empty())
      crates.push_back({name, package["version"].value_or(""), source.split('#').second.str()});
  }
  return crates;
}

WeslManifest::WeslManifest(StringRef text) {
  toml::table table = parse(text);
  root = table["package"]["root"].value_or(table["root"].value_or(root));
  if (const toml::table *all = table["dependencies"].as_table())
    for (const auto &[name, node] : *all)
      dependencies.push_back({std::string(name.str()),
                              identifierOf(toml::node_view(node)["package"].value_or("")),
                              toml::node_view(node)["path"].value_or("")});
}

} // namespace wgsld
