// What the readers of descriptors share, whatever their language: each object is read once, and
// the first thing that is unknown of each call is noted.

#pragma once

#include "analysis/host/search.h"

#include "llvm/Support/SaveAndRestore.h"

namespace wgsld::host {

class Describer {
public:
  explicit Describer(Findings &found) : found_(found) {}

  pipeline::Program &program() { return found_.program; }

  /// The object that a call creates in some frame. Null if `read` gives false.
  template <typename Object>
  pipeline::Ref<Object> once(Node creation, const void *frame,
                             llvm::function_ref<bool(Object &)> read) {
    // One pipeline may take its layout from another, and so on.
    constexpr unsigned deepestChain = 32;
    if (depth_ == deepestChain)
      return nullptr;
    auto [entry, isNew] = known_.try_emplace({creation.key(), frame, &program().all<Object>()});
    Known &known = entry->second;
    if (isNew) {
      llvm::SaveAndRestore deeper(depth_, depth_ + 1);
      llvm::SaveAndRestore outer(firstUnknown, std::optional<pipeline::FieldSite>());
      if (Object made; read(made))
        known = {program().add(std::move(made)), firstUnknown};
    }
    if (!firstUnknown)
      firstUnknown = known.firstUnknown;
    return std::static_pointer_cast<const Object>(known.object);
  }

  /// A field without a value. Unless it is left out, it is noted as unknown.
  template <typename Result>
  pipeline::Field<Result> without(const auto &given) {
    if (!given.isLeftOut && !firstUnknown)
      firstUnknown = given.site;
    return {given.site, std::nullopt, given.isLeftOut};
  }

  pipeline::Count count(const auto &given, std::optional<uint64_t> byDefault = std::nullopt) {
    constexpr double largestExactInteger = 0x1p53;
    if (const auto *number = given.value.template as<Number>();
        number != nullptr && number->value >= 0 && number->value < largestExactInteger)
      return {given.site, static_cast<uint64_t>(number->value)};
    if (given.isLeftOut)
      return {given.site, byDefault, /*isLeftOut=*/true};
    return without<uint64_t>(given);
  }

  void addStage(PipelineStage stage, pipeline::Pipeline &described);
  /// Ends the reading of a `DescriptorCall`.
  void noteCall(SourceSpan place);
  std::vector<DescriptorCall> calls() const;

  std::optional<pipeline::FieldSite> firstUnknown;

private:
  struct Known {
    /// Null while it is being read, too.
    std::shared_ptr<const void> object;
    std::optional<pipeline::FieldSite> firstUnknown;
  };

  Findings &found_;
  /// By the call, its frame, and what it was read as.
  std::map<std::tuple<std::pair<const Script *, uint32_t>, const void *, const void *>, Known>
      known_;
  std::map<SourceSpan, std::optional<pipeline::FieldSite>> unknownOfCall_;
  unsigned depth_ = 0;
};

/// What is marked for `key: value`, or for another part. Underlining many lines would hide the
/// code.
SourceSpan shortPlaceOf(Node whole, Node head);

} // namespace wgsld::host
