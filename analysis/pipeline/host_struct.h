// A type of the host's whose bytes are given to a buffer.

#pragma once

#include "analysis/files/source_span.h"

#include <memory>

namespace wgsld::pipeline {

struct HostType;

struct HostMember {
  std::string name;
  /// Of its name.
  SourceSpan place;
  uint64_t offset = 0;
  std::shared_ptr<const HostType> type;
};

struct HostType {
  uint64_t size = 0;
  uint64_t alignment = 1;
  /// Of an array.
  std::shared_ptr<const HostType> element;

  // Of a struct that the project declares.
  std::string name;
  SourceSpan place;
  std::vector<HostMember> members;
};

} // namespace wgsld::pipeline
