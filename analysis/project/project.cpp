#include "analysis/project/project.h"

#include "llvm/ADT/SetVector.h"

#include <set>

namespace wgsld {
namespace {

using imports::Dialect;

bool isIncludedIn(const Shader &shader, FileId file) {
  return llvm::any_of(shader.origin().inclusions, [&](const Inclusion &inclusion) {
    return inclusion.files == std::vector{file};
  });
}

bool isWholeFile(const Shader *shader) {
  return shader->trust() == Trust::Exact && shader->map().segments().size() == 1;
}

/// A snippet adds nothing if all its pieces are seen where they end up.
void dropKnownSnippets(std::vector<Shader *> &shaders) {
  auto endOf = [](const Segment &segment) {
    return std::pair(segment.source.file, segment.source.span.end);
  };
  std::set<std::pair<FileId, uint32_t>> ends;
  for (const Shader *shader : shaders)
    if (shader->trust() == Trust::Exact)
      for (const Segment &segment : shader->map().segments())
        ends.insert(endOf(segment));
  std::erase_if(shaders, [&](const Shader *shader) {
    return shader->trust() != Trust::Exact &&
           llvm::all_of(shader->map().segments(), [&](const Segment &segment) {
             return !segment.isVerbatim() || segment.view.empty() || ends.contains(endOf(segment));
           });
  });
}

} // namespace

std::shared_ptr<const SourceFile> Project::read(FileId file) {
  drafts_.noteRead();
  return drafts_.files.contains(file) ? drafts_.files.lookup(file) : files_.read(file);
}

llvm::StringRef Project::textOf(FileId file) {
  std::shared_ptr<const SourceFile> source = read(file);
  return source ? source->text() : "";
}

void Project::setDrafts(std::vector<SourceFile> drafts) {
  drafts_.files.clear();
  for (SourceFile &draft : drafts) {
    FileId file = draft.id();
    drafts_.files[file] = std::make_shared<SourceFile>(std::move(draft));
  }
  drafts_.noteChange();
}

std::shared_ptr<Product> Project::productOf(const Recipe &recipe) { return products_(recipe); }

std::shared_ptr<Product> Project::borrow(const Recipe &recipe) {
  return products_.contains(recipe) ? products_(recipe) : make(recipe, sources(), layout_, nullptr);
}

std::vector<Recipe> Project::findUsers(FileId file) {
  std::vector<Recipe> recipes;
  const Join &own = layout_.joinOf(file);
  if (!own.empty())
    recipes.push_back({.join = own});
  const ProjectLayout::Users &users = layout_.usersOf(file);
  for (const Join &join : users.joins)
    if (join != own)
      recipes.push_back({.join = join});
  for (FileId host : users.hosts)
    if (host != file && !isLinked(layout_.setupOf(host).dialect) &&
        products_({host})->sources.hasRead(file))
      recipes.push_back({host});
  dropIncludedIncluders(recipes);
  return recipes;
}

/// A piece is judged where it ends up, and not in a piece on the way there.
void Project::dropIncludedIncluders(std::vector<Recipe> &users) {
  llvm::DenseSet<FileId> included;
  for (const Recipe &user : users)
    for (const std::unique_ptr<Shader> &shader : products_(user)->shaders)
      for (const Inclusion &inclusion : shader->origin().inclusions)
        if (inclusion.files.size() == 1 && inclusion.files.front() != user.file)
          included.insert(inclusion.files.front());
  auto isIncluded = [&](const Recipe &user) { return user.file && included.contains(user.file); };
  // In a circle of includes, each is on the way to another.
  if (!llvm::all_of(users, isIncluded))
    std::erase_if(users, isIncluded);
}

std::vector<std::shared_ptr<Product>> Project::productsOf(FileId file) {
  std::vector<std::shared_ptr<Product>> products{products_({file})};
  for (const Recipe &recipe : usersOf(file))
    products.push_back(products_(recipe));
  return products;
}

void Project::analyse(llvm::ArrayRef<FileId> files, ParallelFor parallelFor) {
  // Only this thread may use the table. The others each touch one file, or one shader.
  std::vector<std::pair<std::shared_ptr<const SourceFile>, imports::Setup>> sources;
  for (FileId file : files)
    if (std::shared_ptr<const SourceFile> source = read(file); source && !source->refusal())
      sources.emplace_back(source, layout_.setupOf(file));
  parallelFor(sources.size(),
              [&](size_t index) { parseAhead(*sources[index].first, sources[index].second); });

  llvm::SetVector<Shader *> shaders;
  for (FileId file : files)
    for (Shader *shader : shadersOf(file))
      shaders.insert(shader);
  parallelFor(shaders.size(), [&](size_t index) {
    shaders[index]->analyse();
    shaders[index]->settleAdvice();
  });
}

void Project::trim() {
  users_.dropUnread([](FileId) { return false; });
  trimAllButUsers();
}

void Project::trimAllButUsers() {
  products_.dropUnread([&](const Recipe &recipe) {
    return recipe.file && !recipe.flags && files_.isOpen(recipe.file);
  });
}

std::vector<Shader *> Project::shadersUsing(FileId file) {
  std::vector<Shader *> shaders;
  for (const Recipe &user : usersOf(file))
    for (const std::unique_ptr<Shader> &shader : products_(user)->shaders)
      if (shader->map().shows(file))
        shaders.push_back(shader.get());
  return shaders;
}

std::vector<Shader *> Project::shadersOf(FileId file) {
  if (Shader *link = linkOf(file))
    return {link};

  std::vector<Shader *> own;
  for (const std::unique_ptr<Shader> &shader : products_({file})->shaders)
    own.push_back(shader.get());
  std::vector<Shader *> shaders = shadersUsing(file);
  if (!own.empty() && read(file)->language() == Language::Wgsl) {
    // Hosts that pass a plain file on as it is add nothing to its own shader.
    dropKnownSnippets(shaders);
    bool isPlain = layout_.setupOf(file).dialect == Dialect::Wgsl;
    if (shaders.empty() || (isPlain && llvm::all_of(shaders, isWholeFile)))
      return own;
  } else {
    std::erase_if(own, [&](const Shader *shader) { return !shader->map().shows(file); });
    shaders.insert(shaders.begin(), own.begin(), own.end());
    dropKnownSnippets(shaders);
  }
  std::ranges::stable_sort(shaders, {}, [](const Shader *shader) {
    return std::pair(shader->trust(), !shader->map().isExact());
  });
  return shaders;
}

std::vector<ViewOffset> Project::viewOffsets(SourceOffset at) {
  std::vector<imports::LinkedShader *> links = linksAt(at);
  std::vector<ViewOffset> found;
  for (Shader *shader :
       links.empty() ? shadersOf(at.file) : std::vector<Shader *>(links.begin(), links.end()))
    if (std::optional<uint32_t> offset = shader->map().fromSource(at))
      found.push_back({shader, *offset});
  return found;
}

std::vector<const host::PipelineStage *> Project::stagesOf(FileId file) {
  std::vector<const host::PipelineStage *> stages;
  for (const std::shared_ptr<Product> &product : productsOf(file))
    llvm::append_range(stages, llvm::make_pointer_range(product->stages));
  return stages;
}

bool Project::mayBePiece(FileId file) {
  const imports::LinkedShader *link = products_({file})->link;
  if (link == nullptr)
    return true;
  const imports::DialectFile &parsed = link->root().file;
  bool isModule = parsed.dialect == Dialect::Wesl || !parsed.imports.empty() ||
                  !imports::definedImportPath(parsed.text).empty();
  bool isForBrowser = layout_.setupOf(file).conventions.target == Target::Browser;
  return parsed.path.ends_with_insensitive(".wgsl") && (isForBrowser || !isModule);
}

imports::LinkedShader *Project::linkOf(FileId file) {
  imports::LinkedShader *link = products_({file})->link;
  auto takesItsText = [&](const Shader *user) {
    return user->origin().isPassedAsIs || isIncludedIn(*user, file);
  };
  return link != nullptr && mayBePiece(file) && llvm::any_of(shadersUsing(file), takesItsText)
             ? nullptr
             : link;
}

std::vector<imports::LinkedShader *> Project::linksAt(SourceOffset at) {
  imports::LinkedShader *open = linkOf(at.file);
  if (open == nullptr)
    return {};
  const imports::DialectFile &file = open->root().file;
  imports::Demand isActive{file.branches, imports::branchAt(file.branches, at.offset)};
  if (open->root().isActive(isActive.branch) && !open->isConditional() &&
      open->root().holes.empty())
    return {open};

  std::vector<imports::LinkedShader *> links;
  if (open->root().isActive(isActive.branch))
    links.push_back(open);
  for (bool areUnsetFlagsTrue : {false, true}) {
    imports::Assignment start = file.defaultAssignment(layout_.setupOf(at.file).flags);
    start.areUnsetFlagsTrue = areUnsetFlagsTrue;
    links.push_back(products_({at.file, imports::satisfy(isActive, start).value_or(start)})->link);
  }
  return links;
}

std::vector<FileId> Project::findImports(FileId file) {
  const imports::Setup &setup = layout_.setupOf(file);
  Sources reader = sources();
  const SourceFile *source = isLinked(setup.dialect) ? reader.read(file) : nullptr;
  if (source == nullptr)
    return {};
  const auto &parsed = source->parsed<imports::DialectFile>(setup.dialect);
  imports::Resolver resolver(reader, setup, {});

  std::set<FileId> modules;
  auto addHolders = [&](llvm::ArrayRef<imports::WrittenName> path) {
    for (FileId module : resolver.filesAt(parsed, path.drop_back()))
      modules.insert(module);
  };
  for (const imports::Import &import : parsed.imports)
    addHolders(import.path);
  for (const imports::Path &path :
       llvm::concat<const imports::Path>(parsed.paths, parsed.overridden))
    for (const imports::Path &whole : imports::Resolver::expansions(parsed, path))
      addHolders(whole);
  return {modules.begin(), modules.end()};
}

std::vector<FileId> Project::importersOf(llvm::ArrayRef<FileId> modules) {
  llvm::SetVector<FileId> candidates;
  for (FileId module : modules)
    for (FileId file : layout_.shaderFilesAround(module))
      candidates.insert(file);
  llvm::DenseMap<FileId, std::vector<FileId>> directImporters;
  for (FileId file : candidates)
    for (FileId imported : imports_(file))
      directImporters[imported].push_back(file);

  llvm::SetVector<FileId> reached(modules.begin(), modules.end());
  size_t given = reached.size();
  for (size_t next = 0; next < reached.size(); ++next)
    for (FileId importer : directImporters.lookup(reached[next]))
      reached.insert(importer);
  return reached.getArrayRef().drop_front(given);
}

std::vector<DeclaredSymbol> Project::findOutline(FileId file) {
  std::shared_ptr<const SourceFile> source = read(file);
  if (!source || source->refusal() || source->language() != Language::Wgsl)
    return {};
  Dialect dialect = layout_.setupOf(file).dialect;
  if (dialect == Dialect::Wgsl)
    return writtenSymbols(source->text());
  const auto &parsed = source->parsed<imports::DialectFile>(dialect);
  return writtenSymbols(parsed.asPlainText(parsed.directives));
}

} // namespace wgsld
