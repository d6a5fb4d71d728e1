#include "analysis/imports/catalog.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::imports {
namespace {

using llvm::StringRef;

StringRef lookUp(const std::map<std::string, std::string, std::less<>> &table,
                 std::string_view key) {
  auto found = table.find(key);
  return found == table.end() ? StringRef() : found->second;
}

} // namespace

void Catalog::add(StringRef path, StringRef package, StringRef root, StringRef definedImportPath) {
  if (wesl_.modules.contains(std::string_view(path)))
    return;
  auto name = [&](Names &names, const std::string &module) {
    names.files.emplace(module, path);
    names.modules.try_emplace(path.str(), module);
  };
  StringRef relative = path.drop_front(root.size()).rsplit('.').first;
  name(wesl_, package.str() + llvm::join(llvm::split(relative, '/'), "::"));
  if (relative == "/package" || relative == "/lib")
    name(wesl_, package.str());
  if (!definedImportPath.empty())
    name(nagaOil_, definedImportPath.str());
}

void Catalog::addAlias(StringRef package, StringRef alias, StringRef other) {
  aliases_[format("{0}::{1}", package, alias)] = other;
}

std::vector<StringRef> Catalog::filesOf(Dialect dialect, StringRef module) const {
  auto paths = llvm::make_second_range(
      llvm::make_range(namesOf(dialect).files.equal_range(std::string_view(module))));
  return {paths.begin(), paths.end()};
}
StringRef Catalog::moduleOf(Dialect dialect, StringRef path) const {
  return lookUp(namesOf(dialect).modules, path);
}

StringRef Catalog::firstFileWithin(Dialect dialect, StringRef module) const {
  std::string prefix = module.str() + "::";
  auto first = namesOf(dialect).files.lower_bound(prefix);
  return first != namesOf(dialect).files.end() && first->first.starts_with(prefix)
             ? StringRef(first->second)
             : "";
}

StringRef Catalog::packageMeant(StringRef package, StringRef word) const {
  StringRef other = lookUp(aliases_, format("{0}::{1}", package, word));
  return other.empty() ? word : other;
}

std::vector<StringRef> Catalog::children(Dialect dialect, StringRef module) const {
  std::string prefix = module.empty() ? "" : module.str() + "::";
  const auto &files = namesOf(dialect).files;
  std::vector<StringRef> words;
  for (auto entry = files.lower_bound(prefix);
       entry != files.end() && entry->first.starts_with(prefix); ++entry)
    if (StringRef word = StringRef(entry->first).substr(prefix.size()).split("::").first;
        !word.contains('/'))
      words.push_back(word);
  llvm::sort(words);
  words.erase(llvm::unique(words), words.end());
  return words;
}

std::vector<StringRef> Catalog::files() const {
  auto paths = llvm::make_first_range(wesl_.modules);
  return {paths.begin(), paths.end()};
}

} // namespace wgsld::imports
