#include "analysis/base/wording.h"
#include "analysis/module/reach.h"
#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/flags.h"
#include "analysis/pipeline/interface.h"
#include "analysis/pipeline/notation.h"
#include "server/reflect/typescript.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

/// It spells out no type of WebGPU's, so that it compiles without `@webgpu/types`.
constexpr llvm::StringLiteral layoutsFunction = R"(
/**
 * For a pipeline of these entry points, the descriptor of each group's layout:
 * `bindGroupLayouts('vs', 'fs').map((each) => device.createBindGroupLayout(each))`.
 */
export function bindGroupLayouts(...entryPoints: (keyof typeof stages)[]) {
  type Entry = (typeof bindings)[number]['entry'] & { visibility: number };
  const groups: { entries: Entry[] }[] = [];
  for (const { group, entry, usedBy } of bindings) {
    let visibility = 0;
    for (const name of usedBy) if (entryPoints.includes(name)) visibility |= stages[name];
    while (visibility !== 0 && groups.length <= group) groups.push({ entries: [] });
    if (visibility !== 0) groups[group]!.entries.push({ ...entry, visibility });
  }
  return groups;
}
)";

struct UsedVariable {
  pipeline::ResourceVariable variable;
  std::vector<std::string> users;
};

} // namespace

void printLayouts(Shader &shader, llvm::raw_ostream &out) {
  std::map<std::pair<Binding, Span>, UsedVariable> used;
  std::string stages;
  for (const Declaration *entry : entryPoints(shader.analysis())) {
    pipeline::EntryInterface stage = pipeline::interfaceOf(shader, *entry);
    stages += format("  {0}: {1},\n", propertyName(stage.function.name),
                     pipeline::flagOf(stage.stage).bit);
    for (const pipeline::ResourceVariable &variable : stage.resources) {
      UsedVariable &merged =
          used.try_emplace({variable.binding, variable.span}, UsedVariable{variable}).first->second;
      merged.users.push_back(format("'{0}'", stage.function.name));
      widen(merged.variable.layout, variable.layout);
    }
  }
  if (used.empty())
    return;

  out << "\n/** The `GPUShaderStage` of each entry point. */\nconst stages = {\n"
      << stages << "} as const;\n\nconst bindings = [\n";
  for (const auto &[variable, users] : llvm::make_second_range(used))
    out << format("  // {0}\n  {{ group: {1}, entry: {{ binding: {2}, {3} }, usedBy: [{4}] },\n",
                  variable.name, variable.binding.group, variable.binding.binding,
                  pipeline::Notation().layout(variable.layout), llvm::join(users, ", "));
  out << "] as const;\n" << layoutsFunction;
}

} // namespace wgsld
