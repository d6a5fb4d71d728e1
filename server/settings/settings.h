// The settings and their keys. docs/configuration.md describes them.

#pragma once

#include "analysis/base/enum_set.h"
#include "analysis/format/formatter.h"
#include "analysis/ide/inlay_hints.h"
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
  bool excludes(llvm::StringRef relativePath) const;

private:
  std::optional<SettingProblem> addExclusions(const protocol::Setting::Value &value);

  std::vector<std::function<void(Settings &)>> changes_;
  std::vector<std::shared_ptr<const Glob>> exclusions_;
};

} // namespace wgsld
