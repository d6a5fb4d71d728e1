#include "analysis/module/pipeline_constants.h"

#include "analysis/base/decimal.h"

#include <cmath>

namespace wgsld {
namespace {

ConstantId convertValue(const Analysis &analysis, const Declaration &override, double value,
                        std::optional<Diagnostic> &found) {
  Stores &stores = analysis.stores();
  TypeKind kind = stores.types.kind(override.checked.interface.type);
  auto report = [&](DiagnosticKind problem, Severity severity, const std::string &consequence) {
    found = Diagnostic({problem, severity, analysis.nameSpan(override),
                        format("`{0}` is given {1}, {2}", analysis.spelling(override.name),
                               shortestDecimal(value), consequence)});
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

OverrideKeys::OverrideKeys(const Analysis &analysis) : analysis_(analysis) {
  for (const Declaration &declaration : analysis.outline().all())
    if (declaration.kind() == NodeKind::Override && declaration.name)
      keys_.push_back(
          overrides_.try_emplace(pipelineKey(analysis, declaration), &declaration).first->first());
}

const Declaration *OverrideKeys::named(llvm::StringRef name) const {
  return analysis_.names().owner(analysis_.stores().symbols.find(name));
}

const Declaration *OverrideKeys::meantBy(llvm::StringRef key) const {
  if (const Declaration *declaration = named(key))
    return declaration->kind() == NodeKind::Override ? declaration : nullptr;
  SpellingCorrector corrector(key);
  for (llvm::StringRef candidate : keys_)
    corrector.consider(candidate);
  return find(corrector.best());
}

Diagnostic OverrideKeys::reportUnknown(const PipelineConstant &constant, Span entryPoint) const {
  Diagnostic diagnostic{.kind = DiagnosticKind::PipelineKey, .span = entryPoint};
  std::string key = excerpt(constant.key);
  auto withValue = [&](const char *pattern) {
    return constant.value ? format(pattern, shortestDecimal(*constant.value)) : "";
  };
  const Declaration *declaration = named(constant.key);
  if (declaration != nullptr && declaration->kind() == NodeKind::Override) {
    diagnostic.span = analysis_.nameSpan(*declaration);
    diagnostic.message = format("`{0}` has an `@id`, so its name is not a key", key);
    diagnostic.help =
        format("give {0} to the key `{1}`", constant.value ? withValue("{0}") : "the value",
               pipelineKey(analysis_, *declaration));
  } else if (declaration != nullptr && declaration->kind() == NodeKind::Const) {
    diagnostic.span = analysis_.nameSpan(*declaration);
    diagnostic.message =
        format("`{0}` is a `const`, so the pipeline cannot set it{1}", key, withValue(" to {0}"));
    diagnostic.help = "declare it with `override`";
  } else {
    diagnostic.message =
        format("the key `{0}`{1} matches no override", key, withValue(", with the value {0},"));
    diagnostic.help =
        keys_.empty() ? "the module has no overrides" : suggestAmong(constant.key, keys_);
  }
  return diagnostic;
}

std::optional<Diagnostic> OverrideKeys::bind(const PipelineConstant &constant, Span entryPoint,
                                             OverrideValues &values) const {
  const Declaration *override = find(constant.key);
  if (override == nullptr) {
    // The override that was meant is not also missing.
    values.try_emplace(meantBy(constant.key));
    return reportUnknown(constant, entryPoint);
  }
  std::optional<Diagnostic> problem;
  values[override] = constant.value && override->checked.interface.type != errorType
                         ? convertValue(analysis_, *override, *constant.value, problem)
                         : ConstantId();
  return problem;
}

OverrideValues bindConstants(const Analysis &analysis, llvm::ArrayRef<PipelineConstant> constants,
                             Span entryPoint, std::vector<Diagnostic> &found) {
  llvm::StringMap<const PipelineConstant *> lastWithKey;
  for (const PipelineConstant &constant : constants)
    lastWithKey[constant.key] = &constant;

  OverrideKeys keys(analysis);
  OverrideValues values;
  for (const PipelineConstant &constant : constants)
    if (lastWithKey.lookup(constant.key) == &constant)
      if (std::optional<Diagnostic> problem = keys.bind(constant, entryPoint, values))
        found.push_back(std::move(*problem));
  return values;
}

} // namespace wgsld
