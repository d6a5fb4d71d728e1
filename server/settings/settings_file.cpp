#include "server/settings/settings_file.h"

#include "analysis/base/wording.h"
#include "protocol/line_index.h"

#include "llvm/ADT/StringExtras.h"

#include <toml++/toml.h>

namespace wgsld {
namespace {

using llvm::StringRef;

/// toml++ recurses for each part of a dotted key, with no limit of its own.
constexpr size_t maxSettingsSize = 32 << 10;

protocol::Setting::Value valueOf(const toml::node &node) {
  if (const auto *boolean = node.as_boolean())
    return boolean->get();
  if (const auto *integer = node.as_integer())
    return static_cast<double>(integer->get());
  if (const auto *string = node.as_string())
    return string->get();
  const toml::array *array = node.as_array();
  if (!array)
    return {};
  std::vector<std::string> strings;
  for (const toml::node &element : *array) {
    if (!element.is_string())
      return {};
    strings.push_back(element.as_string()->get());
  }
  return strings;
}

class Reader {
public:
  explicit Reader(StringRef text) : text_(text), lines_(text, protocol::PositionEncoding::Utf32) {}

  SettingsFile read() && {
    try {
      readTable(toml::parse(std::string_view(text_)), "");
    } catch (const toml::parse_error &error) {
      StringRef reason = error.description();
      report(Severity::Error, error.source(),
             format("these settings are ignored: {0}{1}", reason.take_front().lower(),
                    reason.substr(1)));
    }
    std::ranges::sort(file_.problems, {}, &Diagnostic::span);
    return std::move(file_);
  }

private:
  void readTable(const toml::table &table, const std::string &prefix) {
    for (const auto &[name, node] : table) {
      std::string key = prefix + std::string(name.str());
      if (node.is_table() && isSettingsSection(key))
        readTable(*node.as_table(), key + ".");
      else if (std::optional<SettingProblem> problem = file_.layer.add({key, valueOf(node)}))
        report(Severity::Warning, problem->isUnknownKey ? name.source() : node.source(),
               problem->message);
    }
  }

  uint32_t offsetOf(toml::source_position position) const {
    return position ? lines_.offsetOf(text_, {position.line - 1, position.column - 1}) : 0;
  }

  void report(Severity severity, const toml::source_region &region, const std::string &message) {
    uint32_t begin = offsetOf(region.begin);
    file_.problems.push_back({.kind = DiagnosticKind::InvalidSetting,
                              .severity = severity,
                              .span = {begin, std::max(begin, offsetOf(region.end))},
                              .message = message});
  }

  StringRef text_;
  protocol::LineIndex lines_;
  SettingsFile file_;
};

} // namespace

SettingsFile parseSettingsFile(StringRef text) {
  if (text.size() > maxSettingsSize)
    return {.problems = {{.kind = DiagnosticKind::LimitExceeded,
                          .message = format("these settings are ignored: the file is larger than "
                                            "the limit of {0} KiB",
                                            maxSettingsSize >> 10)}}};
  // TOML does not let a lone CR end a line, but editors do.
  std::string lines = text.str();
  for (size_t at = lines.find('\r'); at != std::string::npos; at = lines.find('\r', at + 1))
    if (lines[at + 1] != '\n')
      lines[at] = '\n';
  return Reader(lines).read();
}

} // namespace wgsld
