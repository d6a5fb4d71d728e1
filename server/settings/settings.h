// The settings and their keys. docs/configuration.md describes them.

#pragma once

#include "analysis/base/enum_set.h"
#include "analysis/base/target.h"
#include "analysis/format/formatter.h"
#include "analysis/ide/inlay_hints.h"
#include "analysis/imports/conditions.h"
#include "analysis/imports/dialect.h"
#include "protocol/session_types.h"

#include <functional>
#include <set>

namespace wgsld {

class Glob;

/// What holds for one file.
struct Settings {
  std::set<DiagnosticKind> silencedAdvice;
  EnumSet<InlayHint::Kind> shownHints = {InlayHint::Kind::Type, InlayHint::Kind::Parameter,
                                         InlayHint::Kind::Value, InlayHint::Kind::Layout};
  bool codeLens = true;
  FormatOptions format;
  /// None leaves it to `Cargo.toml`.
  std::optional<Target> target;
  /// None leaves it to `Cargo.lock` and `Cargo.toml`.
  std::optional<unsigned> nagaVersion;
  bool portable = false;
  /// Its include folders are as they are written.
  imports::BuildStep buildStep;
  std::vector<std::string> outsideNames;
  bool automaticBindings = false;
};

constexpr unsigned maxIndentWidth = 16;

struct SettingProblem {
  /// Otherwise the value is wrong.
  bool isUnknownKey = false;
  std::string message;
};

/// Whether `key` names a table of settings.
bool isSettingsSection(llvm::StringRef key);

/// What one source says. It leaves all else as it finds it.
class SettingsLayer {
public:
  /// A setting that has a problem is ignored.
  std::optional<SettingProblem> add(const protocol::Setting &setting);

  void applyTo(Settings &settings) const;
  bool excludesAny() const { return !exclusions_.empty(); }
  bool excludes(llvm::StringRef relativePath) const;
  bool joinsAny() const { return !preludes_.empty() || !modules_.empty(); }
  /// The files that make one module with a file, in order and itself included. Empty for none.
  std::vector<std::string> joinedWith(llvm::StringRef relativePath) const;

private:
  struct Prelude {
    std::shared_ptr<const Glob> pattern;
    size_t patternLength = 0;
    std::vector<std::string> files;
  };

  std::optional<SettingProblem> addExclusions(const protocol::Setting::Value &value);
  std::optional<SettingProblem> addTarget(const protocol::Setting::Value &value);
  std::optional<SettingProblem> addFlag(const protocol::Setting &setting, llvm::StringRef name);
  std::optional<SettingProblem> addMacro(const protocol::Setting &setting, llvm::StringRef name);
  std::optional<SettingProblem> addList(const protocol::Setting &setting,
                                        std::vector<std::string> &(*listOf)(Settings &));
  std::optional<SettingProblem> addJoin(const protocol::Setting &setting);

  std::vector<std::function<void(Settings &)>> changes_;
  std::vector<std::shared_ptr<const Glob>> exclusions_;
  std::vector<Prelude> preludes_;
  std::vector<std::vector<std::string>> modules_;
};

} // namespace wgsld
