#include "analysis/module/pipeline_constants.h"

#include <charconv>
#include <cmath>

namespace wgsld {
namespace {

std::string shortest(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
}

Diagnostic reportUnknownKey(const Analysis &analysis, const PipelineConstant &constant,
                            llvm::ArrayRef<llvm::StringRef> keys, Span entryPoint) {
  Diagnostic diagnostic{.kind = DiagnosticKind::PipelineKey, .span = entryPoint};
  std::string key = excerpt(constant.key);
  const Declaration *named = analysis.names().owner(analysis.stores().symbols.find(constant.key));
  if (named != nullptr && named->kind() == NodeKind::Override) {
    diagnostic.span = analysis.nameSpan(*named);
    diagnostic.message = format("`{0}` has an `@id`, so its name is not a key", key);
    diagnostic.help = format("give {0} to the key `{1}`", shortest(constant.value),
                             pipelineKey(analysis, *named));
  } else if (named != nullptr && named->kind() == NodeKind::Const) {
    diagnostic.span = analysis.nameSpan(*named);
    diagnostic.message = format("`{0}` is a `const`, so the pipeline cannot set it to {1}", key,
                                shortest(constant.value));
    diagnostic.help = "declare it with `override`";
  } else {
    diagnostic.message = format("the key `{0}`, with the value {1}, matches no override", key,
                                shortest(constant.value));
    diagnostic.help =
        keys.empty() ? "the module has no overrides" : suggestAmong(constant.key, keys);
  }
  return diagnostic;
}

ConstantId convertValue(const Analysis &analysis, const Declaration &override, double value,
                        std::vector<Diagnostic> &found) {
  Stores &stores = analysis.stores();
  TypeKind kind = stores.types.kind(override.checked.interface.type);
  auto report = [&](DiagnosticKind problem, Severity severity, const std::string &consequence) {
    found.push_back({problem, severity, analysis.nameSpan(override),
                     format("`{0}` is given {1}, {2}", analysis.spelling(override.name),
                            shortest(value), consequence)});
  };
  if (!std::isfinite(value) || (kind != TypeKind::Bool && !isInRange(kind, value))) {
    report(DiagnosticKind::PipelineValue, Severity::Error,
           std::isfinite(value) ? format("which is outside the range of `{0}`", scalarName(kind))
                                : "which is not a finite number");
    return {};
  }
  if (kind == TypeKind::Bool)
    return stores.constants.scalar(Number::boolean(value != 0));
  if (isFloat(kind))
    return stores.constants.scalar(Number::real(kind, value));
  Number whole = Number::integer(kind, static_cast<int64_t>(value));
  if (whole.asReal() != value)
    report(DiagnosticKind::PipelineFraction, Severity::Warning,
           format("which `{0}` cuts to {1}", scalarName(kind), whole.toString()));
  return stores.constants.scalar(whole);
}

} // namespace

std::string pipelineKey(const Analysis &analysis, const Declaration &override) {
  std::optional<uint32_t> id = override.checked.role.overrideId;
  return id ? std::to_string(*id) : analysis.spelling(override.name).str();
}

bool hasDefault(const Declaration &override) {
  return bool(override.tree.variable(override.tree.root).initializer);
}

OverrideValues bindConstants(const Analysis &analysis, llvm::ArrayRef<PipelineConstant> constants,
                             Span entryPoint, std::vector<Diagnostic> &found) {
  llvm::StringMap<const Declaration *> overrides;
  llvm::SmallVector<llvm::StringRef> keys;
  for (const Declaration &declaration : analysis.outline().all())
    if (declaration.kind() == NodeKind::Override)
      keys.push_back(
          overrides.try_emplace(pipelineKey(analysis, declaration), &declaration).first->first());
  llvm::StringMap<const PipelineConstant *> lastWithKey;
  for (const PipelineConstant &constant : constants)
    lastWithKey[constant.key] = &constant;

  OverrideValues values;
  for (const PipelineConstant &constant : constants) {
    if (lastWithKey.lookup(constant.key) != &constant)
      continue;
    if (const Declaration *override = overrides.lookup(constant.key)) {
      values[override] = convertValue(analysis, *override, constant.value, found);
      continue;
    }
    found.push_back(reportUnknownKey(analysis, constant, keys, entryPoint));
    // The override that was meant is not also missing.
    SpellingCorrector corrector(constant.key);
    for (llvm::StringRef key : keys)
      corrector.consider(key);
    const Declaration *named = analysis.names().owner(analysis.stores().symbols.find(constant.key));
    values.try_emplace(named != nullptr ? named : overrides.lookup(corrector.best()));
  }
  return values;
}

} // namespace wgsld
