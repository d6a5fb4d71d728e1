#pragma once

#include <cstdint>

namespace wgsld {

/// What sort of thing a word names, as editors tell them apart by icon and colour.
enum class NameKind : uint8_t {
  Const,
  Override,
  Let,
  Variable,
  /// A variable that the host supplies: a buffer, texture, sampler or immediate data.
  Resource,
  Parameter,
  Function,
  EntryPoint,
  Struct,
  Alias,
  /// Also a swizzle.
  Member,
  BuiltinFunction,
  BuiltinType,
  /// An address space, builtin value, extension or the like.
  Enumerant,
  Attribute,
  // Only in completions.
  Keyword,
  Snippet,
  Module,
};

} // namespace wgsld
