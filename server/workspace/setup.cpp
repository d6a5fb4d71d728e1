// What holds for a file because of where it is, and of what its text looks like.

#include "server/workspace/workspace.h"

#include "analysis/files/paths.h"
#include "analysis/templates/shaders.h"

namespace wgsld {

using imports::Dialect;
using llvm::StringRef;

std::vector<std::string> Workspace::enginesAround(StringRef folder) {
  std::vector<std::string> found;
  if (folder.empty())
    return found;
  if (files.idOf(folder) != places.rootAround(folder).folder && !places.rootAround(folder).isLoose)
    found = engines_(folderOf(folder).str());
  for (const PackageManifest *manifest :
       {packages.npmManifests.in(folder), pythonManifests.in(folder)})
    for (const templates::Engine &engine : templates::allEngines())
      for (StringRef package : engine.packages)
        if (manifest != nullptr &&
            (manifest->name == package || llvm::is_contained(manifest->dependencies, package)))
          found.push_back(package.str());
  return found;
}

Target Workspace::targetOf(const SourceFile &file, llvm::ArrayRef<std::string> engines) {
  if (std::optional<Target> chosen = settings.settingsFor(file.id()).target)
    return *chosen;
  if (file.language() == Language::Python)
    return Target::Wgpu;
  // A script runs in a browser, even within a Rust project.
  bool isNative = file.language() == Language::Wgsl || file.language() == Language::Rust;
  bool hasPlace = !file.path().empty() || places.givenFiles().contains(file.id());
  if (!isNative || !hasPlace)
    return Target::Browser;
  StringRef folder = folderOf(places.homeOf(file.id()));
  const templates::Engine *engine = templates::engineFor("", engines);
  const PackageManifest *python = pythonManifests.in(pythonManifests.nearestFolder(folder));
  bool isForPython = python != nullptr && llvm::is_contained(python->dependencies, "wgpu");
  return cargo.usesWgpu(folder) || isForPython || (engine != nullptr && engine->usesWgpu)
             ? Target::Wgpu
             : Target::Browser;
}

Dialect Workspace::chooseDialect(const SourceFile &file, const imports::Setup &setup) {
  StringRef home = places.homeOf(file.id());
  StringRef text = setup.macros.empty() && plainFiles.contains(file.id()) ? "" : file.text();
  if (home.ends_with_insensitive(".wesl"))
    return Dialect::Wesl;
  if (imports::looksLikeNagaOil(text))
    return Dialect::NagaOil;
  if (imports::looksLikeWesl(text))
    return Dialect::Wesl;

  bool hasDirective = templates::findMarkupSigns(text).hasDirective;
  bool isForWgpu = setup.conventions.target == Target::Wgpu;
  if (text.contains("#import") && !text.contains("#include") && cargo.usesNagaOil(folderOf(home)))
    return Dialect::NagaOil;
  if (templates::isTemplate(text, setup) || (hasDirective && !joinOf(file.id()).empty()))
    return Dialect::Template;
  if (hasDirective && isForWgpu)
    return Dialect::NagaOil;
  // A browser rejects a directive, so it takes a build step for one to be right.
  if (hasDirective &&
      (!setup.flags.empty() || !packages.npmManifests.nearestFolder(folderOf(home)).empty()))
    return Dialect::Template;
  return !file.path().empty() && packages.isInWeslPackage(home) ? Dialect::Wesl : Dialect::Wgsl;
}

imports::Setup Workspace::findSetupWithoutPackages(const SourceFile &file) {
  const Settings &own = settings.settingsFor(file.id());
  imports::Setup setup{own.buildStep};
  const std::string &base = settings.nearestTo(file.id()).folder;
  StringRef home = places.homeOf(file.id());
  auto shown = places.inShownFolder(home);
  for (std::string &folder : setup.includeFolders)
    folder = resolvePath(base.empty() && shown ? shown->first : StringRef(base), folder);

  if (file.language() != Language::Rust)
    setup.engines = engines_(folderOf(home).str());
  setup.conventions.target = targetOf(file, setup.engines);
  if (setup.conventions.target == Target::Wgpu) {
    NagaChoice naga =
        own.nagaVersion ? NagaChoice{*own.nagaVersion} : cargo.nagaFor(folderOf(home));
    setup.conventions.nagaVersion = naga.version;
    setup.conventions.isNagaImplied = naga.isImplied;
    setup.conventions.isPortable = own.portable;
  }
  setup.conventions.outsideNames = own.outsideNames;
  setup.conventions.bindsAutomatically = own.automaticBindings;
  // A crate's shaders are not for the engine of a web app beside it.
  if (file.language() == Language::Wgsl && cargo.usesWgpu(folderOf(home)))
    setup.engines.clear();
  if (file.language() == Language::Wgsl && !file.refusal())
    setup.dialect = chooseDialect(file, setup);
  return setup;
}

Dialect Workspace::dialectOf(FileId file) {
  return findSetupWithoutPackages(*files.read(file)).dialect;
}

imports::Setup Workspace::findSetup(FileId file) {
  std::shared_ptr<const SourceFile> source = files.read(file);
  if (!source)
    return {};
  imports::Setup setup = findSetupWithoutPackages(*source);
  bool includes = setup.dialect == Dialect::Template &&
                  (source->text().contains("include") || source->text().contains("#import"));
  if (!isLinked(setup.dialect) && !includes)
    return setup;

  setup.prelude = joinOf(file);
  std::string origin = packages.originOf(file);
  setup.catalog = packages.catalogAround(origin);
  // A module that the user has followed an import to is compiled with the importer's flags.
  if (origin != folderOf(places.homeOf(file)) && !settings.nearestTo(file).file)
    setup.flags = settings.settingsIn(origin).buildStep.flags;
  return setup;
}

} // namespace wgsld
