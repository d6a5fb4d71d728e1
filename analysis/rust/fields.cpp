#include "analysis/rust/fields.h"

#include "analysis/rust/wgpu.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

/// A struct expression is marked by its name.
SourceSpan placeOfExpression(Node expression) {
  Node inner = expression.is("reference_expression") ? expression["value"] : expression;
  return host::shortPlaceOf(expression,
                            inner.is("call_expression") ? inner["function"] : inner["name"]);
}

Given settle(pipeline::FieldSite site, Value value) {
  // A helper serves several callers, so a wrong value is marked where it is passed in.
  if (value.argument) {
    site.place = placeOfExpression(value.argument);
    site.expression = value.argument.place();
  }
  if (const auto *option = value.as<Optional>())
    return option->content ? Given{site, *option->content}
                           : Given{.site = site, .isLeftOut = true, .isNone = true};
  const auto *named = value.as<Named>();
  if (named != nullptr && !named->declaration && named->name == "default")
    return {site, {}, /*isLeftOut=*/true};
  return {site, std::move(value)};
}

} // namespace

Given FieldReader::field(const Given &holder, StringRef key) {
  pipeline::FieldSite site{.place = holder.site.place, .key = key};
  if (holder.foreign() == nullptr) {
    site.key = holder.isLeftOut ? key : holder.site.key;
    return {site, {}, holder.isLeftOut};
  }
  auto [initializer, value, isDefault] = evaluator.memberOf(holder.value, key);
  if (initializer) {
    site.place = host::shortPlaceOf(initializer, initializer["field"]);
    site.expression = initializer.lastChild().place();
    site.holder = initializer.parent().place();
  }
  return isDefault ? Given{site, {}, /*isLeftOut=*/true} : settle(site, std::move(value));
}

Given FieldReader::argument(Term call, size_t index, StringRef key) {
  llvm::SmallVector<Node, 4> operands = operandsOf(call.node);
  if (!call.node.is("call_expression") || index >= operands.size())
    return {{.place = call.node.place(), .key = key}};
  Node written = operands[index];
  return settle({.place = placeOfExpression(written), .expression = written.place(), .key = key},
                evaluator.operand(call, index));
}

Given FieldReader::element(const Given &list, size_t index) {
  const List &known = *list.value.as<List>();
  pipeline::FieldSite site{.place = list.site.place, .key = list.site.key};
  if (Node written = known.literal ? (*known.written)[index] : Node()) {
    site.place = placeOfExpression(written);
    site.expression = written.place();
  }
  return settle(site, (*known.elements)[index]);
}

pipeline::EnumField FieldReader::word(const Given &given, StringRef type, StringRef byDefault) {
  if (given.isLeftOut && !byDefault.empty())
    return {given.site, byDefault.str(), /*isLeftOut=*/true};
  const Named *variant = given.foreign();
  if (variant == nullptr || variant->owner != type || variant->written.node.is("call_expression"))
    return without<std::string>(given);
  std::string word = type == "TextureFormat"  ? textureFormatOf(variant->name).str()
                     : type == "VertexFormat" ? vertexFormatOf(variant->name).str()
                                              : wordOf(variant->name);
  return word.empty() ? without<std::string>(given) : pipeline::EnumField{given.site, word};
}

pipeline::Switch FieldReader::toggle(const Given &given, std::optional<bool> byDefault) {
  if (given.isLeftOut)
    return {given.site, byDefault, /*isLeftOut=*/true};
  return given.value.is<Number>() ? pipeline::Switch{given.site, given.value.shared().truth()}
                                  : without<bool>(given);
}

} // namespace wgsld::rust
