// Whether the attributes of a Bevy material bind what its shader uses. Only variables that the
// shader's own file declares, and uses under all flags, are looked at.

#include "analysis/module/pipeline_entry_point.h"
#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/rules.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace wgsld::pipeline {
namespace {

using llvm::StringRef;

/// The attribute that would bind a variable.
std::string spellAttribute(const ResourceVariable &variable) {
  constexpr Notation wgpu{Api::Wgpu};
  const BindingLayout &layout = variable.layout;
  std::string name = llvm::convertToSnakeFromCamelCase(keyOf(layout.kind));
  if (layout.kind == BindingKind::Buffer)
    name = layout.type.is("uniform") ? "uniform" : "storage";
  std::string text = format("#[{0}({1}", name, variable.binding.binding);
  if (layout.type.is("read-only-storage"))
    text += ", read_only";
  if (layout.type.is("comparison"))
    text += R"(, sampler_type = "comparison")";
  if (layout.viewDimension.isNot("2d"))
    text +=
        format(R"(, dimension = "{0}")", llvm::join(llvm::split(*layout.viewDimension, '-'), "_"));
  if (layout.type.is("depth"))
    text += R"(, sample_type = "depth")";
  if (layout.type.is("sint") || layout.type.is("uint"))
    text += format(R"(, sample_type = "{0}_int")", layout.type->front());
  if (layout.multisampled.is(true))
    text += ", multisampled = true";
  if (layout.format)
    text += format(", image_format = {0}, access = {1}", wgpu.word(*layout.format),
                   wgpu.word(*layout.type));
  return text + ")]";
}

bool fits(const BindingLayout &given, const BindingLayout &needed) {
  auto differ = [](const auto &one, const auto &other) { return other && one.isNot(*other); };
  return given.kind == needed.kind && (!given.type || serves(*given.type, *needed.type)) &&
         !differ(given.viewDimension, needed.viewDimension) &&
         !differ(given.format, needed.format) && !differ(given.multisampled, needed.multisampled);
}

class MaterialCheck {
public:
  MaterialCheck(const Material &material, Shader &shader, StringRef text)
      : material_(material), shader_(shader), analysis_(shader.analysis()), text_(text) {}

  std::vector<Problem> run() && {
    std::vector<const Declaration *> entries = entryPointsOf(analysis_, material_.stage);
    if (entries.size() != 1)
      return {};
    for (const Declaration *used : surelyUsedBy(*entries.front()))
      if (std::optional<uint32_t> binding = bindingOf(*used))
        if (auto variable = resourceAt(shader_, *used, {material_.group, *binding}))
          check(*variable);
    return std::move(problems_);
  }

private:
  std::vector<const Declaration *> surelyUsedBy(const Declaration &entry) const {
    llvm::SetVector<const Declaration *, std::vector<const Declaration *>> used;
    used.insert(&entry);
    for (size_t next = 0; next < used.size(); ++next) {
      const Declaration &user = *used[next];
      for (Symbol name : user.scopes.freeNames) {
        const Declaration *owner = analysis_.names().owner(name);
        NodeId use = owner != nullptr ? firstUse(user.tree, user.scopes, name) : NodeId();
        if (use && !shader_.isConditionalAt(analysis_.span(user, use).begin) &&
            !shader_.isConditionalAt(analysis_.nameSpan(*owner).begin))
          used.insert(owner);
      }
    }
    return used.takeVector();
  }

  /// What is written between the parentheses of an attribute in the shader's own file. The checker
  /// cannot be asked, since it does not know the engine's constant.
  StringRef argumentOf(const Declaration &variable, StringRef attribute) const {
    for (NodeId node : variable.tree.children(variable.tree.attributes(variable.tree.root))) {
      SourceSpan place = shader_.map().toSource(analysis_.span(variable, node));
      auto [name, rest] = text_.substr(place.span.begin).split('(');
      if (place.file == material_.shader && name.trim() == attribute)
        return rest.split(')').first.trim();
    }
    return "";
  }

  /// None unless it is a variable of the material's group.
  std::optional<uint32_t> bindingOf(const Declaration &variable) const {
    if (variable.kind() != NodeKind::Var)
      return std::nullopt;
    StringRef group = argumentOf(variable, "@group");
    uint32_t binding = 0;
    bool isOfMaterial =
        group.contains("MATERIAL_BIND_GROUP") || group == std::to_string(material_.group);
    return isOfMaterial && !argumentOf(variable, "@binding").getAsInteger(10, binding)
               ? std::optional(binding)
               : std::nullopt;
  }

  void check(const ResourceVariable &variable) {
    uint32_t binding = variable.binding.binding;
    auto found = llvm::find_if(material_.entries, [&](const Field<LayoutEntry> &entry) {
      return entry->binding.is(binding);
    });
    std::string attribute = spellAttribute(variable);
    if (found == material_.entries.end()) {
      if (material_.isComplete)
        report(material_.place, variable,
               format("the shader uses `{0}` at `@binding({1})`, but `{2}` binds nothing there",
                      variable.name, binding, material_.name))
            .advise(format("give a field the attribute `{0}`", attribute));
      return;
    }
    const LayoutEntry &entry = **found;
    if (entry.layout && !fits(*entry.layout, variable.layout))
      report(found->place, variable,
             format("this attribute does not fit `{0}`, which is a `{1}`", variable.name,
                    variable.typeName))
          .advise(format("it needs `{0}`", attribute));
    else if (entry.visibility.lacksBits(flagOf(material_.stage).bit))
      report(found->place, variable,
             format("the shader uses `{0}`, but the {1} stage cannot see it", variable.name,
                    wgsld::nameOf(material_.stage)))
          .advise(format("add `{0}` to `visibility(…)`", wgsld::nameOf(material_.stage)));
  }

  Problem &report(SourceSpan place, const ResourceVariable &variable, std::string message) {
    SourceDiagnostic diagnostic{DiagnosticKind::PipelineLayout,
                                Severity::Error,
                                place,
                                std::move(message),
                                {variable.note()}};
    return problems_.emplace_back(Problem{std::move(diagnostic), &shader_});
  }

  const Material &material_;
  Shader &shader_;
  const Analysis &analysis_;
  StringRef text_;
  std::vector<Problem> problems_;
};

} // namespace

std::vector<Problem> check(const Material &material, Shader &shader, StringRef text) {
  return MaterialCheck(material, shader, text).run();
}

} // namespace wgsld::pipeline
