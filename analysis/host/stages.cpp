#include "analysis/host/stages.h"

#include "llvm/ADT/StringSet.h"

#include <cmath>

namespace wgsld::host {
namespace {

Node keyOf(const Property &property) {
  return property.node["key"] ? property.node["key"] : property.node;
}

std::optional<SourceSpan> statementOf(Node node) {
  for (; node && !node.isFunction(); node = node.parent())
    if (node.parent().is("statement_block", "program", "classic_program"))
      return node.place();
  return std::nullopt;
}

void readEntryPoint(Evaluator &evaluator, const Object &state, PipelineStage &stage) {
  Value name = evaluator.property(state, "entryPoint");
  stage.isEntryPointKnown =
      name.string() || (name.is<Undefined>() && !name.as<Undefined>()->isNull);
  if (!name.string())
    return;
  const Property &property = *state.find("entryPoint");
  stage.entryPoint = name.string()->str();
  stage.entryPointMention = {property.node.place(), property.value.node.place(),
                             name.as<Text>()->spelling()};
  stage.entryPointMention.route = name.as<Text>()->route;
}

/// Looks only through the variable or field that the property's object is written into.
std::optional<SourceSpan> findRead(const Property &property) {
  Node holder = property.node.parent().parent();
  while (holder.isWrapper())
    holder = holder.parent();
  Node name = holder[holder["name"] ? "name" : "property"];
  if (!name)
    return std::nullopt;
  const Script &script = name.script();
  for (Node access : script.membersNamed(property.key))
    if (Node object = access["object"].unwrapped();
        (object["property"] ? object["property"] : object).text() == name.text())
      return access.place();
  if (const Variable *variable = script.variableOf(name))
    for (Node use : variable->uses)
      if (Node reader = use.parent()[use.field() == "value" ? "name" : "index"];
          reader.is("object_pattern", "string") && reader.text().contains(property.key))
        return use.parent().place();
  return std::nullopt;
}

Mention mentionOfKey(const Property &property) {
  bool isShorthand = property.node.is("shorthand_property_identifier");
  return {.property = property.node.place(),
          .word = keyOf(property).place(),
          .spelling = property.spelling,
          .isShorthand = isShorthand,
          .isUndeclared =
              isShorthand && property.node.script().variableOf(property.node) == nullptr,
          .read = findRead(property),
          .route = property.keyRoute};
}

/// Web IDL makes NaN of `undefined`, and 0 of `null`.
std::optional<double> numberOf(const Value &value, Node written) {
  if (const auto *number = value.as<Number>())
    return number->value;
  // An absent property may have been added by code that we do not see.
  if (written.is("undefined", "null"))
    return written.is("null") ? 0 : NAN;
  return std::nullopt;
}

void readConstants(Evaluator &evaluator, const Object &state, PipelineStage &stage) {
  Value constants = evaluator.property(state, "constants");
  if (const Property *property = state.find("constants"))
    stage.constants = property->value.node.place();
  const auto *dictionary = constants.as<Object>();
  stage.mayHaveMoreSettings =
      dictionary != nullptr ? dictionary->isOpen : !constants.is<Undefined>();
  if (dictionary == nullptr || !dictionary->literal.is("object"))
    return;
  stage.dictionary = dictionary->literal.place();
  llvm::StringSet<> seen;
  for (const Property &property : llvm::reverse(*dictionary->properties)) {
    if (!seen.insert(property.key).second)
      continue;
    std::optional<double> value = numberOf(evaluator.property(*dictionary, property),
                                           property.mayBeReplaced ? Node() : property.value.node);
    stage.settings.push_back({{property.key, value}, mentionOfKey(property)});
  }
  std::ranges::reverse(stage.settings);
}

} // namespace

std::optional<PipelineStage> readStage(Evaluator &evaluator, Node call, const Object &descriptor,
                                       ShaderStage kind) {
  Value state = evaluator.property(descriptor, nameOf(kind));
  Value module = evaluator.property(state, "module");
  if (!state.is<Object>() || !module.is<ShaderModule>())
    return std::nullopt;
  PipelineStage stage{.stage = kind,
                      .shader = module.as<ShaderModule>()->shader,
                      .creation = module.as<ShaderModule>()->creation.place(),
                      .place = keyOf(*descriptor.find(nameOf(kind))).place(),
                      .literal = state.as<Object>()->literal.place(),
                      .statement = statementOf(call)};
  readEntryPoint(evaluator, *state.as<Object>(), stage);
  readConstants(evaluator, *state.as<Object>(), stage);
  return stage;
}

} // namespace wgsld::host
