#include "server/commands/inputs.h"

#include "server/settings/glob.h"

#include "llvm/Support/Path.h"

namespace wgsld {

using llvm::StringRef;

namespace {

/// Goes on from a folder as the user wrote it, with the same kind of slash.
std::string nameWithin(StringRef folder, StringRef relative) {
  if (relative.empty())
    return folder.str();
  bool hasBackslashes = folder.contains('\\') && llvm::sys::path::is_separator('\\');
  std::string name = (folder.rtrim(hasBackslashes ? "/\\" : "/") + "/" + relative).str();
  if (hasBackslashes)
    std::ranges::replace(name, '/', '\\');
  return name;
}

} // namespace

bool Inputs::isFolder(StringRef operand) {
  return operand != "-" && disk_.status(machine_.absolutePath(operand)).kind == FileKind::Folder;
}

/// A stream can be read only once, so it is held as an editor's document is.
std::optional<Input> Inputs::adoptStream(Input input, const std::string &path,
                                         llvm::ErrorOr<std::string> bytes) {
  if (!bytes) {
    failToRead(input.name, bytes.getError());
    return std::nullopt;
  }
  workspace_.open(SourceFile::decode(input.file, workspace_.files.pathOf(input.file),
                                     chooseLanguage(path), std::move(*bytes)),
                  path);
  names_[input.file] = input.name;
  return input;
}

std::optional<Input> Inputs::readStandardInputAs(StringRef path) {
  std::string absolute = machine_.absolutePath(path);
  bool hasPath = path != "-";
  return adoptStream({.name = hasPath ? path.str() : "<stdin>",
                      .file = workspace_.idForDocument(hasPath ? absolute : ""),
                      .isStandardInput = true},
                     absolute, machine_.readStandardInput(SourceFile::maxSize));
}

std::optional<Input> Inputs::findFile(StringRef operand) {
  if (operand == "-")
    return readStandardInputAs(operand);
  std::string path = machine_.absolutePath(operand);
  // Reading anything but a file either says what is wrong with it, or drains a pipe.
  if (disk_.status(path).kind != FileKind::File)
    return adoptStream({operand.str(), workspace_.idForDocument("")}, path,
                       disk_.read(path, SourceFile::maxSize));
  Input input{operand.str(), workspace_.files.idOf(path), /*isNamed=*/true};
  if (names_.try_emplace(input.file, input.name).second)
    workspace_.places.give(input.file, path);
  return input;
}

std::vector<Input> Inputs::search(StringRef folder, bool wantsHosts) {
  std::string start = machine_.absolutePath(folder);
  std::vector<FoundFile> found = workspace_.folders.filesUnder(start, Search::Wanted);
  std::erase_if(found, [&](const FoundFile &each) {
    return each.file && each.language != Language::Wgsl && !(wantsHosts && isHost(each.language));
  });
  // Passing would hide a wrong path in a CI script.
  if (found.empty())
    fail("no .wgsl files in `" + folder + "`");

  // A file with several paths goes by the first that the search came to.
  std::vector<Input> inputs;
  for (const auto &[path, file, language, error] : found) {
    std::string name = nameWithin(folder, pathWithin(start, path).value_or(""));
    if (error) {
      failToRead(name, error);
      continue;
    }
    if (names_.try_emplace(file, name).second)
      workspace_.places.give(file, path);
    inputs.push_back({names_[file], file});
  }
  std::ranges::sort(inputs, {}, &Input::name);
  return inputs;
}

/// The shells of Windows leave `shaders/*.wgsl` to the program. A name that matches nothing is
/// kept.
std::vector<std::string> Inputs::expandWildcards(StringRef operand) {
  StringRef name = operand.substr(operand.find_last_of("/\\") + 1);
  if (name.find_first_of("*?") == StringRef::npos ||
      disk_.status(machine_.absolutePath(operand)).kind != FileKind::Missing)
    return {operand.str()};

  StringRef folder = operand.drop_back(name.size());
  std::optional<Glob> pattern = llvm::expectedToOptional(Glob::parse(name, Glob::Braces::Literal));
  llvm::ErrorOr<std::vector<FolderEntry>> entries =
      disk_.list(machine_.absolutePath((folder + ".").str()));
  std::vector<std::string> matches;
  if (pattern && entries)
    for (const FolderEntry &entry : *entries)
      if (!entry.name.starts_with('.') && pattern->matches(entry.name))
        matches.push_back((folder + entry.name).str());
  std::ranges::sort(matches);
  return matches.empty() ? std::vector{operand.str()} : matches;
}

std::vector<Input> Inputs::find(llvm::ArrayRef<StringRef> written, bool wantsHosts) {
  std::vector<std::string> operands;
  for (StringRef operand : written)
    llvm::append_range(operands, expandWildcards(operand));

  std::vector<std::string> folders;
  for (StringRef operand : operands)
    if (isFolder(operand))
      folders.push_back(machine_.absolutePath(operand));
  workspace_.places.setShownFolders(std::move(folders));

  std::vector<Input> inputs;
  // Hard links are one file too.
  std::map<std::pair<uint64_t, uint64_t>, size_t> indexByIdentity;
  auto add = [&](Input input) {
    auto identity = disk_.status(workspace_.files.pathOf(input.file)).identity;
    auto [known, isNew] = indexByIdentity.try_emplace(identity, inputs.size());
    if (isNew || workspace_.files.isOpen(input.file))
      inputs.push_back(std::move(input));
    else
      inputs[known->second].isNamed |= input.isNamed;
  };
  bool hasReadStandardInput = false;
  for (StringRef operand : operands) {
    if (operand == "-" && std::exchange(hasReadStandardInput, true))
      continue;
    if (isFolder(operand))
      llvm::for_each(search(operand, wantsHosts), add);
    else if (std::optional<Input> input = findFile(operand))
      add(std::move(*input));
  }
  return inputs;
}

std::shared_ptr<const SourceFile> Inputs::read(const Input &input) {
  std::shared_ptr<const SourceFile> source = workspace_.files.read(input.file);
  if (!source)
    failToRead(input.name, workspace_.files.errorOf(input.file));
  return source;
}

std::string Inputs::nameOf(FileId file) {
  if (auto given = names_.find(file); given != names_.end())
    return given->second;
  StringRef path = workspace_.files.pathOf(file);
  StringRef here = workspace_.files.pathOf(workspace_.files.idOf(machine_.absolutePath(".")));
  return pathWithin(here, path).value_or(path).str();
}

Locator Inputs::locator() {
  return {workspace_.positions, [this](FileId file) { return nameOf(file); }};
}

void Inputs::failToRead(StringRef name, std::error_code reason) {
  fail("cannot read `" + name + "`: " + reason.message());
}

void Inputs::fail(const llvm::Twine &reason) {
  console_.fail(reason);
  hasFailed_ = true;
}

} // namespace wgsld
