#include "server/settings/manifests.h"

#include "analysis/base/target.h"
#include "analysis/base/wording.h"
#include "server/settings/toml.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

namespace wgsld {
namespace {

using llvm::StringRef;
using Node = toml::node_view<const toml::node>;

TomlDocument parse(const SourceFile &file, Manifest &manifest) {
  TomlDocument document(file.refusal() ? "" : file.text());
  std::optional<Note> error =
      file.refusal() ? Note{file.refusal()->span, file.refusal()->message} : document.error();
  if (error)
    manifest.problem = {.kind = DiagnosticKind::InvalidSetting,
                        .severity = Severity::Warning,
                        .span = error->span,
                        .message = "this manifest cannot be read: " + error->message,
                        .help = "until it can, its shaders may get the wrong target and packages"};
  return document;
}

void forEachMember(Node table, llvm::function_ref<void(StringRef, Node)> visit) {
  if (table.is_table())
    for (const auto &[key, node] : *table.as_table())
      visit(key.str(), Node(node));
}

std::vector<std::string> stringsIn(Node array) {
  std::vector<std::string> strings;
  for (size_t index = 0; array[index]; ++index)
    strings.push_back(array[index].value_or(std::string()));
  return strings;
}

std::string identifierOf(StringRef crate) {
  std::string identifier = crate.str();
  std::ranges::replace(identifier, '-', '_');
  return identifier;
}

std::vector<Glob> globsIn(Node array) {
  std::vector<Glob> globs;
  for (StringRef pattern : stringsIn(array)) {
    pattern.consume_front("./");
    if (std::optional<Glob> glob = llvm::expectedToOptional(Glob::parse(("/" + pattern).str())))
      globs.push_back(std::move(*glob));
  }
  return globs;
}

bool hasNagaOil(StringRef crate) { return crate.starts_with("bevy") || crate == "naga_oil"; }

bool isShaderCompiler(StringRef crate) {
  return crate.starts_with("wgpu") || crate.starts_with("bevy") || crate.starts_with("naga");
}

/// For a project that has no `Cargo.lock` to say so.
bool drawsWithWgpu(StringRef crate, Node dependency) {
  constexpr StringRef known[] = {"blade-graphics", "ggez",   "glyphon", "iced",
                                 "nannou",         "pixels", "rend3",   "vello"};
  auto namesWgpu = [](StringRef name) { return name.contains("wgpu"); };
  return llvm::is_contained(known, crate) || namesWgpu(crate) ||
         llvm::any_of(stringsIn(dependency["features"]), namesWgpu);
}

/// From a version such as `27.0.1`, or a requirement that stays within one release.
std::optional<unsigned> nagaVersionOf(StringRef crate, StringRef version) {
  version = version.ltrim("^~= ");
  bool isBevy = llvm::is_contained({"bevy", "bevy_internal", "bevy_render", "bevy_shader"}, crate);
  unsigned release = 0;
  if ((isBevy && !version.consume_front("0.")) || version.consumeInteger(10, release))
    return std::nullopt;
  if (!isBevy)
    return crate == "wgpu" || crate == "naga" ? std::optional(release) : std::nullopt;
  // The first release of Bevy with each version of wgpu.
  constexpr std::pair<unsigned, unsigned> bevyReleases[] = {{20, 30}, {19, 29}, {18, 27}, {17, 26}};
  for (auto [bevy, naga] : bevyReleases)
    if (release >= bevy)
      return naga;
  return oldestNaga;
}

void addDependency(CargoManifest &manifest, StringRef name, Node dependency) {
  std::string crate = dependency["package"].value_or(name.str());
  StringRef version = dependency["version"].value_or(dependency.value_or(std::string_view()));
  // wgpu compiles the shaders, even where a build script uses another naga.
  if (std::optional<unsigned> naga = nagaVersionOf(crate, version);
      naga && (crate == "wgpu" || !manifest.nagaVersion)) {
    manifest.nagaVersion = naga;
    manifest.isNagaFromBevy = crate.starts_with("bevy");
  }
  manifest.namesWgpu |= isShaderCompiler(crate);
  manifest.namesNagaOil |= hasNagaOil(crate);
  if (!dependency["path"])
    manifest.dependencies.push_back(identifierOf(crate));
  manifest.impliesWgpu |= drawsWithWgpu(crate, dependency);
  if (std::optional<std::string> path = dependency["path"].value<std::string>())
    manifest.paths.push_back(*path);
  if (dependency["workspace"].value_or(false))
    manifest.inherited.push_back(name.str());
}

/// From the tables `dependencies`, `dev-dependencies` and `build-dependencies` of a holder.
void addDependencies(CargoManifest &manifest, Node holder) {
  forEachMember(holder, [&](StringRef key, Node table) {
    if (key.ends_with("dependencies"))
      forEachMember(table, [&](StringRef name, Node dependency) {
        addDependency(manifest, name, dependency);
      });
  });
}

} // namespace

CargoManifest::CargoManifest(const SourceFile &file) {
  TomlDocument document = parse(file, *this);
  Node top(document.table());
  crateName = identifierOf(top["package"]["name"].value_or(std::string()));
  namesWgpu = isShaderCompiler(crateName);
  namesNagaOil = hasNagaOil(crateName);

  addDependencies(*this, top);
  addDependencies(*this, top["workspace"]);
  forEachMember(top["target"], [&](StringRef, Node target) { addDependencies(*this, target); });
  forEachMember(top["patch"], [&](StringRef, Node registry) {
    forEachMember(registry, [&](StringRef name, Node patch) { addDependency(*this, name, patch); });
  });
  llvm::append_range(paths, stringsIn(top["workspace"]["members"]));
  forEachMember(top["workspace"]["dependencies"], [&](StringRef name, Node dependency) {
    if (std::optional<std::string> path = dependency["path"].value<std::string>())
      workspacePaths[name.str()] = *path;
  });
}

CargoLock::CargoLock(const SourceFile &file) {
  TomlDocument document = parse(file, *this);
  std::multimap<std::string, std::string> users;
  std::set<unsigned> wgpuVersions;
  for (size_t index = 0; Node package = document.table()["package"][index]; ++index) {
    std::string name = package["name"].value_or("");
    if (name == "wgpu" || name == "naga")
      if (auto version = nagaVersionOf(name, package["version"].value_or(std::string_view())))
        (name == "wgpu" ? wgpuVersions : nagaVersions).insert(*version);
    bool mayHaveShaders = name.starts_with("bevy");
    // A dependency is a name, and perhaps a version after it.
    for (StringRef needed : stringsIn(package["dependencies"])) {
      users.emplace(identifierOf(needed.split(' ').first), identifierOf(name));
      mayHaveShaders |= needed.starts_with("bevy") || needed.starts_with("wesl") ||
                        needed.starts_with("naga_oil");
    }
    StringRef source = package["source"].value_or(std::string_view());
    if (mayHaveShaders && !source.empty())
      shaderCrates.push_back(
          {name, package["version"].value_or(""), source.split('#').second.str()});
  }

  if (!wgpuVersions.empty())
    nagaVersions = std::move(wgpuVersions);

  for (std::vector<std::string> pending{"wgpu", "naga"}; !pending.empty();) {
    auto direct = llvm::make_range(users.equal_range(pending.back()));
    pending.pop_back();
    for (const std::string &user : llvm::make_second_range(direct))
      if (wgpuUsers.insert(user).second)
        pending.push_back(user);
  }
}

WeslManifest::WeslManifest(const SourceFile &file) {
  TomlDocument document = parse(file, *this);
  Node top(document.table());
  auto field = [&](const char *key) {
    return top["package"][key] ? top["package"][key] : top[key];
  };
  root = field("root").value_or(root);
  included = globsIn(field("include"));
  excluded = globsIn(field("exclude"));
  forEachMember(top["dependencies"], [&](StringRef name, Node dependency) {
    dependencies.push_back(
        {name.str(), dependency["package"].value_or(""), dependency["path"].value_or("")});
  });
}

bool WeslManifest::excludes(StringRef path) const {
  return llvm::any_of(excluded, [&](const Glob &glob) { return glob.covers(path); });
}

bool WeslManifest::includes(StringRef path) const {
  return !excludes(path) && (included.empty() || llvm::any_of(included, [&](const Glob &glob) {
                               return glob.covers(path);
                             }));
}

PackageManifest::PackageManifest(const SourceFile &file) {
  if (file.path().ends_with(".toml")) {
    TomlDocument document(file.text());
    Node project = Node(document.table())["project"];
    name = project["name"].value_or("");
    // A requirement is a name, and perhaps versions after it.
    for (StringRef requirement : stringsIn(project["dependencies"]))
      dependencies.push_back(
          requirement.take_front(requirement.find_first_of(" <>=!~[;@")).lower());
    return;
  }
  const auto top =
      nlohmann::json::parse(std::string_view(file.text()), nullptr, /*allow_exceptions=*/false);
  if (auto own = top.find("name"); own != top.end() && own->is_string())
    name = *own;
  for (const char *key : {"dependencies", "devDependencies", "peerDependencies"})
    if (auto table = top.find(key); table != top.end() && table->is_object())
      for (const auto &dependency : table->items())
        dependencies.push_back(dependency.key());
}

} // namespace wgsld
