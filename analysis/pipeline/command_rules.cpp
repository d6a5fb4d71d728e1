// WebGPU § Validate encoder bind groups, and § writeBuffer.

#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {
namespace {

template <typename Value>
bool differ(const Field<Value> &one, const Field<Value> &other) {
  return one && other.isNot(*one);
}

bool differ(const LayoutEntry &one, const LayoutEntry &other) {
  if (differ(one.visibility, other.visibility))
    return true;
  if (!one.layout || !other.layout)
    return false;
  const BindingLayout &first = *one.layout;
  const BindingLayout &second = *other.layout;
  return first.kind != second.kind || differ(first.type, second.type) ||
         differ(first.viewDimension, second.viewDimension) ||
         differ(first.multisampled, second.multisampled) ||
         differ(first.hasDynamicOffset, second.hasDynamicOffset) ||
         differ(first.minBindingSize, second.minBindingSize) ||
         (differ(first.format, second.format) && !first.format.is(canvasFormat) &&
          !second.format.is(canvasFormat));
}

/// A binding that keeps two layouts from being equivalent.
std::optional<uint64_t> findDifference(const GroupLayout &first, const GroupLayout &second) {
  for (auto [one, other] : {std::pair(&first, &second), std::pair(&second, &first)}) {
    for (const LayoutEntry &entry : one->entries) {
      const LayoutEntry *twin = other->at(*entry.binding);
      // What is unknown of a shader may yet widen the entries of its default layout.
      bool isSettled = one->owner == nullptr || (one->isComplete && other->isComplete);
      if (twin == nullptr ? other->isComplete : isSettled && differ(entry, *twin))
        return *entry.binding;
    }
  }
  return std::nullopt;
}

class RunCheck {
public:
  RunCheck(Judge &judge, const Run &run) : judge_(judge), run_(run), pipeline_(*run.pipeline) {}

  void check() {
    // A higher index has been reported with the pipeline.
    constexpr uint32_t mostGroups = 16;
    for (uint32_t index = 0; index < mostGroups; ++index) {
      const GroupLayout &expected = judge_.layouts.of(pipeline_, index);
      if (expected.entries.empty())
        continue;
      auto set = run_.groups.find(index);
      if (set == run_.groups.end() ? !run_.mayHaveMoreGroups : set->second.isLeftOut)
        reportUnset(index);
      else if (set != run_.groups.end() && set->second && checkLayout(index, set->second, expected))
        checkSizes(index, **set->second);
    }
  }

private:
  std::vector<const ResourceVariable *> variablesIn(uint32_t group) const {
    std::vector<const ResourceVariable *> found;
    for (const EntryInterface *stage : judge_.layouts.interfacesOf(pipeline_))
      for (const ResourceVariable &variable : stage->resources)
        if (variable.binding.group == group)
          found.push_back(&variable);
    return found;
  }

  void reportUnset(uint32_t index) {
    std::vector<const ResourceVariable *> variables = variablesIn(index);
    const ResourceVariable *first = variables.empty() ? nullptr : variables.front();
    judge_
        .report(DiagnosticKind::PassState, run_.place, first,
                "the pipeline needs a bind group at index {0}{1}, but none is set", index,
                first != nullptr ? format(" for `{0}`", first->name) : "")
        .advise(format("call `{0}({1}, …)` before this", judge_.say.name("setBindGroup"), index));
  }

