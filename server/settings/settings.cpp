#include "server/settings/settings.h"

#include "analysis/base/decimal.h"
#include "analysis/base/wording.h"
#include "analysis/files/paths.h"
#include "analysis/ide/advice.h"
#include "server/settings/glob.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/GlobPattern.h"

#include <cmath>

namespace wgsld {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral excludeKey = "exclude";
constexpr StringRef sections[] = {"advice", "inlayHints", "format", "flags",
                                  "macros", "prelude",    "modules"};

struct Switch {
  std::string key;
  std::function<void(Settings &, bool)> set;
};

struct Number {
  llvm::StringLiteral key;
  void (*set)(Settings &, unsigned);
  unsigned least;
  unsigned most;
};

struct List {
  llvm::StringLiteral key;
  std::vector<std::string> &(*of)(Settings &);
};

constexpr List lists[] = {
    {"includeFolders",
     [](Settings &settings) -> auto & { return settings.buildStep.includeFolders; }},
    {"shaderFunctions",
     [](Settings &settings) -> auto & { return settings.buildStep.shaderFunctions; }},
    {"outsideNames", [](Settings &settings) -> auto & { return settings.outsideNames; }}};

constexpr Number numbers[] = {
    {"nagaVersion", [](Settings &settings, unsigned value) { settings.nagaVersion = value; },
     oldestNaga, newestNaga},
    {"format.lineWidth",
     [](Settings &settings, unsigned value) { settings.format.lineWidth = value; }, 20, 10'000},
    {"format.indentWidth",
     [](Settings &settings, unsigned value) { settings.format.indentWidth = value; }, 1,
     maxIndentWidth}};

Switch hintSwitch(const char *key, InlayHint::Kind kind) {
  return {key, [only = EnumSet<InlayHint::Kind>{kind}](Settings &settings, bool isOn) {
            settings.shownHints = isOn ? settings.shownHints | only : settings.shownHints - only;
          }};
}

Switch adviceSwitch(DiagnosticKind kind) {
  return {format("advice.{0}", describe(kind).code), [kind](Settings &settings, bool isOn) {
            if (isOn)
              settings.silencedAdvice.erase(kind);
            else
              settings.silencedAdvice.insert(kind);
          }};
}

llvm::ArrayRef<Switch> switches() {
  static const std::vector<Switch> all = [] {
    std::vector<Switch> list = {
        {"codeLens", [](Settings &settings, bool isOn) { settings.codeLens = isOn; }},
        {"portable", [](Settings &settings, bool isOn) { settings.portable = isOn; }},
        {"automaticBindings",
         [](Settings &settings, bool isOn) { settings.automaticBindings = isOn; }},
        {"format.useTabs", [](Settings &settings, bool isOn) { settings.format.useTabs = isOn; }},
        hintSwitch("inlayHints.types", InlayHint::Kind::Type),
        hintSwitch("inlayHints.parameters", InlayHint::Kind::Parameter),
        hintSwitch("inlayHints.values", InlayHint::Kind::Value),
        hintSwitch("inlayHints.layout", InlayHint::Kind::Layout)};
    llvm::append_range(list, llvm::map_range(adviceKinds, adviceSwitch));
    return list;
  }();
  return all;
}

std::vector<StringRef> allKeys() {
  std::vector<StringRef> keys = {excludeKey, "target"};
  llvm::append_range(keys, sections);
  llvm::append_range(keys, llvm::map_range(lists, std::mem_fn(&List::key)));
  llvm::append_range(keys, llvm::map_range(switches(), std::mem_fn(&Switch::key)));
  llvm::append_range(keys, llvm::map_range(numbers, std::mem_fn(&Number::key)));
  return keys;
}

StringRef lastName(StringRef key) { return key.substr(key.rfind('.') + 1); }
StringRef sectionOf(StringRef key) { return key.drop_back(lastName(key).size()); }

/// Only the last names are compared, because a key is often right but in the wrong table.
std::string suggestKey(StringRef unknown) {
  std::vector<StringRef> keys = allKeys();
  SpellingCorrector spelling(lastName(unknown));
  for (StringRef key : keys)
    spelling.consider(lastName(key));
  for (StringRef name : {lastName(unknown), spelling.best()})
    for (StringRef key : keys)
      if (lastName(key) == name)
        return format("did you mean `{0}`{1}?", key,
                      sectionOf(key).empty() && !sectionOf(unknown).empty() ? ", outside any table"
                                                                            : "");

  StringRef section = isSettingsSection(sectionOf(unknown).rtrim('.')) ? sectionOf(unknown) : "";
  std::erase_if(keys, [&](StringRef key) { return sectionOf(key) != section; });
  return format("use {0}", quotedList(keys));
}

SettingProblem badValue(StringRef key, StringRef expected) {
  return {.message = format("`{0}` must be {1}", key, expected)};
}

} // namespace

bool isSettingsSection(StringRef key) { return llvm::is_contained(sections, key); }

std::optional<SettingProblem> SettingsLayer::add(const protocol::Setting &setting) {
  const auto &[key, value] = setting;
  if (key == excludeKey)
    return addExclusions(value);
  if (isSettingsSection(key))
    return badValue(key, "a table");
  if (key == "target")
    return addTarget(value);
  if (StringRef name = key; name.consume_front("flags."))
    return addFlag(setting, name);
  if (StringRef name = key; name.consume_front("macros."))
    return addMacro(setting, name);
  for (const List &list : lists)
    if (list.key == key)
      return addList(setting, list.of);
  if (key.starts_with("prelude.") || key.starts_with("modules."))
    return addJoin(setting);

  if (const auto *found =
          std::ranges::find(switches().begin(), switches().end(), key, &Switch::key);
      found != switches().end()) {
    const bool *isOn = std::get_if<bool>(&value);
    if (!isOn)
      return badValue(key, "`true` or `false`");
    changes_.emplace_back([found, isOn = *isOn](Settings &target) { found->set(target, isOn); });
    return std::nullopt;
  }

  for (const Number &rule : numbers) {
    if (rule.key != key)
      continue;
    const double *number = std::get_if<double>(&value);
    if (!number || *number != std::trunc(*number) || *number < rule.least || *number > rule.most)
      return badValue(key, format("a whole number from {0} to {1}", rule.least, rule.most));
    changes_.emplace_back([set = rule.set, whole = static_cast<unsigned>(*number)](
                              Settings &target) { set(target, whole); });
    return std::nullopt;
  }
  return SettingProblem{.isUnknownKey = true,
                        .message =
                            format("unknown setting `{0}`; {1}", excerpt(key), suggestKey(key))};
}

std::optional<SettingProblem> SettingsLayer::addExclusions(const protocol::Setting::Value &value) {
  const auto *patterns = std::get_if<std::vector<std::string>>(&value);
  if (!patterns)
    return badValue(excludeKey, R"(a list of patterns, such as `["dist", "**/*.min.js"]`)");
  std::optional<SettingProblem> problem;
  for (const std::string &pattern : *patterns) {
    if (llvm::Expected<Glob> glob = Glob::parse(pattern))
      exclusions_.push_back(std::make_shared<Glob>(std::move(*glob)));
    else
      problem = {.message = format("`exclude` cannot use `{0}`: {1}", excerpt(pattern),
                                   llvm::toString(glob.takeError()))};
  }
  return problem;
}

std::optional<SettingProblem> SettingsLayer::addTarget(const protocol::Setting::Value &value) {
  const auto *name = std::get_if<std::string>(&value);
  if (!name || (*name != "browser" && *name != "wgpu"))
    return badValue("target", R"(`"browser"` or `"wgpu"`)");
  changes_.emplace_back([target = *name == "wgpu" ? Target::Wgpu : Target::Browser](
                            Settings &settings) { settings.target = target; });
  return std::nullopt;
}

std::optional<SettingProblem> SettingsLayer::addFlag(const protocol::Setting &setting,
                                                     StringRef name) {
  const bool *isOn = std::get_if<bool>(&setting.value);
  const double *number = std::get_if<double>(&setting.value);
  if (!isOn && (!number || *number != std::trunc(*number) || std::abs(*number) > UINT32_MAX))
    return badValue(setting.key, "`true`, `false` or a whole number");
  imports::Flag flag{isOn ? *isOn : static_cast<int64_t>(*number), isOn != nullptr};
  changes_.emplace_back(
      [name = name.str(), flag](Settings &settings) { settings.buildStep.flags[name] = flag; });
  return std::nullopt;
}

std::optional<SettingProblem> SettingsLayer::addMacro(const protocol::Setting &setting,
                                                      StringRef name) {
  std::string text;
  if (const auto *written = std::get_if<std::string>(&setting.value))
    text = *written;
  else if (const auto *number = std::get_if<double>(&setting.value))
    text = shortestDecimal(*number);
  else
    return badValue(setting.key, R"(a text, such as `"64u"`)");
  changes_.emplace_back(
      [name = name.str(), text](Settings &settings) { settings.buildStep.macros[name] = text; });
  return std::nullopt;
}

std::optional<SettingProblem>
SettingsLayer::addList(const protocol::Setting &setting,
                       std::vector<std::string> &(*listOf)(Settings &)) {
  const auto *items = std::get_if<std::vector<std::string>>(&setting.value);
  if (!items)
    return badValue(setting.key, "a list of texts");
  if (setting.key == "outsideNames")
    for (const std::string &pattern : *items)
      if (llvm::errorToBool(llvm::GlobPattern::create(pattern).takeError()))
        return SettingProblem{
            .message = format("`outsideNames` cannot use the pattern `{0}`", excerpt(pattern))};
  changes_.emplace_back([listOf, items = *items](Settings &settings) { listOf(settings) = items; });
  return std::nullopt;
}

std::optional<SettingProblem> SettingsLayer::addJoin(const protocol::Setting &setting) {
  const auto *written = std::get_if<std::vector<std::string>>(&setting.value);
  if (!written)
    return badValue(setting.key, R"(a list of files, such as `["common.wgsl"]`)");
  std::vector<std::string> files;
  for (const std::string &file : *written)
    files.push_back(joinPath("", file));
  auto [section, name] = StringRef(setting.key).split('.');
  if (section == "modules") {
    modules_.push_back(std::move(files));
    return std::nullopt;
  }
  llvm::Expected<Glob> pattern = Glob::parse(name);
  if (!pattern)
    return SettingProblem{.message = format("`prelude` cannot use `{0}`: {1}", excerpt(name),
                                            llvm::toString(pattern.takeError()))};
  preludes_.push_back({std::make_shared<Glob>(std::move(*pattern)), name.size(), std::move(files)});
  return std::nullopt;
}

std::vector<std::string> SettingsLayer::joinedWith(StringRef relativePath) const {
  for (const std::vector<std::string> &module : modules_)
    if (llvm::is_contained(module, relativePath))
      return module;
  const Prelude *best = nullptr;
  for (const Prelude &prelude : preludes_) {
    // A prelude is checked within the files that have it.
    if (llvm::is_contained(prelude.files, relativePath))
      return {};
    if (prelude.pattern->covers(relativePath) &&
        (!best || prelude.patternLength > best->patternLength))
      best = &prelude;
  }
  std::vector<std::string> files = best ? best->files : std::vector<std::string>();
  if (!files.empty())
    files.push_back(relativePath.str());
  return files;
}

void SettingsLayer::applyTo(Settings &settings) const {
  for (const auto &change : changes_)
    change(settings);
}

bool SettingsLayer::excludes(StringRef relativePath) const {
  return llvm::any_of(exclusions_, [&](const auto &glob) { return glob->matches(relativePath); });
}

} // namespace wgsld
