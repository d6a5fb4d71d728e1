#include "analysis/module/pipeline_evaluation.h"

#include "analysis/base/limits.h"
#include "analysis/module/dead_code.h"
#include "analysis/module/resolve_finding.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

// WebGPU § Limits. A device can be requested with higher ones.
constexpr std::array<uint32_t, 3> defaultWorkgroupSize = {256, 256, 64};
constexpr std::array<llvm::StringRef, 3> workgroupSizeLimits = {
    "maxComputeWorkgroupSizeX", "maxComputeWorkgroupSizeY", "maxComputeWorkgroupSizeZ"};
constexpr uint64_t defaultInvocations = 256;
constexpr uint64_t defaultWorkgroupBytes = 16384;
constexpr uint64_t workgroupVariableAlignment = 16;

using Declarations = std::vector<const Declaration *>;

class PipelineEvaluator {
public:
  PipelineEvaluator(const Analysis &analysis, const OverrideValues &given)
      : analysis_(analysis), given_(given), environment_(analysis.environment()) {
    environment_.isPipeline = true;
  }

  Evaluation run(const Reach &used) {
    Declarations ordered = inTextOrder(llvm::make_first_range(used));
    std::ranges::stable_sort(ordered, {}, &Declaration::rank);
    for (const Declaration *declaration : ordered) {
      Checked checked = evaluate(*declaration);
      if (checked.role.stage == ShaderStage::Compute && declaration == used.front().first)
        checkWorkgroupSize(*declaration, checked.workgroupSize);
    }
    checkWorkgroupStorage(*used.front().first, ordered);
    return std::move(found_);
  }

private:
  Checked evaluate(const Declaration &declaration) {
    Checked checked =
        checkDeclaration(analysis_.source(declaration), analysis_.stores(), environment_);
    Interface &interface = environment_.interfaces[declaration.name] = checked.interface;
    if (declaration.kind() == NodeKind::Override)
      interface.value = given_.contains(&declaration) ? given_.lookup(&declaration)
                                                      : checked[declaration.tree.root].value;
    DeadCode dead(declaration);
    for (const Finding &finding : checked.findings) {
      if (finding.severity != Severity::Error || found_.failures.size() >= limits::diagnostics ||
          dead.contains(finding.place.span))
        continue;
      Diagnostic diagnostic = resolveFinding(analysis_, declaration, finding);
      diagnostic.kind = DiagnosticKind::PipelineEvaluation;
      found_.failures.push_back(explain(std::move(diagnostic),
                                        usedAround(declaration, finding.place.span), &declaration));
    }
    return checked;
  }

  /// The overrides, and the things that they size, in the smallest node around a span that has any.
  Declarations usedAround(const Declaration &declaration, Span span) const {
    const Tree &tree = declaration.tree;
    Declarations used;
    for (NodeId around : tree.allNodes()) {
      if (!tree.span(around).contains(span))
        continue;
      for (NodeId node : tree.subtree(around)) {
        Symbol name = tree[node].symbol;
        if (tree.kind(node) != NodeKind::Identifier || declaration.scopes.binding(node))
          continue;
        const Interface &interface = analysis_.environment()[name];
        if (interface.entity == Entity::Override || interface.sizingOverride)
          used.push_back(analysis_.names().owner(name));
      }
      if (!used.empty())
        break;
    }
    return used;
  }

  /// Names the values behind a problem: those of `causes`, and of what their defaults use.
  Diagnostic explain(Diagnostic diagnostic, const Declarations &causes,
                     const Declaration *at = nullptr) const {
    llvm::SmallVector<std::string> settings;
    llvm::SmallSetVector<const Declaration *, 8> pending(causes.begin(), causes.end());
    for (size_t next = 0; next < pending.size() && settings.size() < limits::notes; ++next) {
      const Declaration &cause = *pending[next];
      bool isGiven = given_.contains(&cause);
      if (!isGiven)
        for (const Declaration *dependency : analysis_.names().dependencies(cause))
          pending.insert(dependency);
      ConstantId value = environment_[cause.name].value;
      if (cause.kind() != NodeKind::Override || !value)
        continue;
      settings.push_back(format("`{0}` = {1}", analysis_.spelling(cause.name),
                                analysis_.stores().constants.toString(value)));
      diagnostic.notes.push_back(
          {analysis_.nameSpan(cause),
           format(isGiven ? "the pipeline sets {0}" : "{0} by default", settings.back())});
    }
    if (!settings.empty())
      diagnostic.message = format("with {0}, {1}", llvm::join(settings, ", "), diagnostic.message);
    if (at != nullptr && given_.contains(at))
      diagnostic.help = "a default is evaluated even if the pipeline gives a value";
    return diagnostic;
  }

  void warnOfLimit(Span span, const std::string &excess, llvm::StringRef limitName, uint64_t needed,
                   const Declarations &causes) {
    Diagnostic warning{
        .kind = DiagnosticKind::PipelineLimit,
        .severity = Severity::Warning,
        .span = span,
        .message = excess,
        .help = format("this works only on a device requested with a higher `{0}`", limitName)};
    found_.excesses.push_back({explain(std::move(warning), causes), limitName, needed});
  }

  void checkWorkgroupSize(const Declaration &entry, std::array<uint32_t, 3> size) {
    NodeId attribute = findAttribute(analysis_.source(entry), entry.tree.root, "workgroup_size");
    Declarations causes;
    if (entry.checked.workgroupSize != size)
      causes = usedAround(entry, entry.tree.span(attribute));
    for (auto [extent, limit, name] : llvm::zip(size, defaultWorkgroupSize, workgroupSizeLimits)) {
      if (extent <= limit)
        continue;
      warnOfLimit(analysis_.span(entry, attribute),
                  format("the workgroup's size along {0} is {1}, above the default limit of {2}",
                         llvm::toLower(name.back()), extent, limit),
                  name, extent, causes);
    }
    if (uint64_t invocations = uint64_t{size[0]} * size[1] * size[2];
        invocations > defaultInvocations)
      warnOfLimit(analysis_.span(entry, attribute),
                  format("the workgroup has {0} invocations, above the default limit of {1}",
                         invocations, defaultInvocations),
                  "maxComputeInvocationsPerWorkgroup", invocations, causes);
  }

  void checkWorkgroupStorage(const Declaration &entry, const Declarations &used) {
    const TypeStore &types = analysis_.stores().types;
    uint64_t total = 0;
    Declarations variables;
    for (const Declaration *declaration : used) {
      uint64_t bytes = workgroupBytes(types, environment_[declaration->name]);
      total += bytes;
      if (bytes > 0)
        variables.push_back(declaration);
    }
    if (total > defaultWorkgroupBytes)
      warnOfLimit(
          analysis_.nameSpan(entry),
          format("`{0}` uses {1} bytes of `workgroup` memory, above the default limit of {2}",
                 analysis_.spelling(entry.name), total, defaultWorkgroupBytes),
          "maxComputeWorkgroupStorageSize", total, variables);
  }

  const Analysis &analysis_;
  const OverrideValues &given_;
  Environment environment_;
  Evaluation found_;
};

} // namespace

uint64_t workgroupBytes(const TypeStore &types, const Interface &variable) {
  const Type &type = types[variable.type];
  if (!type.is(TypeKind::Reference) || type.space != AddressSpace::Workgroup)
    return 0;
  return llvm::alignTo(types[type.element].size, workgroupVariableAlignment);
}

Evaluation evaluatePipeline(const Analysis &analysis, const Reach &used,
                            const OverrideValues &given) {
  return PipelineEvaluator(analysis, given).run(used);
}

} // namespace wgsld
