#include "analysis/project/descriptor_remedies.h"

#include "analysis/base/wording.h"
#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/layouts.h"
#include "analysis/pipeline/notation.h"
#include "analysis/project/descriptor_fixes.h"
#include "analysis/project/rust_remedies.h"
#include "analysis/project/script_edits.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

namespace remedy = pipeline::remedy;

constexpr pipeline::Notation javaScript{pipeline::Api::WebGpu};

std::string spellEntry(const pipeline::LayoutEntry &entry) { return javaScript.entry(entry); }

std::string spellAttribute(const pipeline::VertexAttribute &attribute) {
  return format("{{ shaderLocation: {0}, offset: {1}, format: '{2}' }", *attribute.shaderLocation,
                *attribute.offset, *attribute.format);
}

/// A list with each item on a line of its own.
std::string spellLines(llvm::ArrayRef<std::string> items) {
  std::string text = "[";
  for (const std::string &item : items)
    text += "\n  " + llvm::join(llvm::split(item, '\n'), "\n  ") + ",";
  return text + (items.empty() ? "]" : "\n]");
}

/// Whether an expression names no variable that `counts`, and has no `this`.
bool isFreeOf(host::Node expression, llvm::function_ref<bool(const host::Variable &)> counts) {
  return llvm::none_of(expression.subtree(), [&](host::Node node) {
    const host::Variable *variable = node.script().variableOf(node);
    return node.is("this") || (variable != nullptr && counts(*variable));
  });
}

class RemedyWriter {
public:
  using Fix = std::optional<SourceAction>;

  RemedyWriter(Project &project, const Product &product)
      : project_(project), product_(product), edits_(project) {}

  Fix operator()(const remedy::Set &set) const {
    struct {
      std::string operator()(const std::string &word) const { return "'" + word + "'"; }
      std::string operator()(uint64_t number) const { return std::to_string(number); }
      std::string operator()(bool truth) const { return truth ? "true" : "false"; }
    } spell;
    // A word may come from the script, as the format of a layout does.
    if (const auto *word = std::get_if<std::string>(&set.value);
        word != nullptr &&
        !llvm::all_of(*word, [](char byte) { return llvm::isAlnum(byte) || byte == '-'; }))
      return std::nullopt;
    // What is computed may come out right at another time, or for another caller.
    if (set.field.expression && !isFreeOf(edits_.nodeAt(*set.field.expression),
                                          [](const host::Variable &) { return true; }))
      return std::nullopt;
    std::string value = std::visit(spell, set.value);
    return fix(format("Set `{0}` to `{1}`", set.field.key, value), edits_.set(set.field, value));
  }

  Fix operator()(const remedy::AddFlag &add) const {
    if (!add.field.expression)
      return std::nullopt;
    std::string flag = javaScript.flag(add.flag);
    host::Node old = edits_.nodeAt(*add.field.expression);
    // The other callers of a helper would get the flag too.
    if (!isFreeOf(old,
                  [](const host::Variable &variable) { return bool(variable.name.function()); }))
      return std::nullopt;
    bool bindsLooser = old.is("ternary_expression", "as_expression", "satisfies_expression") ||
                       old["operator"].is("&&", "||", "??");
    return fix(
        format("Add `{0}`", flag),
        edits_.set(add.field, format(bindsLooser ? "({0}) | {1}" : "{0} | {1}", old.text(), flag)));
  }

  Fix operator()(const remedy::SetBindingLayout &set) const {
    host::Node property =
        set.field.expression ? edits_.nodeAt(*set.field.expression).parent() : host::Node();
    if (!property.is("pair"))
      return std::nullopt;
    return fix(format("Change to `{0}`", javaScript.layout(set.layout)),
               SourceEdit{property.place(), javaScript.layout(set.layout)});
  }

  Fix operator()(const remedy::AddLayoutEntry &add) const {
    return fix(format("Add an entry for binding {0}", *add.entry.binding),
               edits_.append(add.list, spellEntry(add.entry)));
  }

  Fix operator()(const remedy::AddAttributes &add) const {
    std::vector<std::string> items;
    llvm::transform(add.attributes, std::back_inserter(items), spellAttribute);
    if (!add.stride)
      return add.list ? fix(items.size() == 1 ? "Add the attribute" : "Add the attributes",
                            edits_.append(*add.list, items))
                      : std::nullopt;
    std::string buffer =
        format("{{ arrayStride: {0}, attributes: {1} }", *add.stride, spellLines(items));
    if (add.field.expression && !add.list)
      return std::nullopt;
    return fix("Write a vertex buffer from the shader",
               add.list ? edits_.append(*add.list, buffer)
                        : edits_.set(add.field, "[" + buffer + "]"));
  }

  Fix operator()(const remedy::RemoveElement &remove) const {
    return fix("Remove this entry", edits_.remove(remove.list, remove.element));
  }

  Fix operator()(const remedy::Request &request) const {
    const auto &[device, need] = request;
    return need.value ? fix(format("Request `{0}: {1}`", need.name, *need.value),
                            requestLimit(*device, need))
                      : fix(format("Request `{0}`", need.name), requestFeature(*device, need));
  }

