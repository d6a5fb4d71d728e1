#include "analysis/project/descriptor_slots.h"

#include "analysis/base/wording.h"
#include "analysis/pipeline/slots.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using pipeline::Slot;

std::vector<Slot> slotsAround(Project &project, FileId file,
                              llvm::function_ref<bool(const pipeline::Count &)> isWanted) {
  std::vector<Slot> slots;
  for (const std::shared_ptr<Product> &product : project.productsOf(file))
    llvm::append_range(slots, findSlots(product->program, isWanted));
  return slots;
}

bool isDigits(llvm::StringRef text) { return llvm::all_of(text, llvm::isDigit); }

} // namespace

std::optional<SlotTarget> slotTargetAt(Project &project, SourceOffset at) {
  if (!isHost(project.read(at.file)->language()))
    return std::nullopt;
  // Any other expression is the host's own, which its own server explains.
  auto isHere = [&](const pipeline::Count &field) {
    return field.expression->touches(at) && isDigits(project.textOf(*field.expression));
  };
  for (const Slot &slot : slotsAround(project, at.file, isHere))
    if (const pipeline::Declared *target = slot.target())
      return SlotTarget{slot.field.expression->span, {target->shader, target->span.begin}};
  return std::nullopt;
}

std::vector<SourceSpan> slotsLeadingTo(Project &project, SourceSpan declared) {
  std::vector<SourceSpan> places;
  for (const Slot &slot :
       slotsAround(project, declared.file, [](const pipeline::Count &) { return true; }))
    if (llvm::any_of(slot.choices, [&](const pipeline::Numbered &each) {
          return slot.field.is(each.number) && each.declared.place() == declared;
        }))
      places.push_back(*slot.field.expression);
  return places;
}

std::optional<Completions> completeSlot(Project &project, SourceOffset at) {
  llvm::StringRef before = project.textOf(at.file).take_front(at.offset).rtrim("0123456789");
  Span typed{static_cast<uint32_t>(before.size()), at.offset};
  before = before.rtrim();
  if (!isHost(project.read(at.file)->language()) || !before.ends_with(":"))
    return std::nullopt;

  SourceOffset colon{at.file, static_cast<uint32_t>(before.size() - 1)};
  std::map<uint64_t, Completion> byNumber;
  for (const Slot &slot : slotsAround(project, at.file, [&](const pipeline::Count &field) {
         return field.place.touches(colon);
       }))
    for (const auto &[number, declared] : slot.choices)
      byNumber.try_emplace(number,
                           Completion{std::to_string(number), NameKind::Resource,
                                      format("{0}: {1}", declared.name, declared.typeName)});
  if (byNumber.empty())
    return std::nullopt;
  auto items = llvm::make_second_range(byNumber);
  return Completions{typed, {items.begin(), items.end()}};
}

} // namespace wgsld