  /// Whether the group's layout may be the one that the pipeline expects.
  bool checkLayout(uint32_t index, const Field<Ref<BindGroup>> &set, const GroupLayout &expected) {
    const BindGroup &group = **set;
    if (!group.layout)
      return true;
    const GroupLayout &actual = judge_.layouts.of(**group.layout);
    auto report = [&](const std::string &reason) -> Problem & {
      return judge_
          .report(DiagnosticKind::PassState, set.place,
                  "this group does not fit the pipeline at index {0}, because {1}", index, reason)
          .note({group.layout.place, "the group gets its layout here"})
          .note({pipeline_.layout.place, "the pipeline gets its layout here"});
    };
    auto ownerOf = [](const GroupLayout &layout) {
      return layout.owner != nullptr ? std::optional(layout.owner->place) : std::nullopt;
    };
    if (actual.owner == nullptr && actual.written == nullptr)
      return true;
    if (ownerOf(actual) != ownerOf(expected)) {
      report(
          actual.owner != nullptr
              ? "its layout belongs to another pipeline"
              : format("a pipeline with `{0}` takes only groups that are made from its own layouts",
                       judge_.say.autoLayout()))
          .advise(format("take the layout from this pipeline's `{0}`, or give the pipelines one "
                         "explicit layout",
                         judge_.say.name("getBindGroupLayout")));
      return false;
    }
    std::optional<uint64_t> binding =
        &actual == &expected ? std::nullopt : findDifference(actual, expected);
    if (binding)
      report(format("their layouts differ at binding {0}", *binding));
    return !binding;
  }

  /// A size that the layout does not fix is checked only now.
  void checkSizes(uint32_t index, const BindGroup &group) {
    const GroupLayout &layout = judge_.layouts.of(pipeline_, index);
    for (const ResourceVariable *variable : variablesIn(index)) {
      const LayoutEntry *expected = layout.at(variable->binding.binding);
      const Count &needed = variable->layout.minBindingSize;
      if (!needed || expected == nullptr || !expected->layout ||
          !expected->layout->minBindingSize.is(0U))
        continue;
      for (const Field<BindGroupEntry> &entry : group.entries.knownElements()) {
        const auto *bound =
            entry->resource ? std::get_if<BufferBinding>(&*entry->resource) : nullptr;
        uint64_t size = bound != nullptr ? sizeOf(*bound).value_or(0) : 0;
        if (entry->binding.is(variable->binding.binding) && size > 0 && size < *needed)
          reportTooSmall(judge_, *bound, *needed, variable, *entry->binding)
              .note({run_.place, "that fails here"});
      }
    }
  }

  Judge &judge_;
  const Run &run_;
  const Pipeline &pipeline_;
};

} // namespace

void checkRun(Judge &judge, const Run &run) {
  if (run.pipeline)
    RunCheck(judge, run).check();
}

void checkWrite(Judge &judge, const BufferWrite &write) {
  const Buffer &buffer = *write.buffer;
  if (const FlagBit &needed = flags::copyDestination; buffer.usage.lacksBits(needed.bit))
    judge
        .report(DiagnosticKind::BindingResource, buffer.usage.place,
                "this buffer is written with `{0}`, so it needs the usage `{1}`",
                judge.say.name("writeBuffer"), needed.name)
        .note({write.place, "it is written here"})
        .advise(format("add `{0}`", judge.say.flag(needed)))
        .offer(remedy::AddFlag{buffer.usage, needed});
  if (write.offset && *write.offset % 4 != 0)
    judge.report(DiagnosticKind::BufferSize, write.offset.place,
                 "a write must start at a multiple of 4 bytes, but this one starts at {0}",
                 *write.offset);
  if (write.size && *write.size % 4 != 0)
    judge
        .report(DiagnosticKind::BufferSize, write.size.place,
                "a write must have a multiple of 4 bytes, but this one has {0}", *write.size)
        .advise("pad the data");
  if (!write.size || !buffer.size)
    return;
  // Whatever an unknown offset is, it does not help.
  uint64_t end = write.offset.known.value_or(0) + *write.size;
  if (end > *buffer.size)
    judge
        .report(DiagnosticKind::BufferSize, write.size.place,
                "this writes {0}{1}, but the buffer has only {2}", countOf(*write.size, "byte"),
                write.offset.isNot(0U) ? format(" from offset {0}", *write.offset) : "",
                *buffer.size)
        .note({buffer.size.place, "its size is set here"})
        .offer(remedy::Set{buffer.size, llvm::alignTo(end, 4)});
}

} // namespace wgsld::pipeline