  Fix operator()(const remedy::Pad & /*pad*/) const { return std::nullopt; }

  Fix operator()(const remedy::MendKey &mend) const {
    const host::PipelineStage &stage = product_.stages[mend.stage];
    return mendKey(project_, stage, stage.settings[mend.constant]);
  }
  Fix operator()(const remedy::MendEntryPoint &mend) const {
    return mendEntryPoint(project_, product_.stages[mend.stage]);
  }
  Fix operator()(const remedy::AddKeys &add) const {
    return addKeys(product_.stages[add.stage], add.overrides);
  }
  Fix operator()(const remedy::ShareConstants &share) const {
    return shareDictionary(project_, product_.stages[share.vertex],
                           product_.stages[share.fragment]);
  }

private:
  static Fix fix(std::string title, std::optional<SourceEdit> edit) {
    if (!edit)
      return std::nullopt;
    return SourceAction{std::move(title), {std::move(*edit)}};
  }

  /// For a member of the request that is left out, as all of its descriptor may be.
  std::optional<SourceEdit> addToRequest(const pipeline::Device &device,
                                         const pipeline::FieldSite &member,
                                         const std::string &value) const {
    if (member.holder)
      return edits_.set(member, value);
    if (edits_.nodeAt(device.arguments).firstChild())
      return std::nullopt;
    return edits_.append(device.arguments, format("{{ {0}: {1} }", member.key, value));
  }

  std::optional<SourceEdit> requestFeature(const pipeline::Device &device,
                                           const pipeline::Need &need) const {
    std::string quoted = format("'{0}'", need.name);
    if (device.features.literal)
      return edits_.append(*device.features.literal, quoted);
    return device.features.expression ? std::nullopt
                                      : addToRequest(device, device.features, "[" + quoted + "]");
  }

  std::optional<SourceEdit> requestLimit(const pipeline::Device &device,
                                         const pipeline::Need &need) const {
    std::string property = format("{0}: {1}", need.name, *need.value);
    if (!device.limits)
      return addToRequest(device, device.limits, format("{{ {0} }", property));
    if (auto old = device.limits->find(std::string_view(need.name)); old != device.limits->end())
      return edits_.set(old->second, std::to_string(*need.value));
    return edits_.append(*device.limits.expression, property);
  }

  Project &project_;
  const Product &product_;
  ScriptEdits edits_;
};

/// None unless all that the shaders use is known.
std::optional<std::string> spellLayout(pipeline::Layouts &layouts,
                                       const pipeline::Pipeline &described) {
  constexpr uint32_t mostGroups = 16;
  uint64_t groups = 0;
  uint64_t immediateSize = 0;
  for (const pipeline::EntryInterface *stage : layouts.interfacesOf(described)) {
    for (const pipeline::ResourceVariable &variable : stage->resources)
      groups = std::max(groups, variable.binding.group + uint64_t{1});
    if (stage->immediate)
      immediateSize = std::max(immediateSize, llvm::alignTo(stage->immediate->second, 4));
  }
  if (groups > mostGroups || !layouts.derivedFor(described, 0).isComplete)
    return std::nullopt;

  std::vector<std::string> written;
  for (uint32_t group = 0; group < groups; ++group) {
    std::vector<std::string> entries;
    llvm::transform(layouts.derivedFor(described, group).entries, std::back_inserter(entries),
                    spellEntry);
    written.push_back(format("{0}.createBindGroupLayout({{ entries: {1} })",
                             described.deviceExpression, spellLines(entries)));
  }
  return format(
      "{0}.createPipelineLayout({{ {1}bindGroupLayouts: {2} })", described.deviceExpression,
      immediateSize > 0 ? format("immediateSize: {0}, ", immediateSize) : "", spellLines(written));
}

} // namespace

std::vector<SourceAction> fixesFor(Project &project, const PipelineProblem &problem) {
  std::vector<SourceAction> fixes;
  for (const pipeline::Remedy &each : problem.remedies)
    if (std::optional<SourceAction> fix =
            problem.product->program.api == pipeline::Api::Wgpu
                ? writeInRust(project, *problem.product, each)
                : std::visit(RemedyWriter(project, *problem.product), each))
      fixes.push_back(std::move(*fix));
  return fixes;
}

std::vector<SourceAction> writeLayouts(Project &project, SourceSpan within) {
  std::vector<SourceAction> actions;
  if (!isHost(project.read(within.file)->language()))
    return actions;
  std::shared_ptr<Product> product = project.productOf({within.file});
  pipeline::Layouts layouts(product->program);
  // A helper's call is seen first by itself. What holds only for one caller must not be written.
  std::set<SourceSpan> seen;
  for (const auto &described : product->program.all<pipeline::Pipeline>()) {
    if (!described->layout.place.meets(within) || !seen.insert(described->place).second ||
        !described->hasAutoLayout() || described->deviceExpression.empty())
      continue;
    if (std::optional<std::string> text = spellLayout(layouts, *described))
      if (std::optional<SourceEdit> edit = ScriptEdits(project).set(described->layout, *text))
        actions.push_back({"Write the layout from the shader", {std::move(*edit)}});
  }
  return actions;
}

} // namespace wgsld
