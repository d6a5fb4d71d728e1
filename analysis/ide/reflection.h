// What a host needs to know about a module that has no errors.

#pragma once

#include "analysis/module/module.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace wgsld {

struct ReflectedEntryPoint {
  std::string name;
  std::string stage;
  /// Of a compute shader. An extent that an override decides is 0.
  std::optional<std::array<uint32_t, 3>> workgroupSize;
  /// None if an override decides it.
  std::optional<uint64_t> workgroupBytes;
  /// The names of those that it statically uses.
  std::vector<std::string> overrides;
  std::vector<std::string> bindings;
};

struct ReflectedOverride {
  std::string name;
  std::string key;
  std::optional<uint32_t> id;
  std::string type;
  /// The initializer as written. None if there is none.
  std::optional<std::string> defaultExpression;
  /// Known unless it depends on another override. `true` is 1.
  std::optional<double> defaultValue;
  /// The entry points whose pipelines must give it a value.
  std::vector<std::string> requiredBy;
};

struct ReflectedBinding {
  std::string name;
  uint32_t group = 0;
  uint32_t binding = 0;
  /// `uniform`, `storage` or `handle`.
  std::string addressSpace;
  std::string access;
  std::string type;
  /// Of a buffer. A runtime-sized array counts as one element.
  std::optional<uint64_t> minimumSize;
};

struct ReflectedMember {
  std::string name;
  std::string type;
  uint64_t offset = 0;
  uint64_t size = 0;
  uint32_t alignment = 0;
  /// Of an array.
  std::optional<uint64_t> stride;
};

struct ReflectedStruct {
  std::string name;
  uint64_t size = 0;
  uint32_t alignment = 0;
  std::vector<ReflectedMember> members;
};

/// Each list is in the order of the text.
struct Reflection {
  std::vector<ReflectedEntryPoint> entryPoints;
  std::vector<ReflectedOverride> overrides;
  std::vector<ReflectedBinding> bindings;
  std::vector<ReflectedStruct> structs;
};

Reflection reflect(const Module &module);

} // namespace wgsld
