#include "analysis/base/decimal.h"
#include "server/reflect/reflection_output.h"

#include <nlohmann/json.hpp>

namespace wgsld {
namespace {

using Json = nlohmann::ordered_json;

template <typename Value>
Json orNull(const std::optional<Value> &value) {
  return value ? Json(*value) : Json();
}

template <typename Element>
Json listOf(const std::vector<Element> &elements, Json (*convert)(const Element &)) {
  Json list = Json::array();
  for (const Element &element : elements)
    list.push_back(convert(element));
  return list;
}

/// The shortest decimal that gives the same `f32`: 0.1, and not 0.10000000149011612.
double shortened(double value) {
  return parseDecimal(shortestDecimal(static_cast<float>(value))).value_or(value);
}

Json defaultOf(const ReflectedOverride &constant) {
  if (!constant.defaultValue)
    return nullptr;
  double value = *constant.defaultValue;
  if (constant.type == "bool")
    return value != 0;
  if (constant.type == "i32" || constant.type == "u32")
    return static_cast<int64_t>(value);
  return shortened(value);
}

Json entryPointJson(const ReflectedEntryPoint &entryPoint) {
  Json json = {{"name", entryPoint.name}, {"stage", entryPoint.stage}};
  if (entryPoint.workgroupSize) {
    for (uint32_t extent : *entryPoint.workgroupSize)
      json["workgroupSize"].push_back(extent == 0 ? Json() : Json(extent));
    json["workgroupBytes"] = orNull(entryPoint.workgroupBytes);
  }
  json["overrides"] = entryPoint.overrides;
  json["bindings"] = entryPoint.bindings;
  return json;
}

Json overrideJson(const ReflectedOverride &constant) {
  return {{"name", constant.name},
          {"key", constant.key},
          {"id", orNull(constant.id)},
          {"type", constant.type},
          {"default", defaultOf(constant)},
          {"initializer", orNull(constant.defaultExpression)},
          {"requiredBy", constant.requiredBy}};
}

Json bindingJson(const ReflectedBinding &binding) {
  return {{"name", binding.name},
          {"group", binding.group},
          {"binding", binding.binding},
          {"addressSpace", binding.addressSpace},
          {"access", binding.access},
          {"type", binding.type},
          {"minimumSize", orNull(binding.minimumSize)}};
}

Json memberJson(const ReflectedMember &member) {
  return {{"name", member.name},           {"type", member.type},
          {"offset", member.offset},       {"size", member.size},
          {"alignment", member.alignment}, {"stride", orNull(member.stride)}};
}

Json structJson(const ReflectedStruct &structure) {
  return {{"name", structure.name},
          {"size", structure.size},
          {"alignment", structure.alignment},
          {"members", listOf(structure.members, memberJson)}};
}

} // namespace

void printAsJson(const Reflection &reflection, llvm::raw_ostream &out) {
  Json json = {{"entryPoints", listOf(reflection.entryPoints, entryPointJson)},
               {"overrides", listOf(reflection.overrides, overrideJson)},
               {"bindings", listOf(reflection.bindings, bindingJson)},
               {"structs", listOf(reflection.structs, structJson)}};
  out << json.dump(/*indent=*/2) << '\n';
}

} // namespace wgsld
