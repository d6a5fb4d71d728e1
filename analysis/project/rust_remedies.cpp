// Nothing here can ask the Rust compiler, so a fix replaces only what is written out in full, and
// names no type that the old text does not.

#include "analysis/project/rust_remedies.h"

#include "analysis/base/wording.h"
#include "analysis/pipeline/notation.h"
#include "analysis/project/descriptor_edits.h"
#include "analysis/project/descriptor_fixes.h"
#include "analysis/project/script_edits.h"
#include "analysis/rust/padding.h"
#include "analysis/rust/wgpu.h"

namespace wgsld {
namespace {

namespace remedy = pipeline::remedy;
using host::Node;

constexpr pipeline::Notation wgpu{pipeline::Api::Wgpu};

/// `x` in `Some(x)` or `x.into()`, and otherwise the expression itself.
Node withoutConversion(Node expression) {
  if (rust::lastNameOf(expression["function"]) == "Some")
    expression = expression["arguments"].firstChild();
  return rust::calledMethod(expression).text() == "into" ? rust::selfOf(expression) : expression;
}

/// What names a variant, after its type: `D2`, or `Storage { read_only: true }`. None for any other
/// expression, such as a constant.
std::optional<SourceSpan> variantIn(Node expression) {
  if (expression.parent().is("token_tree"))
    return expression.place();
  Node path = expression.is("struct_expression") ? expression["name"] : expression;
  Node name = path["name"];
  bool isConstant = name.text().size() > 2 && name.text() == name.text().upper();
  bool isWrittenOut = llvm::all_of(expression["body"].children(),
                                   [](Node field) { return field["value"].is("boolean_literal"); });
  if (!path.is("scoped_identifier", "scoped_type_identifier") || isConstant || !isWrittenOut)
    return std::nullopt;
  return SourceSpan{name.place().file, {name.span().begin, expression.span().end}};
}

class RustRemedyWriter {
public:
  using Fix = std::optional<SourceAction>;

  RustRemedyWriter(Project &project, const Product &product)
      : project_(project), product_(product), edits_(project) {}

  Fix operator()(const remedy::Set &set) const {
    Node old = withoutConversion(writtenIn(set.field));
    std::optional<SourceSpan> place = old.place();
    std::string value;
    if (const auto *word = std::get_if<std::string>(&set.value)) {
      place = variantIn(old);
      value = wgpu.word(*word);
    } else if (const auto *number = std::get_if<uint64_t>(&set.value);
               number && old.is("integer_literal")) {
      value = std::to_string(*number);
    } else if (const auto *truth = std::get_if<bool>(&set.value);
               truth && old.is("boolean_literal")) {
      value = *truth ? "true" : "false";
    }
    if (!place || value.empty())
      return std::nullopt;
    return SourceAction{format("Set `{0}` to `{1}`", set.field.key, value), {{*place, value}}};
  }

  Fix operator()(const remedy::AddFlag &add) const {
    Node old = writtenIn(add.field);
    Node last = old["operator"].is("|") ? old["right"] : old;
    if (!last.is("scoped_identifier") || rust::lastNameOf(last["path"]) != wgpu.setOf(add.flag))
      return std::nullopt;
    std::string flags = format("{0} | {1}::{2}", old.text(), last["path"].text(), add.flag.name);
    return SourceAction{format("Add `{0}`", wgpu.flag(add.flag)), {{old.place(), flags}}};
  }

  Fix operator()(const remedy::Pad &pad) const {
    Sources sources = project_.sources();
    std::optional<std::vector<SourceEdit>> edits =
        rust::addPadding(edits_.nodeAt(pad.structure).parent(), pad.gaps,
                         crateAround(project_, pad.structure.file), sources);
    if (!edits)
      return std::nullopt;
    return SourceAction{format("Pad `{0}` to the shader's layout", project_.textOf(pad.structure)),
                        std::move(*edits)};
  }

  Fix operator()(const remedy::MendKey &mend) const {
    const host::PipelineStage &stage = product_.stages[mend.stage];
    return mendKey(project_, stage, stage.settings[mend.constant]);
  }
  Fix operator()(const remedy::MendEntryPoint &mend) const {
    return mendEntryPoint(project_, product_.stages[mend.stage]);
  }
  Fix operator()(const auto & /*other*/) const { return std::nullopt; }

private:
  Node writtenIn(const pipeline::FieldSite &field) const {
    return field.expression ? edits_.nodeAt(*field.expression) : Node();
  }

  Project &project_;
  const Product &product_;
  ScriptEdits edits_;
};

} // namespace

std::optional<SourceAction> writeInRust(Project &project, const Product &product,
                                        const pipeline::Remedy &remedy) {
  return std::visit(RustRemedyWriter(project, product), remedy);
}

} // namespace wgsld
